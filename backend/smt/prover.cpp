#include "backend/smt/prover.h"

#include "backend/smt/z3/encoder.h"
#include "backend/smt/z3/query.h"

namespace lusv::backend {

struct Prover::Impl {
  Smt& smt;
  Encoder encode;
  z3::solver solver;
  std::vector<z3::expr> ranges; ///< Of all the variables so far, since a pop forgets them.
};

Prover::Prover(Smt& smt, const ir::System& formulas, Theories theories)
    : impl_(std::make_unique<Impl>(
          Impl{smt, Encoder(smt.z3(), formulas, theories), makeSolver(smt.z3(), theories)})) {}

Prover::~Prover() = default;

void Prover::push() { impl_->solver.push(); }
void Prover::pop() { impl_->solver.pop(); }
void Prover::add(ir::Value formula) { impl_->solver.add(impl_->encode(formula)); }

SatResult Prover::decide() {
  llvm::append_range(impl_->ranges, impl_->encode.takeRanges());
  for (const z3::expr& range : impl_->ranges)
    impl_->solver.add(range);
  Allowance unlimited(UINT32_MAX);
  return query(impl_->smt, unlimited, [&] { return impl_->solver.check(); });
}

} // namespace lusv::backend
