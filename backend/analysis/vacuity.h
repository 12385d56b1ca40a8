// Finds proofs that mean nothing: no run, or only short ones; an antecedent or a mode that never
// holds.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "ir/diagnostics.h"

#include <map>
#include <set>

namespace lusv::backend {

/// Random simulation settles most of these questions at no cost. The rest go to the engines, so a
/// warning rests on a checked proof.
class Vacuity {
public:
  /// Unless it is thorough, the search has a small budget.
  Vacuity(bool isThorough, Scheduler& scheduler, std::function<void(const ir::Diagnostic&)> report)
      : isThorough_(isThorough), scheduler_(scheduler), report_(std::move(report)) {}

  /// Starts the search, beside the proofs of the system's targets. The system must outlive this.
  void watch(const ir::System& system);
  /// By position in the system's targets.
  void note(const ir::System& system, uint32_t target, bool isProved);
  /// Reports what has been found since the last call, if it concerns a proof.
  void report();
  /// Once the scheduler has run: a note for each question that has no answer.
  void reportOpen() const;

  /// Of a proved target, once the scheduler has run and all has been reported.
  struct Standing {
    bool isVacuous = false;
    bool isOpen = false; ///< Some question about it has no answer.
  };
  Standing standing(const ir::System& system, uint32_t target) const;
  /// The warnings about modes that can never be active.
  const std::vector<std::string>& deadModes() const { return deadModes_; }

private:
  struct Probe;
  struct Inquiry;
  void inquire(Inquiry& inquiry, const ir::System& system);
  void conclude(Inquiry& inquiry);
  void blame(const Inquiry& inquiry, const Probe& probe);
  Deadline deadline() const;

  bool isThorough_;
  Scheduler& scheduler_;
  std::function<void(const ir::Diagnostic&)> report_;
  /// The name is there only to fix the order.
  std::map<std::pair<std::string, const ir::System*>, std::shared_ptr<Inquiry>> inquiries_;
  std::set<std::pair<std::string, std::string>> said_; ///< By system.
  std::vector<std::string> deadModes_;
};

} // namespace lusv::backend
