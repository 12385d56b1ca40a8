#include "backend/lookahead/eliminate.h"

#include "backend/smt/substitute.h"
#include "ir/cone.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

Exists search(Smt& smt, ir::System& system, Value body) {
  std::vector<Value> inputs = ir::stepCone(system, body);
  llvm::erase_if(inputs, [&](Value each) { return system.op(each) != Op::Input; });
  const Value simple = substitute(system, body, ir::ValueMap());
  return {smt, system, inputs, simple, Theories::of(system, simple), Exists::Instances};
}

} // namespace

Elimination::Elimination(Smt& smt, ir::System& system, Value body)
    : system_(system), body_(body), exists_(search(smt, system, body)) {}

/// The check takes the body's own instances, which nothing has folded.
Value Elimination::tautology() {
  std::vector<Value> instances, checks;
  for (const auto& [instance, witnesses] : exists_.disjuncts()) {
    ir::ValueMap images = witnesses;
    for (const Value latch : system_.latches())
      images[latch] = latch;
    instances.push_back(instance);
    checks.push_back(
        system_.make(Op::Implies, {instance, ir::translate(system_, body_, system_, images)}));
  }
  checks.push_back(system_.make(Op::Implies, {body_, formula()}));
  checks.push_back(system_.make(Op::Implies, {formula(), system_.any(instances)}));
  return system_.all(checks);
}

} // namespace lusv::backend
