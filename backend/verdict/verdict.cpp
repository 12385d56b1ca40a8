#include "backend/verdict/verdict.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {

Judgement judge(const ir::Inlined& model, const Outcome& outcome, Support support) {
  if (outcome.verdict == Reachability::Reachable && !model.abstracted.empty())
    return {.doubt = Doubt::Abstraction};
  if (outcome.verdict == Reachability::Unreachable && support.isHypothesisRefuted)
    return {.doubt = Doubt::Hypothesis};
  return {outcome.verdict};
}

std::string describe(Doubt doubt, const std::set<std::string>& blamed) {
  const std::string contract = "the contract of '" + llvm::join(blamed, "' or '") + "'";
  return doubt == Doubt::Abstraction ? contract + " is too weak"
                                     : "its proof rests on " + contract + ", which does not hold";
}

} // namespace lusv::backend
