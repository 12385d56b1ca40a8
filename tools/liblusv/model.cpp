#include "tools/liblusv/model.h"

#include "frontend/irtext/reader.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv {

std::string version() { return "lusv " LUSV_VERSION " (Z3 " LUSV_Z3_VERSION ")"; }

namespace detail {
namespace {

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

} // namespace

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

} // namespace detail
} // namespace lusv
