// Hands targets to the workers, has what they find judged, and tries again where a more precise
// system could lift the doubt.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "backend/verdict/hypotheses.h"
#include "backend/verdict/recursion.h"
#include "backend/verdict/subject.h"
#include "backend/verdict/verdict.h"

namespace lusv::backend {

/// The last word on a target.
struct Finding {
  Reachability verdict = Reachability::Unknown;
  /// The last try: its system, the target in that, and what the workers found.
  ir::Inlined* model = nullptr;
  ir::Target target;
  Outcome outcome;
  Stop stop = Stop::None;
  /// Why the last evidence was set aside, and the nodes whose contracts were the cause.
  Doubt doubt = Doubt::None;
  std::set<std::string> blamed;
  std::set<std::string> unproved; ///< The guarantees that a proof rests on, and that stay unknown.
};

class Referee {
public:
  struct Options {
    /// The engines, passes and settings for a system. Hypotheses are not the user's.
    std::function<VerifyRequest(const ir::System&, bool isUsers)> request;
    unsigned mostGroups = 1; ///< Of one subject's targets, that are solved apart.
    /// A proof that rests on a contract waits for the verdicts on its guarantees.
    bool dischargesContracts = false;
    ir::Cancellation cancellation;
    WarningCallback warning;
    std::chrono::duration<double> recursionPatience{};
    /// May be empty. It sees each job before the workers do.
    std::function<void(const ir::Inlined&, VerifyRequest&, VerifyCallbacks&)> attend{};
  };
  /// By position in the subject's targets.
  struct Callbacks {
    std::function<void(uint32_t target, Finding)> settled;
    std::function<void(uint32_t target, uint32_t safeSteps)> progress;
    std::function<void(uint32_t target, Finding)> shorter; ///< A better trace, after `settled`.
  };

  Referee(Scheduler& scheduler, Options options)
      : scheduler_(scheduler), options_(std::move(options)) {}

  /// The subject must stay where it is. Without callbacks, it only serves as hypotheses.
  void submit(Subject& subject, const Callbacks& callbacks);

private:
  struct Case;
  using CaseRef = std::shared_ptr<Case>;

  void start(std::vector<CaseRef> cases);
  void submit(const std::vector<CaseRef>& cases);
  void hear(const CaseRef& heard);
  void discharge(const CaseRef& proved);
  bool move(Case& moved, const Precision& precision) const;
  bool retry(const CaseRef& doubted, const Precision& precision);
  void close(Case& closed);
  void require(const ir::Module& module, ir::NodeIndex index);

  Scheduler& scheduler_;
  Options options_;
  Hypotheses hypotheses_;
  std::deque<Subject> hidden_;
  std::map<const ir::Module*, Recursion> recursions_;
};

} // namespace lusv::backend
