#include "backend/smt/z3/query.h"

#include "backend/smt/interruption.h"

namespace lusv::backend {

SatResult query(Smt& smt, Allowance& allowance, llvm::function_ref<z3::check_result()> ask,
                bool isTimed) {
  // Limits set on the context hold for every kind of solver, and spare each a reconfiguration.
  const auto limit = [&](unsigned units, unsigned milliseconds) {
    smt.z3().set("rlimit", std::to_string(units).c_str());
    smt.z3().set("timeout", std::to_string(milliseconds).c_str());
  };
  const uint64_t before = smt.work();
  z3::check_result result = z3::unknown;
  const auto start = std::chrono::steady_clock::now();
  const unsigned most = isTimed ? allowance.units() / tuning::unitsPerMillisecond + 1 : UINT32_MAX;
  limit(allowance.units(), std::min(most, smt.millisecondsLeft()));
  try {
    Interruption::during(smt, [&] { result = ask(); });
  } catch (const z3::exception&) {
    result = z3::unknown;
  }
  limit(0, UINT32_MAX);
  if (isTimed) {
    const uint64_t units = tuning::unitsPerMillisecond *
                           (std::chrono::steady_clock::now() - start) /
                           std::chrono::milliseconds(1);
    smt.charge(units - std::min(units, smt.work() - before));
  }
  if (result != z3::unknown)
    return result == z3::sat ? SatResult::Sat : SatResult::Unsat;
  if (smt.work() - before < allowance.units())
    return smt.isLate() ? SatResult::Paused : SatResult::Unknown;
  allowance.grow();
  return SatResult::Paused;
}

z3::solver restated(const z3::solver& solver, const z3::expr_vector& assumptions) {
  z3::solver fresh(solver.ctx());
  fresh.set("ctrl_c", false);
  fresh.add(solver.assertions());
  fresh.add(assumptions);
  return fresh;
}

bool isRestatedFirst(Theories theories) {
  return theories.binders && !theories.nonlinear && !theories.bitVectors && !theories.floats &&
         !theories.functions && !theories.arrays && !theories.datatypes && !theories.definitions;
}

} // namespace lusv::backend
