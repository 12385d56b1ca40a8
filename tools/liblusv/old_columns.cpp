#include "tools/liblusv/old_columns.h"

#include "ir/cone.h"
#include "ir/scalar_text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Regex.h>

namespace lusv::detail {

using ir::Op;
using ir::Value;

void OldColumns::add(llvm::StringRef heading, llvm::function_ref<ir::Scalar(ir::Type)> read) {
  static const llvm::Regex form(R"(^(.*out of bounds@[0-9]+:[0-9]+)/[0-9]+(.*)\((.+)\)$)");
  llvm::SmallVector<llvm::StringRef> parts;
  const Value wire =
      form.match(heading, &parts) ? system_.find((parts[1] + parts[2]).str()) : Value();
  if (!wire)
    return;
  // An enum's value is clamped, so the read can lie below the wire. It comes after its operands.
  const std::vector<Value> cone = ir::stepCone(system_, wire);
  const auto apply =
      llvm::find_if(llvm::reverse(cone), [&](Value each) { return system_.op(each) == Op::Apply; });
  if (apply == cone.rend() || system_.operands(*apply).size() != 2)
    return;
  if (auto index = llvm::expectedToOptional(ir::parseScalar(
          parts[3], system_.type(system_.operand(*apply, 1)), parts[3].contains('-'))))
    entries_.push_back({*apply, std::move(*index), read(system_.type(*apply))});
}

std::vector<Value> OldColumns::rests() const {
  llvm::SetVector<Value> found;
  for (const Entry& entry : entries_)
    found.insert(system_.operand(entry.read, 0));
  for (size_t done = 0; done < found.size(); ++done) {
    const Value value = found[done];
    if (system_.op(value) == Op::Latch)
      found.insert(system_.next(value));
    else if (system_.op(value) == Op::Wire || system_.op(value) == Op::Ite)
      found.insert_range(system_.operands(value).take_back(2));
  }
  return {found.begin(), found.end()};
}

std::optional<ir::Scalar> OldColumns::find(uint32_t function, llvm::ArrayRef<ir::Scalar> arguments,
                                           const ir::Evaluator& evaluator) const {
  std::optional<ir::Scalar> result;
  for (const Entry& entry : entries_)
    if (system_.index(entry.read) == function && entry.index == arguments[1] &&
        (!result || evaluator.get(system_.operand(entry.read, 0)) == arguments[0]))
      result = entry.result;
  return result;
}

} // namespace lusv::detail
