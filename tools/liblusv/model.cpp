#include "tools/liblusv/model.h"

#include "frontend/irtext/reader.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv {

std::string version() { return "lusv " LUSV_VERSION " (Z3 " LUSV_Z3_VERSION ")"; }

namespace detail {
namespace {

using ir::Value;

template <class T>
T pick(const Model& model, const char* option, const std::string& given,
       std::initializer_list<std::pair<llvm::StringRef, T>> choices) {
  for (const auto& [name, choice] : choices)
    if (name == given)
      return choice;
  model.refuse(Failure::Request, llvm::Twine(option) + " is one of " +
                                     llvm::join(llvm::make_first_range(choices), ", ") + ", not '" +
                                     given + "'");
}

lustre::Options lustreOptions(const Model& model, const ModelOptions& options) {
  using ir::Type;
  return {
      pick<lustre::Dialect>(model, "the dialect", options.dialect,
                            {{"kind2", lustre::Dialect::Kind2}, {"jkind", lustre::Dialect::JKind}}),
      pick<Type>(model, "the integer type", options.intType,
                 {{"int", Type::integer()},
                  {"int8", Type::bitVec(8)},
                  {"int16", Type::bitVec(16)},
                  {"int32", Type::bitVec(32)},
                  {"int64", Type::bitVec(64)}}),
      pick<Type>(model, "the real type", options.realType,
                 {{"real", Type::real()},
                  {"float16", Type::float16()},
                  {"float32", Type::float32()},
                  {"float64", Type::float64()}}),
      options.checkOverflow,
      options.checkDivision,
      options.includeFolders};
}

Value booleanStream(const ir::System& system, llvm::StringRef name) {
  const Value stream = system.find(name);
  return stream && system.type(stream).isBool() ? stream : Value();
}

} // namespace

std::vector<Value> visibleStreams(const ir::System& system) {
  std::vector<Value> streams;
  for (const llvm::ArrayRef<Value> named : {system.inputs(), system.latches(), system.wires()})
    llvm::copy_if(named, std::back_inserter(streams),
                  [&](Value value) { return system.stream(value).role != ir::Role::Hidden; });
  return streams;
}

Diagnostic publish(const ir::Diagnostic& diagnostic) {
  const ir::Location& at = diagnostic.location;
  return {toString(diagnostic.severity).str(),
          at ? at.file->name : "",
          at.line,
          at.column,
          diagnostic.message,
          ir::render(diagnostic),
          ir::render(diagnostic, true)};
}

std::vector<Diagnostic> publish(const ir::Diagnostics& diagnostics) {
  std::vector<Diagnostic> all;
  for (const ir::Diagnostic& each : diagnostics.all())
    all.push_back(publish(each));
  return all;
}

void Model::refuse(Failure failure, const llvm::Twine& message, const ir::Location& at) const {
  diagnostics_.error(at, message);
  throw Refusal{failure};
}

ir::SourceRef Model::read(const std::string& path, ir::Diagnostics& diagnostics) {
  llvm::Expected<ir::SourceRef> source = ir::readSource(path);
  if (source)
    return *source;
  Failure failure = Failure::Request;
  llvm::handleAllErrors(source.takeError(), [&](const llvm::ErrorInfoBase& error) {
    if (error.convertToErrorCode() == std::errc::file_too_large)
      failure = Failure::Input;
    diagnostics.error(failure == Failure::Input ? ir::Location{ir::makeSource(path, "")}
                                                : ir::Location(),
                      error.message());
  });
  throw Refusal{failure};
}

Model::Model(const ir::SourceRef& source, const ModelOptions& options, ir::Diagnostics& diagnostics)
    : diagnostics_(diagnostics) {
  const lustre::Options meaning = lustreOptions(*this, options);
  const llvm::StringRef name = source->name;
  if (name.ends_with_insensitive(".intohylo"))
    refuse(Failure::Request, "'" + name + "' is a modal formula; 'lusv modal' takes those");
  if (name.ends_with_insensitive(".lusir")) {
    if (!meaning.intType.isInt() || !meaning.realType.isReal() || meaning.checkDivision ||
        meaning.checkOverflow)
      refuse(Failure::Request, "--inttype, --realtype and --check apply to Lustre, not to IR text");
    systems_ = irtext::read(source, diagnostics);
  } else {
    program_ = lustre::Program::load(source, meaning, diagnostics);
  }
  if (diagnostics.hasErrors())
    throw Refusal{Failure::Input};
  mainNodes_ = program_ ? program_->mainNodes() : nodes();
  if (options.node.empty())
    return;
  if (!llvm::is_contained(nodes(), options.node))
    refuse(Failure::Request, "no node with a body is named '" + options.node + "'" +
                                 ir::didYouMean(options.node, nodes()));
  mainNodes_ = {options.node};
}

std::vector<std::string> Model::nodes() const {
  if (program_)
    return program_->nodes();
  std::vector<std::string> names;
  names.reserve(systems_.size());
  for (const ir::System& system : systems_)
    names.push_back(system.name);
  return names;
}

lustre::Lowered Model::lower(const std::string& node, lustre::Precision precision) const {
  if (!program_) {
    const ir::System& system =
        *llvm::find_if(systems_, [&](const ir::System& each) { return each.name == node; });
    if (const Status runnable = checkRunnable(system, {}); !runnable)
      refuse(Failure::Input, runnable.error());
    return {system};
  }
  std::optional<lustre::Lowered> lowered = program_->lower(node, precision, diagnostics_);
  if (!lowered)
    throw Refusal{Failure::Input};
  return std::move(*lowered);
}

const std::string& Model::onlyMainNode() const {
  if (mainNodes_.empty())
    refuse(Failure::Input, "the file has no node with a body");
  if (mainNodes_.size() > 1)
    refuse(Failure::Request, "name one main node, of " + llvm::join(mainNodes_, ", "));
  return mainNodes_[0];
}

ir::System Model::lowerExactly() const {
  lustre::Lowered lowered = lower(onlyMainNode());
  for (const lustre::ModalAnnotation& each : lowered.modal)
    diagnostics_.note(each.at,
                      "a modal property has no value on a single run; 'lusv check' decides it");
  if (lowered.hasUnknownSizes)
    lowered = lower(mainNodes_[0], {.refined = true});
  std::erase_if(lowered.system.targets, [&](const ir::Target& target) {
    return lowered.sanityChecks.contains(target.name);
  });
  return std::move(lowered.system);
}

/// The name as the model spells it. Only one that differs in letter case alone stands in for it.
std::string Model::spelling(llvm::ArrayRef<ir::System*> systems, const std::string& name,
                            bool orTarget) const {
  std::set<std::string> known;
  for (const ir::System* system : systems) {
    if (booleanStream(*system, name))
      return name;
    if (orTarget)
      for (const ir::Target& target : system->targets)
        known.insert(target.name);
    for (const Value stream : visibleStreams(*system))
      if (system->type(stream).isBool() && system->stream(stream).instance.empty())
        known.insert(system->stream(stream).name);
  }
  if (known.contains(name))
    return name;
  if (llvm::any_of(systems, [&](const ir::System* system) { return system->find(name); }))
    refuse(Failure::Request, "stream '" + name + "' is not Boolean");
  std::vector<std::string> alike;
  llvm::copy_if(known, std::back_inserter(alike),
                [&](llvm::StringRef each) { return each.equals_insensitive(name); });
  if (alike.size() != 1)
    refuse(Failure::Request, llvm::Twine("no ") + (orTarget ? "property or " : "") +
                                 "Boolean stream is named '" + name + "'" +
                                 ir::didYouMean(name, std::vector(known.begin(), known.end())));
  diagnostics_.warning({}, "nothing is named '" + name + "', so '" + alike[0] + "' is checked");
  return alike[0];
}

void Model::selectProperties(llvm::ArrayRef<ir::System*> systems,
                             llvm::ArrayRef<std::string> names) const {
  if (names.empty())
    return;
  std::vector<std::string> wanted;
  for (const std::string& name : names)
    if (const std::string own = spelling(systems, name, true); !llvm::is_contained(wanted, own))
      wanted.push_back(own);
  for (ir::System* system : systems) {
    const std::vector<ir::Target> declared = std::exchange(system->targets, {});
    for (const std::string& name : wanted) {
      const auto found =
          llvm::find_if(declared, [&](const ir::Target& each) { return each.name == name; });
      if (found != declared.end())
        system->targets.push_back(*found);
      else if (const Value stream = booleanStream(*system, name))
        system->targets.push_back({name,
                                   {system->make(ir::Op::Not, stream)},
                                   ir::Target::Kind::Property,
                                   system->stream(stream).location});
    }
  }
}

void Model::addReachTargets(llvm::ArrayRef<ir::System*> systems,
                            llvm::ArrayRef<std::string> names) const {
  for (const std::string& given : names) {
    const std::string name = spelling(systems, given, false);
    for (ir::System* system : systems) {
      const Value stream = booleanStream(*system, name);
      const auto isSame = [&](const ir::Target& each) {
        return each.kind == ir::Target::Kind::Reach && each.cases.size() == 1 &&
               each.cases[0] == stream;
      };
      if (!stream || llvm::any_of(system->targets, isSame))
        continue;
      const bool isTaken =
          llvm::any_of(system->targets, [&](const ir::Target& each) { return each.name == name; });
      system->targets.push_back({isTaken ? name + " (reach)" : name,
                                 {stream},
                                 ir::Target::Kind::Reach,
                                 system->stream(stream).location});
    }
  }
}

void Model::requireStreams(llvm::ArrayRef<ir::System*> systems,
                           llvm::ArrayRef<std::string> names) const {
  for (const std::string& name : names) {
    if (llvm::any_of(systems,
                     [&](ir::System* system) { return !streamsNamed(*system, name).empty(); }))
      continue;
    std::vector<std::string> known;
    for (const ir::System* system : systems)
      for (const Value stream : visibleStreams(*system))
        known.push_back(system->stream(stream).name);
    refuse(Failure::Request, "no stream is named '" + name + "'" + ir::didYouMean(name, known));
  }
}

std::vector<Value> streamsNamed(const ir::System& system, llvm::StringRef name) {
  if (const Value exact = system.find(name))
    return {exact};
  const auto matches = [&](llvm::StringRef own) {
    return own.consume_front(name) && (own.empty() || own[0] == '.' || own[0] == '[');
  };
  std::vector<Value> parts, inCallees;
  for (const Value stream : visibleStreams(system)) {
    const ir::Stream& source = system.stream(stream);
    if (matches(source.name))
      parts.push_back(stream);
    // `filter.sum` and `sum` both name `top~0.filter~1.sum`.
    std::string plain;
    for (const llvm::StringRef step : llvm::split(source.instance, '.'))
      plain += step.rsplit('~').first.str() + ".";
    plain += llvm::StringRef(source.name).substr(source.instance.size() + 1);
    for (const llvm::StringRef path : {llvm::StringRef(plain), llvm::StringRef(source.name)})
      for (llvm::StringRef rest = path; !source.instance.empty() && !rest.empty();
           rest = rest.split('.').second)
        if (matches(rest) && (inCallees.empty() || inCallees.back() != stream))
          inCallees.push_back(stream);
  }
  return parts.empty() ? inCallees : parts;
}

Shown shownTarget(ir::System& system, const ir::Target& target) {
  const Value reached = system.any(target.cases);
  if (target.kind == ir::Target::Kind::Reach)
    return {target.name, reached};
  return {target.name, system.op(reached) == ir::Op::Not ? system.operand(reached, 0)
                                                         : system.make(ir::Op::Not, reached)};
}

} // namespace detail
} // namespace lusv
