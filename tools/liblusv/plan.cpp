#include "tools/liblusv/plan.h"

#include "backend/lookahead/pass.h"
#include "backend/portfolio/engine_table.h"
#include "passes/pass_manager.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::detail {
namespace {

void addModes(ir::System* system) {
  std::set<std::string> taken;
  for (const ir::Target& target : system->targets)
    taken.insert(target.name);
  for (const ir::Value wire : system->wires()) {
    const ir::Stream& mode = system->stream(wire);
    if (!mode.isMode)
      continue;
    std::string name = mode.name + " can be active";
    for (unsigned n = 2; !taken.insert(name).second; ++n)
      name = mode.name + " can be active #" + std::to_string(n);
    system->targets.push_back({name,
                               {system->is(wire, true)},
                               ir::Target::Kind::Reach,
                               mode.location,
                               ir::Target::Origin::NonVacuity,
                               mode.call,
                               mode.id});
  }
}

} // namespace

void Plan::make(const Model::Origin& origin, const CheckRequest& request,
                const ir::Cancellation& cancellation) try {
  if (llvm::Error error =
          backend::chooseEngines(request.engines, request.without).moveInto(engines))
    refuse(diagnostics, Failure::Request, llvm::toString(std::move(error)));
  model.emplace(origin,
                forNames(request.model, {request.properties, request.reach, request.watches,
                                         request.minimize, request.maximize}),
                diagnostics, cancellation);
  if (!request.minimize.empty() + !request.maximize.empty() + request.smooth > 1)
    model->refuse(Failure::Request, "choose one of --minimize, --maximize and --smooth");
  const std::vector<std::string> nodes = request.modular ? model->nodes() : model->mainNodes();
  ModalTargets modal(*model, request.model);
  modal.readAtoms(nodes, request.properties);
  for (const std::string& node : nodes) {
    const backend::Root root = model->root(node);
    for (const lustre::Program::Component& component : model->program().components)
      if (component.name == node && component.outline.realizable.file)
        diagnostics.warning(component.outline.realizable,
                            "realizability is not checked; the properties are. 'lusv realize' "
                            "checks it");
    const bool abstracts = request.compositional && root.module;
    const backend::Precision precision{abstracts ? backend::Precision::All
                                                 : backend::Precision::None};
    subjects.emplace_back(root, precision,
                          abstracts ? model->inlined(root, precision) : model->inlined(node));
  }
  usersNodes = subjects.size();
  chooseTargets(request, modal);
} catch (const Refusal& refusal) {
  failure = refusal.failure;
} catch (const std::bad_alloc&) {
  diagnostics.error({}, "out of memory while reading the model");
  failure = Failure::Other;
} catch (const std::exception& error) {
  diagnostics.error({}, llvm::Twine("internal error: ") + error.what());
  failure = Failure::Other;
}

void Plan::chooseTargets(const CheckRequest& request, const ModalTargets& modal) {
  std::vector<ir::System*> systems;
  for (backend::Subject& subject : subjects) {
    systems.push_back(&subject.first.system);
    modal.addDeclared(subject.first, request.properties);
  }
  addDefinitions();
  if (request.modular && request.compositional)
    addCallees();
  std::vector<ir::System*> withCallees;
  withCallees.reserve(subjects.size());
  for (backend::Subject& subject : subjects)
    withCallees.push_back(&subject.first.system);
  model->selectProperties(withCallees, request.properties);
  for (backend::Subject& subject : subjects)
    if (llvm::is_contained(model->mainNodes(), subject.first.system.name))
      modal.addFiles(subject.first);
  model->addReachTargets(systems, request.reach);
  if (request.reachesModes)
    std::ranges::for_each(systems, addModes);
  model->requireStreams(systems, request.watches);

  const std::string objective = request.minimize + request.maximize;
  for (ir::System* system : systems) {
    if (!objective.empty() && !system->targets.empty()) {
      model->requireStreams(system, objective);
      if (streamsNamed(*system, objective).size() != 1)
        model->refuse(Failure::Request, "'" + objective + "' names several streams; optimise one");
      if (system->presence(streamsNamed(*system, objective)[0]))
        model->refuse(Failure::Request, "'" + objective +
                                            "' has a clock, so it may be absent at the "
                                            "last step; optimise a stream that holds its value");
      if (!system->type(streamsNamed(*system, objective)[0]).isBasic())
        model->refuse(Failure::Request, "'" + objective + "' is not a number");
    }
    // Workers run the passes for themselves; this run is only to be looked at.
    llvm::raw_string_ostream out(debugText);
    if (request.runsPasses &&
        (request.printAfterAll || request.printStatistics || request.timePasses))
      passes::simplify(*system, passes::defaultPipeline(),
                       {&out, request.printAfterAll, request.printStatistics, request.timePasses});
  }
}

/// That a recursive function ends, and keeps its contract, is to be shown wherever it is used.
void Plan::addDefinitions() {
  const ir::Module& module = model->module();
  const auto add = [&](ir::Id id, const std::string& suffix) {
    const backend::Root root{&module, module.find(id)};
    if (llvm::none_of(subjects,
                      [&](const backend::Subject& each) { return each.root.index == root.index; }))
      subjects.emplace_back(root, backend::Precision(), model->inlined(root, {}))
          .first.system.name += suffix;
  };
  // A proof for every type takes `=` to be reflexive, which it is not on floats.
  bool hasFloats = false;
  for (uint32_t id = 0; id < module.size() && !hasFloats; ++id)
    hasFloats = module.type({id}).has(ir::Type::Float);
  for (size_t done = 0; done < subjects.size();) {
    for (const ir::Id id : subjects[done++].first.definitions) {
      const ir::ModuleNode& called = module.nodes[module.find(id)];
      const auto general = llvm::find_if(module.nodes, [&](const ir::ModuleNode& each) {
        return each.isEntry && each.name == called.name;
      });
      add(general == module.nodes.end() ? id : general->id, "");
      if (general != module.nodes.end() && general->variant != called.variant && hasFloats)
        add(id, "<" + called.variant + ">");
    }
  }
}

/// A node's own analysis says nothing of an instance with other type or constant arguments, or of
/// one whose assertions are ignored.
void Plan::addCallees() {
  std::set<ir::Id> covered;
  llvm::StringMap<unsigned> names;
  for (const backend::Subject& subject : subjects)
    if (subject.root.isAsCalled())
      covered.insert(subject.root.node().id);
  for (size_t done = 0; done < subjects.size(); ++done) {
    for (const ir::Id id : llvm::make_first_range(subjects[done].first.abstracted)) {
      if (!covered.insert(id).second)
        continue;
      const backend::Root root{&model->module(), model->module().find(id), true};
      const backend::Precision precision{backend::Precision::All};
      ir::System& system =
          subjects.emplace_back(root, precision, model->inlined(root, precision)).first.system;
      const std::string& variant = root.node().variant;
      system.name += variant.empty() ? " (as called)" : "<" + variant + ">";
      if (const unsigned count = ++names[system.name]; count > 1)
        system.name += " #" + std::to_string(count);
      std::erase_if(system.targets, [](const ir::Target& each) {
        return each.kind == ir::Target::Kind::Reach || each.origin == ir::Target::Origin::SomeMode;
      });
    }
  }
}

backend::VerifyRequest Plan::verification(const CheckRequest& request, const ir::System& system,
                                          bool isUsers) const {
  backend::VerifyRequest job{system, {}, engines.engines};
  job.settings.depth = request.depth;
  job.settings.techniques = engines.techniques;
  if (request.runsPasses)
    job.passes = backend::defaultPassNames();
  if (!job.settings.techniques.uses(backend::Technique::Enumerate))
    std::erase(job.passes, "enumerate");
  if (!isUsers)
    return job;
  job.settings.wantsCertificates = request.wantsCertificates;
  job.settings.wantsProofs = request.explain || request.core || request.wantsK;

  backend::Objective& objective = job.settings.objective;
  const std::string name = request.minimize + request.maximize;
  const auto streams = name.empty() ? std::vector<ir::Value>() : streamsNamed(system, name);
  if (request.smooth) {
    objective.kind = backend::Objective::Smooth;
  } else if (!streams.empty()) {
    const auto& type = system.stream(streams[0]).type;
    objective = {request.minimize.empty() ? backend::Objective::Maximize
                                          : backend::Objective::Minimize,
                 streams[0], type && type->isUnsigned};
  }
  return job;
}

} // namespace lusv::detail

std::string lusv::describePasses() {
  std::vector<std::string> lines{"abstract      Replace callees by their contracts, in a module",
                                 "inline        Make one system of each main node of a module"};
  for (const passes::Pass& pass : passes::allPasses())
    lines.push_back(llvm::formatv("{0,-14}{1}", pass.name, pass.summary));
  lines.push_back(llvm::formatv("{0,-14}{1}", backend::lookaheadName, backend::lookaheadSummary));
  return llvm::join(lines, "\n");
}
