#include "tools/liblusv/modal_targets.h"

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

/// An unknown function that a diamond which must hold looks at, or no value. The next step could
/// choose its results, or they could be fixed for the whole graph, and the verdicts differ.
Value ambiguousFunction(ir::System& system, Value formula) {

  std::vector<uint8_t> polarity(system.size());
  polarity[formula.id] = True;
  std::vector<Value> read;
  const std::vector<Value> parts = ir::stepCone(system, formula);
  for (const Value value : llvm::reverse(parts)) {
    const Op op = system.op(value);
    const uint8_t own = polarity[value.id];
    if (isModal(op) && (own & (op == Op::Diamond ? True : False)) != 0)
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

} // namespace

ModalTargets::ModalTargets(const Model& model, const ModelOptions& options)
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

Value ModalTargets::stream(const ir::System& system, const std::string& name) const {
  const Value found = streamMeant(system, name);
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

void ModalTargets::add(ir::Inlined& node, std::string name, const ir::SourceRef& source,
                       const ir::Location& at, bool atInitial) const {
  if (!node.abstracted.empty())
    model_.refuse(Failure::Input,
                  "a modal property is not supported with --compositional: a contract allows "
                  "next steps that the body does not take",
                  at);
  ir::Diagnostics faults;
  const std::optional<ir::Formula> formula = intohylo::read(source, faults);
  if (!formula)
    model_.refuse(Failure::Input, faults.all()[0].message,
                  {at.file, faults.all()[0].location.line, faults.all()[0].location.column});

  ir::System& system = node.system;
  const ir::System& written = formula->system;
  std::vector<Value> images(written.size());
  std::vector<unsigned> depths(written.size());
  for (const ir::Formula::Occurrence& each : formula->occurrences) {
    const ir::Location here{at.file, each.line, each.column};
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
      operands = {system.make(op == Op::Box ? Op::Implies : Op::And,
                              {stream(system, relations.at(number)), operands[0]})};
    }
    images[each.value.id] = op == Op::Const ? system.makeConstant(*written.constant(each.value))
                            : op == Op::Input
                                ? proposition(system, written.stream(each.value).name, here)
                                : system.make(op, operands, {.index = 1});
  }

  const Value holds = images[formula->root().id];
  std::vector<Value> roots = ir::assumptionConditions(system);
  roots.push_back(holds);
  const std::vector<Value> cone = ir::fullCone(system, roots);
  if (ir::hasBindersOrRecursion(system, cone) ||
      llvm::any_of(cone, [&](Value each) { return !system.type(each).isBasic(); }))
    model_.refuse(Failure::Input,
                  "a modal property is not supported where it depends on an array of unknown size, "
                  "a set, a map, a datatype, a recursive function or a quantifier over many values",
                  at);
  if (const Value function = ambiguousFunction(system, holds))
    model_.refuse(
        Failure::Input,
        "this asks for a next step, and what one can do depends on the unknown function '" +
            system.functions()[system.index(function)].name + "', so the question is ambiguous",
        at);
  Value violated = system.make(Op::Not, holds);
  if (atInitial) {
    const Value first = system.addLatch(ir::Type::boolean(), {"first"}, system.boolean(true));
    system.setNext(first, system.boolean(false));
    violated = system.all({first, violated});
  }
  const std::string wanted = name;
  for (unsigned n = 2; llvm::is_contained(
           llvm::map_range(system.targets, [](const ir::Target& each) { return each.name; }), name);
       ++n)
    name = wanted + " #" + std::to_string(n);
  system.targets.push_back(
      {name, {violated}, ir::Target::Kind::Property, at, ir::Target::Origin::Modal});
}

void ModalTargets::addDeclared(ir::Inlined& node, llvm::ArrayRef<std::string> selected) const {
  for (const lustre::ModalAnnotation& each : model_.annotations(node.system.name)) {
    if (!maySelect(selected, node.system.name, each.label))
      continue;
    // Blanks before the formula keep its lines and columns those of the file.
    const std::string text =
        std::string(each.at.line - 1, '\n') + std::string(each.at.column - 1, ' ') + each.formula;
    add(node, each.label, ir::makeSource("", text), each.at, options_.modal.atInitial);
  }
  if (options_.checkDeadlock && maySelect(selected, node.system.name, "no deadlock"))
    add(node, "no deadlock", ir::makeSource("", "<r1>true"),
        node.system.assumptions.empty() ? ir::Location() : node.system.assumptions[0].location,
        false);
}

void ModalTargets::addFiles(ir::Inlined& node) const {
  for (const std::string& path : options_.modal.files) {
    const ir::SourceRef source = readFile(path, model_.diagnostics());
    add(node, llvm::sys::path::stem(path).str(), source, {source, 1, 1}, options_.modal.atInitial);
  }
}

} // namespace lusv::detail
