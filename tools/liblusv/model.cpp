#include "tools/liblusv/model.h"

#include "frontend/lustre/limits.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace lusv::detail {
namespace {

void repeat(const ir::Diagnostic& said, ir::Diagnostics& to) {
  switch (said.severity) {
  case ir::Severity::Error: return to.error(said.location, said.message);
  case ir::Severity::Warning: return to.warning(said.location, said.message);
  case ir::Severity::Note: return to.attachNote(said.location, said.message);
  }
}

} // namespace

void keepSources(const ir::System& system, Report& report) {
  const auto keep = [&](const ir::Location& at) {
    if (at)
      report.sources.try_emplace(at.file->name, at.file->text);
  };
  for (const ir::Value stream : visibleStreams(system)) {
    report.streams[system.name].push_back(publish(system, stream));
    keep(system.stream(stream).location);
  }
  for (const ir::Target& target : system.targets)
    keep(target.location);
  for (const ir::Assumption& assumption : system.assumptions)
    keep(assumption.location);
}

ModelOptions byElements(ModelOptions options) {
  options.expand = options.expand.value_or(lustre::limits::expansion);
  return options;
}

ModelOptions forNames(const ModelOptions& options,
                      llvm::ArrayRef<llvm::ArrayRef<std::string>> names) {
  static const llvm::Regex element(R"(^[^ ]*\[[0-9]+\][^ ]*$)");
  bool needsElements = options.checkDeadlock || !options.modal.files.empty();
  for (const llvm::ArrayRef<std::string> some : names)
    needsElements |= llvm::any_of(some, [](llvm::StringRef name) { return element.match(name); });
  return needsElements ? byElements(options) : options;
}

Model::Model(const Origin& origin, const ModelOptions& options, ir::Diagnostics& diagnostics,
             ir::Cancellation cancellation)
    : diagnostics_(diagnostics), cancellation_(std::move(cancellation)), loaded_(origin.loaded) {
  if (!loaded_)
    loaded_ = own_ =
        std::make_shared<Loaded>(origin.text ? ir::makeSource(origin.path, *origin.text)
                                             : readFile(origin.path, diagnostics, cancellation_),
                                 options, diagnostics, cancellation_);
  if (options.expand > loaded_->options.expand && loaded_->program.hasLargeArrays) {
    ModelOptions wider = loaded_->options;
    wider.expand = options.expand;
    loaded_ = own_ = std::make_shared<Loaded>(loaded_->source, wider, diagnostics, cancellation_);
  }
  mainNodes_ = loaded_->mainNodes();
  if (options.node.empty())
    return;
  if (!llvm::is_contained(nodes(), options.node))
    refuse(Failure::Request, "no node with a body is named '" + options.node + "'" +
                                 ir::didYouMean(options.node, nodes()));
  mainNodes_ = {options.node};
}

size_t Model::position(const std::string& node) const {
  const auto& entries = loaded_->program.entries;
  const auto entry = std::ranges::find(entries, node, &lustre::Program::Entry::name);
  for (const ir::Diagnostic& fault : entry->faults)
    repeat(fault, diagnostics_);
  if (!entry->faults.empty())
    throw Refusal{Failure::Input};
  return entry - entries.begin();
}

backend::Root Model::root(const std::string& node) const {
  const ir::NodeIndex index = loaded_->program.entries[position(node)].index;
  return {index == ir::noNode ? nullptr : &module(), index};
}

llvm::ArrayRef<lustre::ModalAnnotation> Model::annotations(const std::string& node) const {
  return loaded_->program.entries[position(node)].modal;
}

ir::Inlined Model::inlined(const backend::Root& root, const backend::Precision& precision) const {
  // Reading has warned of all that a callee could warn of.
  ir::Diagnostics own;
  std::optional<ir::Inlined> result = root.inlineAt(precision, own, cancellation_);
  if (result)
    return std::move(*result);
  for (const ir::Diagnostic& each : own.all())
    repeat(each, diagnostics_);
  throw Refusal{Failure::Input};
}

ir::Inlined Model::inlined(const std::string& node) const {
  const size_t at = position(node);
  const lustre::Program::Entry& entry = loaded_->program.entries[at];
  if (!entry.inlined)
    return inlined(root(node), {});
  if (entry.index != ir::noNode)
    return own_ ? *std::exchange(own_->program.entries[at].inlined, std::nullopt) : *entry.inlined;
  if (const Status runnable = checkRunnable(entry.inlined->system, {}); !runnable)
    refuse(Failure::Input, runnable.error());
  return *entry.inlined;
}

const std::string& Model::onlyMainNode() const {
  if (mainNodes_.empty())
    refuse(Failure::Input, "the file has no node with a body");
  if (mainNodes_.size() > 1)
    refuse(Failure::Request, "name one main node, of " + llvm::join(mainNodes_, ", "));
  return mainNodes_[0];
}

ir::Inlined Model::forRuns() const {
  ir::Inlined result = inlined(onlyMainNode());
  for (const lustre::ModalAnnotation& each : annotations(onlyMainNode()))
    diagnostics_.note(each.at,
                      "a modal property has no value on a single run; 'lusv check' decides it");
  std::erase_if(result.system.targets, [](const ir::Target& each) { return each.isAuxiliary; });
  return result;
}

} // namespace lusv::detail
