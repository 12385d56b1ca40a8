#include "backend/verdict/subject.h"

#include "passes/module/abstract.h"
#include "passes/module/inline.h"

namespace lusv::backend {

bool Root::isAsCalled() const {
  return module && (asCallee || !passes::readsDifferentlyAsCallee(*module, node()));
}

std::optional<ir::Inlined> Root::inlineAt(const Precision& precision, ir::Diagnostics& diagnostics,
                                          const ir::Cancellation& cancellation) const {
  const ir::Module own = passes::abstract(*module, index, [&](const ir::ModuleNode& callee) {
    return passes::hasUsableContract(callee) && !precision.concrete.contains(callee.id) &&
           precision.abstracts >= (callee.isOpaque ? Precision::Opaque : Precision::All);
  });
  return passes::inlineCalls(
      own, own.find(node().id), diagnostics,
      {.asCallee = asCallee, .cancellation = cancellation, .trusted = precision.trusted});
}

ir::Inlined* Subject::at(const Precision& wanted, const ir::Cancellation& cancellation) {
  const auto [entry, isNew] = others_.try_emplace(wanted);
  try {
    if (ir::Diagnostics unused; isNew)
      entry->second = root.inlineAt(wanted, unused, cancellation);
  } catch (const ir::Cancelled&) {
    return nullptr;
  }
  return entry->second ? &*entry->second : nullptr;
}

std::optional<ir::Target> counterpart(const ir::Target& target, ir::System& other) {
  const std::vector<ir::Id> wanted = identity(target.call, target.id);
  const auto isSame = [&](const auto& each) {
    return each.id != ir::noId && each.id == target.id && identity(each.call, each.id) == wanted;
  };
  if (const auto same = llvm::find_if(other.targets, isSame); same != other.targets.end())
    return *same;
  for (const ir::Value stream :
       llvm::concat<const ir::Value>(other.inputs(), other.latches(), other.wires())) {
    if (!isSame(other.stream(stream)))
      continue;
    ir::Target result = target;
    result.call = other.stream(stream).call;
    result.cases = {other.is(stream, target.kind == ir::Target::Kind::Reach)};
    return result;
  }
  return std::nullopt;
}

} // namespace lusv::backend
