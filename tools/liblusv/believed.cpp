#include "tools/liblusv/believed.h"

#include "ir/tuning.h"
#include "passes/module/game.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {
namespace {

std::vector<ir::Diagnostic> warningOf(const ir::ModuleNode& node,
                                      llvm::ArrayRef<ir::Target> guarantees,
                                      const backend::Conflict& conflict) {
  std::vector<ir::Diagnostic> all{{ir::Severity::Warning, node.location}};
  std::vector<std::string> names;
  for (const uint32_t each : conflict.guarantees) {
    names.push_back("'" + guarantees[each].name + "'");
    all.push_back({ir::Severity::Note, guarantees[each].location,
                   "the guarantee " + names.back() + " is in that conflict"});
  }
  all[0].message = "a proof rests on the contract of '" + node.name +
                   (node.variant.empty() ? "'" : "' for " + node.variant) +
                   ", which is unrealizable: for some inputs, nothing meets " +
                   llvm::join(names, " and ") +
                   (node.variant.empty() ? "; 'lusv realize' shows why" : "");
  return all;
}

} // namespace

void BelievedContracts::watch(const ir::Inlined& model, const ir::Module* module) {
  if (model.system.targets.empty())
    return;
  for (const ir::Id id : model.believed)
    if (!std::exchange(contracts_[id].isWatched, true))
      scheduler_.defer([this, module, id] { inquire(*module, module->find(id)); });
}

void BelievedContracts::noteProof(const ir::Inlined& model) {
  for (const ir::Id id : model.believed) {
    contracts_[id].isNeeded = true;
    say(contracts_[id]);
  }
}

BelievedContracts::Standing BelievedContracts::standing(const ir::Inlined& model) const {
  Standing found;
  for (const ir::Id id : model.believed) {
    const Contract& contract = contracts_.at(id);
    found.isOpen |= !contract.isDecided;
    if (!contract.warning.empty())
      found.unrealizable.insert(contract.name);
  }
  return found;
}

void BelievedContracts::inquire(const ir::Module& module, ir::NodeIndex index) try {
  // A contract that is no game is still fit to be assumed.
  ir::Diagnostics ignored;
  std::optional<passes::ContractGame> made =
      passes::makeGame(module, index, std::nullopt, ignored, cancellation_);
  if (!made || !made->obstacle.empty())
    return;
  const auto done =
      [this, &node = module.nodes[index], guarantees = made->game.system.targets,
       mayLose = made->obstacleToLosing.empty()](const std::optional<backend::GameReply>& reply) {
        const bool isLost = reply && reply->verdict == backend::Realizability::Unrealizable;
        Contract& contract = contracts_[node.id];
        contract.name = node.name;
        contract.isDecided = reply && (mayLose || !isLost);
        if (isLost && mayLose)
          contract.warning = warningOf(node, guarantees, reply->conflicts[0]);
        say(contract);
      };
  backend::GameRequest request{std::move(made->game)};
  if (!isThorough_)
    request.settings.budget = tuning::contractWarningBudget;
  scheduler_.submit(
      std::move(request), done, {},
      backend::deadlineIn(isThorough_ ? std::nullopt : std::optional(tuning::vacuitySeconds)));
} catch (const ir::Cancelled&) { // NOLINT(bugprone-empty-catch): the run is over.
}

void BelievedContracts::say(Contract& contract) {
  if (contract.isNeeded && !contract.warning.empty() &&
      said_.insert(contract.warning[0].message).second)
    for (const ir::Diagnostic& each : contract.warning)
      report_(each);
}

} // namespace lusv::detail
