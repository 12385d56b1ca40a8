// Finds proofs that mean nothing: no run, or only short ones; an antecedent or a mode that never
// holds.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "ir/diagnostics.h"

#include <map>

namespace lusv::backend {

/// Random simulation settles most of these questions at no cost. The rest go to the engines, so a
/// warning rests on a checked proof.
class Vacuity {
public:
  /// Unless it is thorough, the search has a small budget.
  Vacuity(bool isThorough, Scheduler& scheduler, std::function<void(const ir::Diagnostic&)> report)
      : isThorough_(isThorough), scheduler_(scheduler), report_(std::move(report)) {}

  /// The system must outlive this.
  void note(const ir::System& system, const ir::Target& target, bool isProved);
  /// Looks into what has been noted since the last call.
  void search();

private:
  struct Probe;
  struct Inquiry;
  struct Subject {
    const ir::System* system;
    std::vector<ir::Target> proved;
    bool isNew = true;
  };
  void inquire(const std::shared_ptr<Inquiry>& inquiry);
  void conclude(const Inquiry& inquiry);
  void blame(const Inquiry& inquiry, const Probe& probe);
  Deadline deadline() const;

  bool isThorough_;
  Scheduler& scheduler_;
  std::function<void(const ir::Diagnostic&)> report_;
  /// The name is there only to fix the order.
  std::map<std::pair<std::string, const ir::System*>, Subject> subjects_;
};

} // namespace lusv::backend
