#include "backend/analysis/validity_core.h"

#include "ir/cone.h"

#include <map>

namespace lusv::backend {

using ir::Op;
using ir::Value;

namespace {

/// Any value that the stream's type has.
Value freeValue(ir::System& system, Value stream) {
  const ir::Type type = system.type(stream);
  const auto source = system.stream(stream).type;
  const Value any = system.addInput(type, {"free"});
  if (!source || source->enumerators.empty() || type.isArray())
    return any;
  const auto number = [&](size_t n) { return system.makeConstant(ir::Scalar::ofInteger(type, n)); };
  const Op atMost = type.isInt() ? Op::Le : Op::SLe;
  const Value fits =
      system.all({system.make(atMost, {number(0), any}),
                  system.make(atMost, {any, number(source->enumerators.size() - 1)})});
  return system.make(Op::Ite, {fits, any, number(0)});
}

} // namespace

CoreQuery coreQuery(const ir::System& whole, const ir::Target& target, DetachedProof proof,
                    llvm::function_ref<bool(const ModelPart&)> mayGo, bool isByStream) {
  ir::System system = whole;
  system.targets = {target};
  std::vector<ModelPart> parts;
  std::map<std::tuple<bool, const ir::SourceFile*, uint32_t, uint32_t, Value>,
           std::pair<Value, size_t>>
      switches;
  const auto isOn = [&](const ModelPart& part) {
    auto& [own, position] =
        switches[{part.isEquation, part.at.file.get(), part.at.line, part.at.column,
                  isByStream && part.isEquation ? part.streams[0] : Value()}];
    if (!own) {
      own = system.addLatch(ir::Type::boolean(), {"on"});
      system.setNext(own, own);
      position = parts.size();
      parts.push_back({part.isEquation, part.at});
    }
    llvm::append_range(parts[position].streams, part.streams);
    return own;
  };

  const std::vector<Value> cone = ir::fullCone(system, ir::verdictRoots(system));
  std::vector<Value> images(system.size());
  for (const Value value : cone) {
    std::vector<Value> operands;
    for (const Value operand : system.operands(value))
      operands.push_back(images[operand.id]);
    Value& image = images[value.id];
    if (system.op(value) != Op::Wire) {
      image = operands.empty() ? value
                               : system.make(system.op(value), operands, system.parameter(value));
      continue;
    }
    const ir::Stream& stream = system.stream(value);
    const ir::Location& at = stream.definition ? stream.definition : stream.location;
    image = operands[0];
    if (const ModelPart part{true, at, {value}};
        at && stream.role != ir::Role::Hidden && !stream.isParameter && mayGo(part))
      image = system.make(Op::Ite, {isOn(part), image, freeValue(system, value)});
  }
  for (const Value value : cone)
    if (system.op(value) == Op::Latch)
      system.setNext(value, images[system.next(value).id]);
  for (ir::Assumption& each : system.assumptions) {
    each.condition = images[each.condition.id];
    if (const ModelPart part{false, each.location}; mayGo(part))
      each.condition = system.make(Op::Implies, {isOn(part), each.condition});
  }
  for (Value& each : system.targets[0].cases)
    each = images[each.id];
  const uint32_t count = parts.size();
  return {{std::move(system), std::move(proof), count, /*minimises=*/true}, std::move(parts)};
}

} // namespace lusv::backend
