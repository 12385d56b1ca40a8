#include "backend/verdict/verdict.h"

#include "ir/replay.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

bool isExact(const ir::Inlined& model, const ir::Trace& trace) {
  if (model.exactWhile.empty())
    return true;
  std::vector<ir::FunctionTable> tables = trace.functions;
  bool holds = true;
  const auto observe = [&](size_t, uint64_t, const ir::Evaluator& evaluator) {
    for (const ir::Value condition : model.exactWhile)
      holds = holds && evaluator.holds(condition);
  };
  return ir::replay(model.system, model.exactWhile, trace, tables, observe) && holds;
}

Doubt doubtOfRun(const ir::Inlined& model, const ir::Target& target, const ir::Trace& trace,
                 Support support) {
  if (!model.abstracted.empty())
    return Doubt::Abstraction;
  if (!isExact(model, trace))
    return Doubt::Inexact;
  if (!support.provisosHold && !brokenProvisos(model, target).cases.empty())
    return Doubt::Proviso;
  return Doubt::None;
}

Doubt doubtOfProof(const ir::Inlined& model, Support support) {
  if (model.isRestricted)
    return Doubt::Restriction;
  return support.isHypothesisRefuted ? Doubt::Hypothesis : Doubt::None;
}

} // namespace

Judgement judge(const ir::Inlined& model, const ir::Target& target, const Outcome& outcome,
                Support support) {
  if (outcome.verdict == Reachability::Unknown)
    return {};
  const Doubt doubt = outcome.verdict == Reachability::Reachable
                          ? doubtOfRun(model, target, outcome.trace, support)
                          : doubtOfProof(model, support);
  return {doubt == Doubt::None ? outcome.verdict : Reachability::Unknown, doubt};
}

std::string describe(Doubt doubt, const std::set<std::string>& blamed) {
  const std::string contract = "the contract of '" + llvm::join(blamed, "' or '") + "'";
  switch (doubt) {
  case Doubt::Abstraction: return contract + " is too weak";
  case Doubt::Hypothesis: return "its proof rests on " + contract + ", which does not hold";
  case Doubt::Proviso:
    return "it fails, but perhaps only where a quantified assumption of the call does not hold";
  case Doubt::Inexact:
  case Doubt::Restriction:
    return "an array's size is unknown, and no small size gives a counterexample";
  case Doubt::None: break;
  }
  return "";
}

ir::Target brokenProvisos(const ir::Inlined& model, const ir::Target& target) {
  ir::Target broken{"the assumptions of " + target.name};
  if (const auto found = model.provisos.find({target.call.get(), target.id});
      found != model.provisos.end())
    broken.cases.assign(found->second.begin(), found->second.end());
  return broken;
}

} // namespace lusv::backend
