#include "tools/liblusv/modal_targets.h"

#include "backend/lookahead/monitor.h"
#include "frontend/intohylo/reader.h"
#include "ir/cone.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace lusv::detail {
namespace {

using ir::Op;
using ir::Value;

constexpr unsigned deepestNesting = 1000;

/// Which truth values a formula must be shown to have, for the property to hold.
enum Polarity : uint8_t { True = 1, False = 2 };

bool hasStar(const ir::System& system, Value formula) {
  return llvm::any_of(ir::stepCone(system, formula),
                      [&](Value each) { return system.op(each) == Op::CanReach; });
}

/// An unknown function that a diamond which must hold looks at, or no value. The next step could
/// choose its results, or they could be fixed for the whole graph, and the verdicts differ. Beside
/// a star, no box or diamond may look at one.
Value ambiguousFunction(ir::System& system, Value formula) {
  std::vector<uint8_t> polarity(system.size());
  polarity[formula.id] = True;
  std::vector<Value> read;
  const std::vector<Value> parts = ir::stepCone(system, formula);
  const bool isStarred = hasStar(system, formula);
  for (const Value value : llvm::reverse(parts)) {
    const Op op = system.op(value);
    const uint8_t own = polarity[value.id];
    if (isModal(op) && (isStarred || (own & (op == Op::Diamond ? True : False)) != 0))
      read.push_back(value);
    for (const auto [i, operand] : llvm::enumerate(system.operands(value))) {
      const bool flips = op == Op::Not || (op == Op::Implies && i == 0);
      polarity[operand.id] |= op == Op::Eq                     ? True | False
                              : flips && own != (True | False) ? own ^ (True | False)
                                                               : own;
    }
  }
  if (!read.empty())
    llvm::append_range(read, ir::assumptionConditions(system));
  const std::vector<Value> cone = ir::fullCone(system, read);
  const auto found = llvm::find_if(cone, [&](Value each) { return system.op(each) == Op::Apply; });
  return found == cone.end() ? Value() : *found;
}

Value unclocked(const ir::System& system, Value stream, const Model& model,
                const ir::Location& at) {
  if (system.presence(stream))
    model.refuse(Failure::Input,
                 "stream '" + system.stream(stream).name +
                     "' has a clock, and a modal formula needs a value at every step",
                 at);
  return stream;
}

bool isExpression(llvm::StringRef atom) { return atom.starts_with("{"); }

/// The name of its stream: the text on one line, unless a comment needs the end of its own.
std::string streamFor(llvm::StringRef expression) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(expression, words);
  return expression.contains("--") || expression.contains("//") ? expression.str()
                                                                : llvm::join(words, " ");
}

/// The expression, which starts at that place, or after a byte order mark there.
lustre::ModalAtom atomAt(const std::string& node, llvm::StringRef expression, ir::Location at) {
  at.column += ir::textAt(at) == "{" ? 0 : 1;
  at.length = 0;
  for (llvm::StringRef rest = expression; !rest.empty(); ++at.length)
    rest = rest.drop_front(ir::characterSize(rest));
  return {node, streamFor(expression), at};
}

lustre::ModalAtom atomOfOption(const std::string& node, const char* option,
                               const std::string& expression) {
  return atomAt(node, expression, {ir::makeSource(option, expression), 1, 1});
}

} // namespace

ModalTargets::ModalTargets(Model& model, const ModelOptions& options)
    : model_(model), options_(options) {
  for (const llvm::StringRef given : options.modal.atoms) {
    const auto [name, stream] = given.split('=');
    if (name.trim().empty() || stream.trim().empty() ||
        !atoms.emplace(ir::propositionName(name.trim()), stream.trim()).second)
      model.refuse(Failure::Request,
                   "--atom takes PROPOSITION=STREAM, once for each proposition; '" + given +
                       "' is not that");
  }
  for (const llvm::StringRef given : options.modal.relations) {
    auto [name, stream] = given.trim().split('=');
    uint32_t number = 0;
    if (!name.consume_front_insensitive("r") || name.trim().getAsInteger(10, number) ||
        number < 2 || stream.trim().empty() || !relations.emplace(number, stream.trim()).second)
      model.refuse(Failure::Request, "--relation takes rN=STREAM, once for each N from 2 up; '" +
                                         given + "' is not that");
  }
}

ModalTargets::Written ModalTargets::read(std::string name, const ir::SourceRef& source,
                                         const ir::Location& at) const {
  ir::Diagnostics faults;
  std::optional<ir::Formula> formula =
      intohylo::read(source, faults, intohylo::Language::OfPrograms);
  if (!formula)
    model_.refuse(Failure::Input, faults.all()[0].message,
                  {at.file, faults.all()[0].location.line, faults.all()[0].location.column});
  return {std::move(name), std::move(*formula), at};
}

std::vector<ModalTargets::Written>
ModalTargets::declared(const std::string& node, llvm::ArrayRef<std::string> selected) const {
  std::vector<Written> all;
  for (const lustre::ModalAnnotation& each : model_.annotations(node)) {
    if (!maySelect(selected, node, each.label))
      continue;
    // Blanks before the formula keep its lines and columns those of the file.
    const std::string text =
        std::string(each.at.line - 1, '\n') + std::string(each.at.column - 1, ' ') + each.formula;
    all.push_back(read(each.label, ir::makeSource("", text), each.at));
  }
  return all;
}

void ModalTargets::findAtoms(const Written& written, const std::string& node,
                             std::vector<lustre::ModalAtom>& found) const {
  const ir::System& system = written.formula.system;
  llvm::DenseSet<Value> seen;
  for (const auto& [value, line, column, unused] : written.formula.occurrences) {
    if (!seen.insert(value).second)
      continue;
    const std::string name = system.op(value) == Op::Input ? system.stream(value).name : "";
    if (isExpression(name))
      found.push_back(atomAt(node, name, {written.at.file, line, column}));
    else if (atoms.contains(name) && isExpression(atoms.at(name)))
      found.push_back(atomOfOption(node, "--atom", atoms.at(name)));
    else if (const auto given = relations.find(system.index(value));
             isModal(system.op(value)) && given != relations.end() && isExpression(given->second))
      found.push_back(atomOfOption(node, "--relation", given->second));
  }
}

void ModalTargets::readAtoms(llvm::ArrayRef<std::string> nodes,
                             llvm::ArrayRef<std::string> selected) {
  std::vector<lustre::ModalAtom> found;
  for (const std::string& node : nodes)
    for (const Written& each : declared(node, selected))
      findAtoms(each, node, found);
  for (const std::string& path : options_.modal.files) {
    const ir::SourceRef source = readFile(path, model_.diagnostics());
    files_.push_back(read(llvm::sys::path::stem(path).str(), source, {source, 1, 1}));
    for (const std::string& node : model_.mainNodes())
      findAtoms(files_.back(), node, found);
  }
  if (!found.empty())
    model_.addAtoms(std::move(found));
}

void ModalTargets::readAtomsOfOptions(const std::string& node) {
  std::vector<lustre::ModalAtom> found;
  for (const std::string& each : llvm::make_second_range(atoms))
    if (isExpression(each))
      found.push_back(atomOfOption(node, "--atom", each));
  for (const std::string& each : llvm::make_second_range(relations))
    if (isExpression(each))
      found.push_back(atomOfOption(node, "--relation", each));
  if (!found.empty())
    model_.addAtoms(std::move(found));
}

Value ModalTargets::stream(const ir::System& system, const std::string& name) const {
  const Value found = streamMeant(system, isExpression(name) ? streamFor(name) : name);
  if (found && system.type(found).isBool())
    return unclocked(system, found, model_, system.stream(found).location);
  std::vector<std::string> known;
  for (const Value each : visibleStreams(system))
    known.push_back(system.stream(each).name);
  model_.refuse(Failure::Request,
                found ? "stream '" + name + "' is not Boolean"
                      : "no stream is named '" + name + "'" + ir::didYouMean(name, known),
                found ? system.stream(found).location : ir::Location());
}

Value ModalTargets::proposition(const ir::System& system, const std::string& name,
                                const ir::Location& at) const {
  if (const auto given = atoms.find(name); given != atoms.end())
    return stream(system, given->second);
  if (isExpression(name))
    return stream(system, name);
  Value found = streamMeant(system, name);
  std::vector<std::string> known;
  for (const Value each : found ? std::vector<Value>() : visibleStreams(system)) {
    if (system.type(each).isBool())
      known.push_back(system.stream(each).name);
    if (ir::propositionName(system.stream(each).name) == name)
      found = each;
  }
  if (!found)
    model_.refuse(Failure::Input,
                  "'" + name + "' is no stream of node '" + system.name + "', and no --atom " +
                      name + "=STREAM names one" + ir::didYouMean(name, known),
                  at);
  if (!system.type(found).isBool())
    model_.refuse(Failure::Input, "stream '" + name + "' is not Boolean", at);
  return unclocked(system, found, model_, at);
}

Value ModalTargets::translate(ir::System& system, const Written& given) const {
  const ir::System& written = given.formula.system;
  std::vector<Value> images(written.size());
  std::vector<unsigned> depths(written.size());
  for (const ir::Formula::Occurrence& each : given.formula.occurrences) {
    const ir::Location here{given.at.file, each.line, each.column};
    const Op op = written.op(each.value);
    std::vector<Value> operands;
    for (const Value operand : written.operands(each.value)) {
      operands.push_back(images[operand.id]);
      depths[each.value.id] = std::max(depths[each.value.id], depths[operand.id] + 1);
    }
    if (depths[each.value.id] > deepestNesting)
      model_.refuse(Failure::Input,
                    "the nesting here is over the limit of " + llvm::Twine(deepestNesting), here);
    if (const uint32_t number = written.index(each.value); isModal(op) && number != 1) {
      if (!relations.contains(number))
        model_.refuse(
            Failure::Input,
            "unknown relation 'r" + llvm::Twine(number) +
                "': r1 leads to every next step, and --relation rN=STREAM defines another",
            here);
      const Value guard = stream(system, relations.at(number));
      operands[0] = op == Op::CanReach
                        ? guard
                        : system.make(op == Op::Box ? Op::Implies : Op::And, {guard, operands[0]});
    }
    images[each.value.id] =
        op == Op::Const ? system.makeConstant(*written.constant(each.value))
        : op == Op::Not && system.op(operands[0]) == Op::Not ? system.operand(operands[0], 0)
        : op == Op::Input
            ? proposition(system, written.stream(each.value).name, here)
            : system.make(op, operands,
                          {.index = op == Op::CanReach ? written.index(each.value) : 1});
  }
  return images[given.formula.root().id];
}

void ModalTargets::add(ir::Inlined& node, const Written& written, bool atInitial) const {
  const ir::Location& at = written.at;
  if (!node.abstracted.empty())
    model_.refuse(Failure::Input,
                  "a modal property is not supported with --compositional: a contract allows "
                  "next steps that the body does not take",
                  at);
  ir::System& system = node.system;
  const Value holds = translate(system, written);
  std::vector<Value> roots = ir::assumptionConditions(system);
  roots.push_back(holds);
  const std::vector<Value> cone = ir::fullCone(system, roots);
  if (ir::hasBindersOrRecursion(system, cone) ||
      llvm::any_of(cone, [&](Value each) { return !system.type(each).isBasic(); }))
    model_.refuse(Failure::Input,
                  "a modal property is not supported where it depends on an array of unknown size, "
                  "a set, a map, a datatype, a recursive function or a quantifier over many values",
                  at);
  Value violated = system.make(Op::Not, holds), context = system.boolean(true);
  if (atInitial) {
    context = system.addLatch(ir::Type::boolean(), {"first"}, system.boolean(true));
    system.setNext(context, system.boolean(false));
  }
  if (hasStar(system, holds))
    violated = backend::monitorRuns(system, context, violated);
  else if (atInitial)
    violated = system.all({context, violated});
  if (const Value function = ambiguousFunction(system, system.make(Op::Not, violated)))
    model_.refuse(
        Failure::Input,
        "this asks for a next step, and what one can do depends on the unknown function '" +
            system.functions()[system.index(function)].name + "', so the question is ambiguous",
        at);
  std::string name = written.name;
  for (unsigned n = 2; llvm::is_contained(
           llvm::map_range(system.targets, [](const ir::Target& each) { return each.name; }), name);
       ++n)
    name = written.name + " #" + std::to_string(n);
  system.targets.push_back(
      {name, {violated}, ir::Target::Kind::Property, at, ir::Target::Origin::Modal});
}

void ModalTargets::addDeclared(ir::Inlined& node, llvm::ArrayRef<std::string> selected) const {
  for (const Written& each : declared(node.system.name, selected))
    add(node, each, options_.modal.atInitial);
  if (options_.checkDeadlock && maySelect(selected, node.system.name, "no deadlock"))
    add(node,
        read("no deadlock", ir::makeSource("", "<r1>true"),
             node.system.assumptions.empty() ? ir::Location()
                                             : node.system.assumptions[0].location),
        false);
}

void ModalTargets::addFiles(ir::Inlined& node) const {
  for (const Written& each : files_)
    add(node, each, options_.modal.atInitial);
}

} // namespace lusv::detail
