#include "tools/liblusv/obligations.h"

#include "passes/module/inline.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/model.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {
namespace {

ir::Inlined inlinedWithObligations(const CoverageRequest& request, ir::Diagnostics& diagnostics,
                                   const ir::Cancellation& cancellation) {
  const std::string& criterion = request.criterion;
  if (!llvm::is_contained({"mcdc", "decision", "mode"}, criterion))
    refuse(diagnostics, Failure::Request,
           "the coverage is one of mcdc, decision, mode, not '" + criterion + "'");
  const auto loaded =
      std::make_shared<Loaded>(request.text ? ir::makeSource(request.path, *request.text)
                                            : readFile(request.path, diagnostics, cancellation),
                               request.model, diagnostics, cancellation, Extra::Coverage);
  if (loaded->program.sources.empty())
    refuse(diagnostics, Failure::Request, "coverage is of Lustre, not of IR text");
  const Model model({.loaded = loaded}, request.model, diagnostics, cancellation);
  using Options = passes::InlineOptions;
  // Reading has given all the warnings.
  ir::Diagnostics own;
  std::optional<ir::Inlined> inlined =
      passes::inlineCalls(model.module(), model.root(model.onlyMainNode()).index, own,
                          {.cancellation = cancellation,
                           .obligations = criterion == "mcdc"       ? Options::OfConditions
                                          : criterion == "decision" ? Options::OfDecisions
                                                                    : Options::None});
  if (!inlined)
    model.refuse(Failure::Input, own.all().back().message, own.all().back().location);
  ir::System& system = inlined->system;
  for (const ir::Value wire : system.wires())
    if (criterion == "mode" && system.stream(wire).isMode)
      inlined->obligations.push_back({system.stream(wire).location, true, system.is(wire, true)});
  std::erase_if(system.targets, [](const ir::Target& each) { return each.isAuxiliary; });
  return std::move(*inlined);
}

void list(Obligations& found, Coverage& coverage) {
  std::map<std::tuple<std::string, uint32_t, uint32_t, int64_t, bool>,
           std::vector<const ir::Obligation*>>
      byPlace;
  for (const ir::Obligation& each : found.model.obligations) {
    const ir::Location& at = each.location;
    byPlace[{at.file->name, at.line, at.column, -int64_t{at.length}, !each.value}].push_back(&each);
  }
  coverage.node = found.model.system.name;
  for (const std::vector<const ir::Obligation*>& instances : llvm::make_second_range(byPlace)) {
    const ir::Location& at = instances[0]->location;
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(ir::textAt(at), words);
    coverage.obligations.push_back({publish(at), rangeOf(*at.file, ir::textAt(at)),
                                    llvm::join(words, " "), instances[0]->value});
    coverage.sources.try_emplace(at.file->name, at.file->text);
    std::vector<ir::Value> cases;
    llvm::append_range(cases, llvm::map_range(instances, std::mem_fn(&ir::Obligation::isMet)));
    found.goals.push_back(found.model.system.any(cases));
  }
}

} // namespace

ir::System Obligations::asking(llvm::ArrayRef<uint32_t> some) const {
  ir::System system = model.system;
  system.targets.clear();
  for (const uint32_t each : some)
    system.targets.push_back({std::to_string(each), {goals[each]}, ir::Target::Kind::Reach});
  return system;
}

std::optional<Obligations> readObligations(const CoverageRequest& request,
                                           const backend::Limits& limits, Coverage& coverage) {
  ir::Diagnostics diagnostics;
  std::optional<Obligations> found;
  try {
    list(found.emplace(inlinedWithObligations(request, diagnostics, cancelsAt(limits))), coverage);
    if (found->goals.empty())
      diagnostics.warning({}, "there is nothing to cover: '" + coverage.node + "' has no " +
                                  (request.criterion == "mode" ? "mode" : "decision"));
  } catch (const Refusal& refusal) {
    coverage.failure = refusal.failure;
  } catch (const ir::Cancelled&) {
    diagnostics.warning({}, "a limit was reached while reading the model");
    coverage.isIncomplete = true;
  }
  for (const Diagnostic& each : publish(diagnostics))
    if (request.onDiagnostic)
      request.onDiagnostic(each);
  return found;
}

} // namespace lusv::detail
