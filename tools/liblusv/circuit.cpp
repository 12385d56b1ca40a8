#include "tools/liblusv/circuit.h"

#include "ir/cone.h"
#include "ir/printer.h"
#include "ir/verifier.h"

namespace lusv::detail {

Net Access::net(std::shared_ptr<Circuit> circuit, ir::Value value, bool isUnsigned) {
  const ir::Type type = circuit->system.type(value);
  if (!type.isBasic())
    return failed("a net cannot hold an array, a set, a map, a datatype, or an abstract type that "
                  "is quantified over");
  const std::array kinds{Type::Boolean, Type::Integer, Type::Real,
                         isUnsigned ? Type::Unsigned : Type::Signed, Type::Float};
  Net net;
  net.circuit_ = std::move(circuit);
  net.id_ = value.id;
  net.type_ = {kinds[type.kind], unsigned{type.exponent} + type.width};
  net.error_.clear();
  return net;
}

Net Access::failed(std::string error) {
  Net net;
  net.error_ = std::move(error);
  return net;
}

Result<ir::Value> Access::value(const Net& net, const std::shared_ptr<Circuit>& circuit) {
  if (!net)
    return Error{net.error().empty() ? "this net was moved from" : net.error()};
  if (net.circuit_ != circuit)
    return Error{"this net belongs to another context"};
  return ir::Value{net.id_};
}

std::shared_ptr<const ir::SourceType> sourceType(const ir::System& system, ir::Value value,
                                                 Type type) {
  if (isVariable(system.op(value)) || system.op(value) == ir::Op::Wire)
    return system.stream(value).type;
  return type.kind == Type::Unsigned ? std::make_shared<ir::SourceType>("", true) : nullptr;
}

Place publish(const ir::Location& location) {
  return {location ? location.file->name : "", location.line, location.column};
}

Range rangeOf(const ir::SourceFile& file, llvm::StringRef part) {
  const uint32_t offset = part.data() - file.text.data(), end = offset + part.size();
  const ir::Location first = file.locate(offset, end), last = file.locate(end, end);
  return {first.line, first.column, last.line, last.column};
}

std::string typeName(ir::Type type, const ir::SourceType* source) {
  if (!type.isBasic())
    return type.isSort()             ? "int"
           : type.isData()           ? "datatype"
           : source && source->isSet ? "set"
                                     : "array";
  if (source && !source->enumerators.empty())
    return "enum";
  if (!type.isBitVec() && !type.isFloat())
    return toString(type);
  return (type.isFloat()                 ? "float"
          : source && source->isUnsigned ? "uint"
                                         : "int") +
         std::to_string(type.exponent + type.width);
}

Stream publish(const ir::System& system, ir::Value stream) {
  const ir::Stream& own = system.stream(stream);
  Stream result{own.name,
                pathOf(own.call),
                toString(std::min(own.role, ir::Role::Local)).str(),
                typeName(system.type(stream), own.type.get()),
                {},
                publish(own.location),
                publish(own.definition),
                own.isParameter};
  for (const ir::Call* call = own.call.get(); call; call = call->caller.get())
    result.calls.push_back({call->name, call->callee});
  std::ranges::reverse(result.calls);
  if (result.type == "enum") {
    result.typeName = own.type->name;
    result.enumerators = own.type->enumerators;
  }
  return result;
}

Shown shown(const ir::System& system, ir::Value stream) {
  return {system.stream(stream).name, stream, system.stream(stream).type};
}

std::vector<Shown> interfaceOf(const ir::System& system) {
  std::vector<ir::Value> streams;
  for (const llvm::ArrayRef<ir::Value> named : {system.inputs(), system.latches(), system.wires()})
    llvm::copy_if(named, std::back_inserter(streams),
                  [&](ir::Value value) { return system.stream(value).role <= ir::Role::Output; });
  std::ranges::stable_sort(streams, {}, [&](ir::Value value) {
    const ir::Stream& stream = system.stream(value);
    return std::tuple(stream.role, stream.location.line, stream.location.column);
  });
  std::vector<Shown> columns;
  columns.reserve(streams.size());
  for (const ir::Value stream : streams)
    columns.push_back(shown(system, stream));
  return columns;
}

void addShown(const ir::System& system, std::vector<Shown>& columns, Shown column) {
  const std::string wanted = column.name;
  for (unsigned n = 2;; column.name = wanted + " #" + std::to_string(n++)) {
    const auto same =
        llvm::find_if(columns, [&](const Shown& each) { return each.name == column.name; });
    if (same != columns.end() && same->value == column.value)
      return;
    // A CSV column with an input's name would be replayed as that input.
    const ir::Value stream = system.find(column.name);
    if (same == columns.end() &&
        (!stream || stream == column.value || !isVariable(system.op(stream))))
      break;
  }
  columns.push_back(std::move(column));
}

Status checkRunnable(const ir::System& system, llvm::ArrayRef<ir::Value> roots) {
  ir::Diagnostics diagnostics;
  if (!ir::verify(system, diagnostics))
    return Error{diagnostics.all()[0].message};
  std::vector<ir::Value> all = ir::verdictRoots(system);
  for (const llvm::ArrayRef<ir::Value> more : {roots, system.latches(), system.wires()})
    llvm::append_range(all, more);
  const std::vector<ir::Value> cone = ir::fullCone(system, all);
  if (llvm::any_of(cone, [&](ir::Value each) { return system.op(each) == ir::Op::CanReach; }))
    return Error{"'canreach' has no value on a run; the pass 'lookahead' lowers it"};
  if (llvm::any_of(cone, [&](ir::Value each) { return isModal(system.op(each)); }))
    return Error{"'box' and 'diamond' have no value on a run; 'lusv modal' decides them"};
  return {};
}

} // namespace lusv::detail
