#include "tools/liblusv/soundness.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {

Soundness::Soundness(const CheckRequest& request, backend::Scheduler& scheduler,
                     const ir::Cancellation& cancellation,
                     const std::function<void(const ir::Diagnostic&)>& say)
    : request_(request), cancellation_(cancellation),
      isThorough_(request.vacuity || request.strict), vacuity_(isThorough_, scheduler, say),
      believed_(isThorough_, scheduler, cancellation, say) {}

/// The subject's targets, in the system that has every body. After them come the other calls of
/// their items.
const ir::System& Soundness::withBodies(backend::Subject& subject) {
  const ir::Inlined* whole = subject.root.module ? subject.at({}, cancellation_) : nullptr;
  if (!whole)
    return subject.first.system;
  ir::System& system = systems_.emplace_back(whole->system);
  std::vector<ir::Target> targets;
  std::set<std::vector<ir::Id>> instances;
  std::set<ir::Id> items;
  for (const ir::Target& each : subject.first.system.targets) {
    targets.push_back(backend::counterpart(each, system)
                          .value_or(ir::Target{each.name, {system.boolean(false)}}));
    instances.insert(ir::identity(each.call, each.id));
    items.insert(each.id);
  }
  for (const ir::Target& each : system.targets)
    if (each.call && items.contains(each.id) &&
        !instances.contains(ir::identity(each.call, each.id)))
      targets.push_back(each);
  system.targets = std::move(targets);
  return system;
}

void Soundness::watch(backend::Subject& subject) {
  if (!subject.root.asCallee)
    vacuity_.watch(
        *(watched_[&subject] = isThorough_ ? &withBodies(subject) : &subject.first.system));
  believed_.watch(subject.first, subject.root.module);
}

void Soundness::note(const backend::Subject& subject, uint32_t target,
                     const backend::Finding& found, PropertyResult& result) {
  const bool isProved = result.verdict == Verdict::Valid;
  const bool isAbout = isThorough_ || found.model == &subject.first;
  const ir::System* watched = subject.root.asCallee ? nullptr : watched_.at(&subject);
  if (watched)
    vacuity_.note(*watched, target, isProved && isAbout);
  if (!isProved)
    return;
  believed_.watch(*found.model, subject.root.module);
  believed_.noteProof(*found.model);
  proofs_.push_back({&result, found.model, isAbout ? watched : nullptr, target});
}

void Soundness::judgeVacuity(const Proof& proof) const {
  const backend::Vacuity::Standing own = vacuity_.standing(*proof.watched, proof.target);
  proof.result->isVacuous = own.isVacuous;
  if (!request_.strict || (!own.isVacuous && !own.isOpen))
    return;
  // An item of a called node has a meaning if it has one at any call.
  const ir::Target& target = proof.watched->targets[proof.target];
  bool isVacuous = own.isVacuous;
  for (const auto [position, other] : llvm::enumerate(proof.watched->targets)) {
    if (!target.call || other.id != target.id)
      continue;
    const backend::Vacuity::Standing theirs = vacuity_.standing(*proof.watched, position);
    if (!theirs.isVacuous && !theirs.isOpen)
      return;
    isVacuous &= theirs.isVacuous;
  }
  proof.result->isInDoubt = !isVacuous;
  if (isVacuous)
    proof.result->objections.emplace_back("its proof is vacuous");
}

void Soundness::object(const Proof& proof) const {
  PropertyResult& result = *proof.result;
  const auto add = [&](const char* before, const auto& names, const char* after) {
    if (!names.empty())
      result.objections.push_back(before + llvm::join(names, "', '") + after);
  };
  const BelievedContracts::Standing standing = believed_.standing(*proof.model);
  add("it rests on the contract of '", standing.unrealizable, "', which is unrealizable");
  add("it rests on '", result.unproved, "', which this run left unknown");
  const auto abstracted = llvm::make_second_range(proof.model->abstracted);
  if (!request_.modular)
    add("it rests on the contract of '",
        std::set<std::string>(abstracted.begin(), abstracted.end()),
        "', which only --modular would prove");
  result.isInDoubt |= standing.isOpen;
}

std::vector<std::string> Soundness::conclude() {
  vacuity_.report();
  if (isThorough_)
    vacuity_.reportOpen();
  for (const Proof& proof : proofs_) {
    if (proof.watched)
      judgeVacuity(proof);
    if (request_.strict)
      object(proof);
  }
  return request_.strict ? vacuity_.deadModes() : std::vector<std::string>();
}

} // namespace lusv::detail
