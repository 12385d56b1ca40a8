// Hands properties to the workers, and makes verdicts of what they find. A counterexample that may
// not be real gets a second look first.
#pragma once

#include "tools/liblusv/explainer.h"
#include "tools/liblusv/plan.h"

namespace lusv::detail {

class Referee {
public:
  /// A property of a node. Both, and the result, must stay where they are until it is settled.
  struct Case {
    lustre::Lowered* node;
    ir::Target target;
    PropertyResult* result;
    /// The length of the abstraction's counterexample on a second try, and 0 on the first.
    size_t suspect = 0;
  };
  struct Listeners {
    std::function<void(const Case&)> settled;
    std::function<void(const std::string&)> warning;
  };

  Referee(const CheckRequest& request, const Plan& plan, backend::Scheduler& scheduler,
          const Explainer& explainer, Listeners listeners)
      : request_(request), plan_(plan), scheduler_(scheduler), explainer_(explainer),
        listeners_(std::move(listeners)) {}

  /// Submits all the node's targets, whose results are these.
  void submit(lustre::Lowered& node, llvm::MutableArrayRef<PropertyResult> results);

private:
  backend::VerifyRequest jobFor(const ir::System& system, std::vector<ir::Target> targets) const;
  void submit(const std::vector<Case>& cases);
  void hear(const Case& heard, backend::Outcome outcome, backend::Stop stop);
  bool refine(const Case& first, size_t length);
  void confirm(const Case& reached, const backend::Outcome& outcome);
  void accept(const Case& reached, const backend::Outcome& outcome);

  const CheckRequest& request_;
  const Plan& plan_;
  backend::Scheduler& scheduler_;
  const Explainer& explainer_;
  Listeners listeners_;
  std::map<std::string, lustre::Lowered> refined_;
};

} // namespace lusv::detail
