#include "tools/liblusv/referee.h"

#include "backend/portfolio/cones.h"
#include "tools/liblusv/defaults.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {

using backend::Outcome;
using backend::Stop;

/// A modal property is lowered in its workers, which may take long, so it is a job of its own.
void Referee::submit(lustre::Lowered& node, llvm::MutableArrayRef<PropertyResult> results) {
  std::vector<Case> plain, modal;
  std::vector<ir::Target> targets;
  for (const auto [target, result] : llvm::zip(node.system.targets, results)) {
    const bool isModal = target.origin == ir::Target::Origin::Modal;
    (isModal ? modal : plain).push_back({&node, target, &result});
    if (!isModal)
      targets.push_back(target);
  }
  const unsigned jobs = jobsOrCores(request_.jobs);
  const bool splits = plan_.engines.techniques.uses(backend::Technique::Cones) && jobs > 1;
  for (const std::vector<uint32_t>& group :
       backend::separateCones(node.system, targets, splits ? 2 * jobs : 1)) {
    std::vector<Case> cases;
    cases.reserve(group.size());
    for (const uint32_t target : group)
      cases.push_back(plain[target]);
    submit(cases);
  }
  for (const Case& each : modal)
    submit({each});
}

backend::VerifyRequest Referee::jobFor(const ir::System& system,
                                       std::vector<ir::Target> targets) const {
  backend::VerifyRequest job{system, {}, plan_.engines.engines};
  job.system.targets = std::move(targets);
  job.settings.depth = request_.depth;
  job.settings.techniques = plan_.engines.techniques;
  if (request_.runsPasses)
    job.passes = backend::defaultPassNames();
  if (!job.settings.techniques.uses(backend::Technique::Enumerate))
    std::erase(job.passes, "enumerate");
  return job;
}

/// The cases are of one node.
void Referee::submit(const std::vector<Case>& cases) {
  const ir::System& system = cases[0].node->system;
  backend::VerifyRequest job = jobFor(system, {});
  for (const Case& each : cases)
    job.system.targets.push_back(each.target);
  job.settings.wantsCertificates = request_.wantsCertificates;
  job.settings.wantsProofs = request_.explain || request_.core;

  backend::Objective& objective = job.settings.objective;
  const std::vector<ir::Value> streams =
      streamsNamed(system, request_.minimize + request_.maximize);
  if (request_.smooth) {
    objective.kind = backend::Objective::Smooth;
  } else if (!(request_.minimize + request_.maximize).empty() && !streams.empty()) {
    const auto& type = system.stream(streams[0]).type;
    objective = {request_.minimize.empty() ? backend::Objective::Maximize
                                           : backend::Objective::Minimize,
                 streams[0], type && type->isUnsigned};
  }

  scheduler_.submit(std::move(job), {[=, this](uint32_t target, Outcome outcome, Stop stop) {
                                       hear(cases[target], std::move(outcome), stop);
                                     },
                                     [=](uint32_t target, uint32_t steps) {
                                       const Case& each = cases[target];
                                       if (each.suspect == 0 || !each.node->hasUnknownSizes)
                                         each.result->holdsFor =
                                             std::max(each.result->holdsFor, steps);
                                     },
                                     listeners_.warning});
}

void Referee::hear(const Case& heard, Outcome outcome, Stop stop) {
  lustre::Lowered& node = *heard.node;
  PropertyResult& result = *heard.result;
  const bool isFirstTry = heard.suspect == 0;
  if (outcome.verdict == backend::Reachability::Reachable) {
    if (!node.abstracted.empty())
      result.reason = "the contract of '" + llvm::join(node.abstracted, "' or '") + "' is too weak";
    else if (node.hasUnknownSizes && isFirstTry)
      result.reason = "an array's size is unknown, and no small size gives a counterexample";
    else if (node.provisos.contains(heard.target.name))
      return confirm(heard, outcome);
    else
      return accept(heard, outcome);
    if (isFirstTry && refine(heard, outcome.trace.length()))
      return;
  } else if (outcome.verdict == backend::Reachability::Unreachable &&
             (isFirstTry || !node.hasUnknownSizes)) {
    result.verdict =
        heard.target.kind == ir::Target::Kind::Property ? Verdict::Valid : Verdict::Unreachable;
    result.engine = outcome.engine;
    result.reason.clear();
    result.certificate = std::move(outcome.certificate);
    llvm::append_range(result.contracts,
                       llvm::concat<const std::string>(node.abstracted, node.imported));
    explainer_.proved(node.system, heard.target, outcome, result);
  } else if (isFirstTry) {
    result.reason = stop == Stop::Exhausted && request_.depth ? "depth" : toString(stop);
  }
  listeners_.settled(heard);
}

/// Tries the property again on the refined node. Returns false if it has no counterpart there.
bool Referee::refine(const Case& first, size_t length) {
  const std::string& name = first.result->node;
  try {
    if (!refined_.contains(name))
      refined_[name] = plan_.refine(request_, name);
  } catch (const Refusal&) {
    return false;
  }
  lustre::Lowered& node = refined_[name];
  for (const ir::Target& target : node.system.targets) {
    if (target.name == first.target.name) {
      submit({{&node, target, first.result, length}});
      return true;
    }
  }
  return false;
}

/// Accepts the counterexample if the guarantee's provisos are valid.
void Referee::confirm(const Case& reached, const Outcome& outcome) {
  ir::Target broken{"the assumptions of " + reached.target.name};
  for (const ir::Target& each : reached.node->provisos.at(reached.target.name))
    llvm::append_range(broken.cases, each.cases);
  scheduler_.submit(jobFor(reached.node->system, {broken}),
                    {[=, this](uint32_t, const Outcome& found, Stop) {
                       if (found.verdict == backend::Reachability::Unreachable)
                         return accept(reached, outcome);
                       reached.result->reason = "it fails, but perhaps only where a quantified "
                                                "assumption of the call does not hold";
                       listeners_.settled(reached);
                     },
                     [](uint32_t, uint32_t) {}, listeners_.warning});
}

void Referee::accept(const Case& reached, const Outcome& outcome) {
  PropertyResult& result = *reached.result;
  result.verdict =
      reached.target.kind == ir::Target::Kind::Property ? Verdict::Falsifiable : Verdict::Reachable;
  result.engine = outcome.engine;
  result.reason.clear();
  result.isShortest = outcome.isShortest &&
                      (!reached.node->hasUnknownSizes || outcome.trace.length() == reached.suspect);
  result.optimum = static_cast<Optimum>(outcome.optimum);
  explainer_.reached(reached.node->system, reached.target, outcome, result);
  listeners_.settled(reached);
}

} // namespace lusv::detail
