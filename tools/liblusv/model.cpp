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

std::vector<Instance> instancesOf(const backend::Root& root, const ir::System& system,
                                  const std::map<ir::Id, std::string>& abstracted) {
  const ir::Module* module = root.module;
  if (!module)
    return {};
  std::map<std::string, const ir::Call*> calls;
  llvm::DenseSet<const ir::Call*> seen;
  for (const ir::Value stream :
       llvm::concat<const ir::Value>(system.inputs(), system.latches(), system.wires()))
    for (ir::CallRef call = system.stream(stream).call; call && seen.insert(call.get()).second;
         call = call->caller)
      calls[pathOf(call)] = call.get();
  std::vector<Instance> instances;
  for (const auto& [path, call] : calls) {
    const ir::ModuleNode* caller = &root.node();
    const ir::Instance* found = nullptr;
    const auto innermostFirst = ir::identity(call->caller, call->id);
    for (const ir::Id id : llvm::reverse(innermostFirst)) {
      const auto own = std::ranges::find(caller->instances, id, &ir::Instance::id);
      found = own == caller->instances.end() ? nullptr : &*own;
      caller = found ? &module->nodes[found->callee] : caller;
    }
    if (found)
      instances.push_back({path, call->callee, publish(found->location),
                           !caller->hasBody || abstracted.contains(caller->id)});
  }
  return instances;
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

void Model::addAtoms(std::vector<lustre::ModalAtom> atoms) {
  // The first reading has warned of all else.
  ir::Diagnostics own;
  try {
    loaded_ = own_ = std::make_shared<Loaded>(loaded_->source, loaded_->options, own, cancellation_,
                                              Extra::None, std::move(atoms));
  } catch (const Refusal&) {
    for (const ir::Diagnostic& each : own.all())
      if (each.severity == ir::Severity::Error)
        repeat(each, diagnostics_);
    throw;
  }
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
