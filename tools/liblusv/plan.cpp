#include "tools/liblusv/plan.h"

#include "backend/lookahead/pass.h"
#include "backend/portfolio/engine_table.h"
#include "passes/pass_manager.h"
#include "tools/liblusv/modal_targets.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::detail {

void Plan::make(const CheckRequest& request) try {
  if (llvm::Error error =
          backend::chooseEngines(request.engines, request.without).moveInto(engines)) {
    diagnostics.error({}, llvm::toString(std::move(error)));
    throw Refusal{Failure::Request};
  }
  model.emplace(request.text ? ir::makeSource(request.path, *request.text)
                             : Model::read(request.path, diagnostics),
                request.model, diagnostics);
  if (!request.minimize.empty() + !request.maximize.empty() + request.smooth > 1)
    model->refuse(Failure::Request, "choose one of --minimize, --maximize and --smooth");
  for (const std::string& node : request.modular ? model->nodes() : model->mainNodes())
    nodes.push_back(model->lower(node, {request.compositional}));
  std::vector<ir::System*> systems;
  systems.reserve(nodes.size());
  for (lustre::Lowered& node : nodes)
    systems.push_back(&node.system);
  const ModalTargets modal(*model, request.model);
  for (lustre::Lowered& node : nodes)
    modal.addDeclared(node);
  model->selectProperties(systems, request.properties);
  for (lustre::Lowered& node : nodes)
    if (llvm::is_contained(model->mainNodes(), node.system.name))
      modal.addFiles(node);
  model->addReachTargets(systems, request.reach);
  model->requireStreams(systems, request.watches);

  const std::string objective = request.minimize + request.maximize;
  for (ir::System* system : systems) {
    if (!objective.empty() && !system->targets.empty()) {
      model->requireStreams(system, objective);
      if (streamsNamed(*system, objective).size() != 1)
        model->refuse(Failure::Request, "'" + objective + "' names several streams; optimise one");
    }
    // Workers run the passes for themselves; this run is only to be looked at.
    llvm::raw_string_ostream out(debugText);
    if (request.runsPasses &&
        (request.printAfterAll || request.printStatistics || request.timePasses))
      passes::simplify(*system, passes::defaultPipeline(),
                       {&out, request.printAfterAll, request.printStatistics, request.timePasses});
  }
} catch (const Refusal& refusal) {
  failure = refusal.failure;
} catch (const std::bad_alloc&) {
  diagnostics.error({}, "out of memory while reading the model");
  failure = Failure::Other;
} catch (const std::exception& error) {
  diagnostics.error({}, llvm::Twine("internal error: ") + error.what());
  failure = Failure::Other;
}

lustre::Lowered Plan::refine(const CheckRequest& request, const std::string& node) const {
  lustre::Lowered refined = model->lower(node, {request.compositional, true});
  ir::System& system = refined.system;
  const auto& first =
      llvm::find_if(nodes, [&](const auto& each) { return each.system.name == node; })->system;
  const std::vector<ir::Target> declared = std::exchange(system.targets, {});
  for (ir::Target target : first.targets) {
    const auto same = llvm::find_if(declared, [&](const ir::Target& each) {
      return each.name == target.name && each.kind == target.kind;
    });
    // One that the model does not declare was named on the command line: a stream, or its negation.
    ir::Value stream = target.cases[0];
    const bool isNegated = first.op(stream) == ir::Op::Not;
    stream = isNegated ? first.operand(stream, 0) : stream;
    const bool isNamed = isVariable(first.op(stream)) || first.op(stream) == ir::Op::Wire;
    stream = isNamed ? system.find(first.stream(stream).name) : ir::Value();
    if (same != declared.end())
      target = *same;
    else if (stream)
      target.cases = {isNegated ? system.make(ir::Op::Not, stream) : stream};
    else
      continue;
    system.targets.push_back(std::move(target));
  }
  return refined;
}

} // namespace lusv::detail

std::string lusv::describePasses() {
  std::vector<std::string> lines;
  for (const passes::Pass& pass : passes::allPasses())
    lines.push_back(llvm::formatv("{0,-14}{1}", pass.name, pass.summary));
  lines.push_back(llvm::formatv("{0,-14}{1}", backend::lookaheadName, backend::lookaheadSummary));
  return llvm::join(lines, "\n");
}
