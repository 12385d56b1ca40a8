// Finds proofs that mean nothing: no run, or only short ones; an antecedent or a mode that never
// holds.
#pragma once

#include "backend/portfolio/scheduler.h"

#include "ir/diagnostics.h"
#include <map>

namespace lusv::detail {

/// Random simulation settles most of these questions at no cost. The rest go to the engines, so a
/// warning rests on a checked proof.
class Vacuity {
public:
  /// Unless it is thorough, the search has a small budget.
  Vacuity(bool isThorough, backend::Scheduler& scheduler,
          std::function<void(const ir::Diagnostic&)> say)
      : isThorough_(isThorough), scheduler_(scheduler), say_(std::move(say)) {}

  /// The system must outlive this.
  void note(const ir::System& system, const ir::Target& target, bool isProved);
  /// Looks into what has been noted since the last call.
  void search();

private:
  struct Probe;
  struct Inquiry;
  struct Node {
    const ir::System* system;
    std::vector<ir::Target> proved;
    bool isNew = true;
  };
  void inquire(const std::shared_ptr<Inquiry>& inquiry);
  void conclude(const Inquiry& inquiry);
  void submit(backend::Job job, std::function<void(uint32_t, backend::Outcome)> use);

  bool isThorough_;
  backend::Scheduler& scheduler_;
  std::function<void(const ir::Diagnostic&)> say_;
  std::map<std::string, Node> nodes_;
};

} // namespace lusv::detail
