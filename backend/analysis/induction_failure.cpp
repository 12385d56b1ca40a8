#include "backend/analysis/induction_failure.h"

#include "ir/cone.h"
#include "ir/tuning.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

VerifyRequest inductionFailureRequest(const ir::System& system, const ir::Target& target,
                                      llvm::ArrayRef<ir::Target> proved) {
  VerifyRequest request{system, defaultPassNames(), {"bmc"}, {.depth = 1}};
  ir::System& anywhere = request.system;
  for (const Value latch : system.latches())
    anywhere.setInit(latch, {});
  for (const ir::Target& other : proved)
    anywhere.assumptions.push_back({anywhere.make(Op::Not, anywhere.any(other.cases))});
  const Value held = anywhere.addLatch(ir::Type::boolean(), {"held"}, anywhere.boolean(false));
  anywhere.setNext(held, anywhere.make(Op::Not, anywhere.any(target.cases)));
  anywhere.targets = {{target.name, {anywhere.all({held, anywhere.any(target.cases)})}}};
  return request;
}

std::vector<Value> rememberedStreams(const ir::System& system, const ir::Target& target) {
  std::vector<Value> streams;
  for (const Value value : ir::fullCone(system, target.cases)) {
    const Value stored = system.op(value) == Op::Latch ? system.next(value) : value;
    if (stored != value && system.op(stored) == Op::Wire &&
        system.stream(stored).role != ir::Role::Hidden &&
        streams.size() < tuning::inductionMostStreams)
      streams.push_back(stored);
  }
  return streams;
}

} // namespace lusv::backend
