#include "backend/lookahead/terrain.h"

#include "backend/smt/substitute.h"
#include "ir/cone.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Terrain::Terrain(Smt& smt, Lookahead& lookahead)
    : smt(smt), system(lookahead.system), bounds(lookahead.bounds), fold(system),
      theories(Theories::of(system, ir::verdictRoots(system)).withIntegers(false)),
      charged_(system.size()) {
  for (const Value value : ir::fullCone(system, ir::verdictRoots(system)))
    if (isVariable(system.op(value)))
      (system.op(value) == Op::Latch ? latches : inputs).push_back(value);
  for (const Value latch : latches)
    if (system.constant(system.next(latch)))
      now_[latch] = system.next(latch);
}

Value Terrain::now(Value term) {
  const Value known = now_.lookup(term);
  return known ? known : substitute(system, term, now_);
}

Value Terrain::next(Value term) {
  if (next_.empty())
    for (const Value latch : latches)
      next_[latch] = now(system.next(latch));
  const Value known = next_.lookup(term);
  return known ? known : substitute(system, term, next_);
}

Value Terrain::under(llvm::ArrayRef<std::pair<Value, Value>> move, Value term) {
  return substitute(system, term, ir::ValueMap(move.begin(), move.end()));
}

std::vector<Value> Terrain::equations(llvm::ArrayRef<Value> variables,
                                      llvm::ArrayRef<ir::Scalar> values) {
  std::vector<Value> all;
  for (const auto [variable, value] : llvm::zip_equal(variables, values))
    all.push_back(fold.make(Op::Eq, {variable, system.makeConstant(value)}));
  return all;
}

void Terrain::grant(uint64_t units) {
  granted_ = units;
  until_ = smt.work() + std::min(units, UINT64_MAX / 2);
}

void Terrain::pace() {
  smt.charge(tuning::unitsPerUnrolledValue * (system.size() - charged_));
  charged_ = system.size();
  if (smt.work() >= until_)
    throw Stalled();
}

} // namespace lusv::backend
