// Warns where a proof rests on the contract of an imported or opaque node, and nothing could meet
// it.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "backend/verdict/subject.h"

namespace lusv::detail {

class BelievedContracts {
public:
  /// Unless it is thorough, each search has a small budget.
  BelievedContracts(bool isThorough, backend::Scheduler& scheduler, ir::Cancellation cancellation,
                    std::function<void(const ir::Diagnostic&)> report)
      : isThorough_(isThorough), scheduler_(scheduler), cancellation_(std::move(cancellation)),
        report_(std::move(report)) {}

  /// Starts the searches, beside the proofs. The module must outlive this.
  void watch(const ir::Inlined& model, const ir::Module* module);
  void noteProof(const ir::Inlined& model);

  struct Standing {
    std::set<std::string> unrealizable;
    bool isOpen = false;
  };
  /// Once the scheduler has run.
  Standing standing(const ir::Inlined& model) const;

private:
  struct Contract {
    bool isWatched = false, isNeeded = false, isDecided = false;
    std::string name;
    std::vector<ir::Diagnostic> warning;
  };
  void inquire(const ir::Module& module, ir::NodeIndex index);
  void say(Contract& contract);

  bool isThorough_;
  backend::Scheduler& scheduler_;
  ir::Cancellation cancellation_;
  std::function<void(const ir::Diagnostic&)> report_;
  std::map<ir::Id, Contract> contracts_;
  std::set<std::string> said_; ///< A node may have many instantiations.
};

} // namespace lusv::detail
