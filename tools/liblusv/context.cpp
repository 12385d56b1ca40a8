#include "ir/printer.h"
#include "ir/scalar_text.h"
#include "tools/liblusv/model.h"

namespace lusv {
namespace {

using detail::Access;
using detail::Circuit;

/// The two lists run alike from `Not` to `Eq`, and from `Neg` on.
constexpr ir::Op irOp(Op op) {
  const int offset = op < Op::Neg ? static_cast<int>(ir::Op::Not)
                                  : static_cast<int>(ir::Op::Neg) - static_cast<int>(Op::Neg);
  return static_cast<ir::Op>(static_cast<int>(op) + offset);
}
static_assert(irOp(Op::Eq) == ir::Op::Eq && irOp(Op::ToFloat) == ir::Op::ToFloat);

Result<ir::Type> scalarType(Type type) {
  switch (type.kind) {
  case Type::Boolean: return ir::Type::boolean();
  case Type::Integer: return ir::Type::integer();
  case Type::Real: return ir::Type::real();
  case Type::Signed:
  case Type::Unsigned:
    if (type.bits == 0 || type.bits > ir::Type::maxWidth)
      return Error{"a machine integer has 1 to " + std::to_string(ir::Type::maxWidth) + " bits"};
    return ir::Type::bitVec(type.bits);
  case Type::Float: break;
  }
  for (const ir::Type format : {ir::Type::float16(), ir::Type::float32(), ir::Type::float64()})
    if (type.bits == unsigned{format.exponent} + format.width)
      return format;
  return Error{"a float has 16, 32 or 64 bits"};
}

/// The operation that the generic spelling means on a machine integer.
ir::Op withSignedness(ir::Op op, Type type) {
  const bool isUnsigned = type.kind == Type::Unsigned;
  if (type.kind != Type::Signed && !isUnsigned)
    return op;
  switch (op) {
  case ir::Op::Lt: return isUnsigned ? ir::Op::ULt : ir::Op::SLt;
  case ir::Op::Le: return isUnsigned ? ir::Op::ULe : ir::Op::SLe;
  case ir::Op::Div: return isUnsigned ? ir::Op::UDiv : ir::Op::SDiv;
  case ir::Op::Mod: return isUnsigned ? ir::Op::URem : ir::Op::SRem;
  default: return op;
  }
}

Result<std::vector<ir::Value>> valuesOf(const std::vector<Net>& nets,
                                        const std::shared_ptr<Circuit>& circuit) {
  std::vector<ir::Value> values;
  for (const Net& net : nets) {
    const Result<ir::Value> value = Access::value(net, circuit);
    if (!value)
      return Error{value.error()};
    values.push_back(*value);
  }
  return values;
}

Net addNamed(const std::shared_ptr<Circuit>& circuit, ir::Op op, const std::string& name, Type type,
             ir::Value copied = {}) {
  ir::System& system = circuit->system;
  const Result<ir::Type> scalar = scalarType(type);
  if (!scalar)
    return Access::failed(scalar.error());
  if (name.empty() || system.find(name))
    return Access::failed("the name '" + name + "' is empty or taken");
  ir::Stream stream{name, ir::defaultRole(op)};
  if (type.kind == Type::Unsigned)
    stream.type = std::make_shared<ir::SourceType>("", true);
  circuit->revision += op == ir::Op::Wire ? 0 : 1;
  return Access::net(circuit,
                     op == ir::Op::Input   ? system.addInput(*scalar, stream)
                     : op == ir::Op::Latch ? system.addLatch(*scalar, stream)
                                           : system.addWire(copied, stream),
                     type.kind == Type::Unsigned);
}

Status setEdge(const std::shared_ptr<Circuit>& circuit, const Net& latch, const Net& value,
               bool isInitial) {
  const auto values = valuesOf({latch, value}, circuit);
  if (!values)
    return Error{values.error()};
  ir::System& system = circuit->system;
  const ir::Value from = values->back();
  const ir::Value to = values->front();
  if (system.op(to) != ir::Op::Latch)
    return Error{"only a latch has an initial or a next value"};
  const std::string what = std::string(isInitial ? "the initial" : "the next") +
                           " value of latch '" + system.stream(to).name + "' must be ";
  if (system.type(from) != system.type(to))
    return Error{what + toString(system.type(to)) + ", not " + toString(system.type(from))};
  if (latch.type() != value.type())
    return Error{what + "of its own signedness"};
  if (isInitial && !system.constant(from))
    return Error{what + "a constant"};
  if (isInitial)
    system.setInit(to, from);
  else
    system.setNext(to, from);
  ++circuit->revision;
  return {};
}

Status addAssumption(const std::shared_ptr<Circuit>& circuit, const Net& condition) {
  const Result<ir::Value> value = Access::value(condition, circuit);
  if (!value)
    return Error{value.error()};
  if (condition.type() != Context::boolType())
    return Error{"an assumption must be Boolean"};
  circuit->system.assumptions.push_back({*value});
  ++circuit->revision;
  return {};
}

Result<Context> open(const detail::Model::Origin& origin, const ModelOptions& options) {
  ir::Diagnostics diagnostics;
  Context context;
  try {
    static_cast<ir::Inlined&>(*Access::circuit(context)) =
        detail::Model(origin, detail::byElements(options), diagnostics).forRuns();
  } catch (const detail::Refusal&) {
    std::string text;
    for (const ir::Diagnostic& each : diagnostics.all())
      text += ir::render(each);
    return Error{text};
  }
  Access::circuit(context)->diagnostics = detail::publish(diagnostics);
  return context;
}

} // namespace

Context::Context() : circuit_(std::make_shared<Circuit>()) { circuit_->system.name = "circuit"; }

Result<Context> Context::load(const std::string& path, const ModelOptions& options) {
  return open({path}, options);
}

Result<Context> Context::parse(const std::string& text, const std::string& name,
                               const ModelOptions& options) {
  return open({name, text}, options);
}

Net Context::input(const std::string& name, Type type) {
  return addNamed(circuit_, ir::Op::Input, name, type);
}

Net Context::latch(const std::string& name, Type type) {
  return addNamed(circuit_, ir::Op::Latch, name, type);
}

Net Context::wire(const std::string& name, const Net& value) {
  const Result<ir::Value> copied = Access::value(value, circuit_);
  return copied ? addNamed(circuit_, ir::Op::Wire, name, value.type(), *copied)
                : Access::failed(copied.error());
}

Status Context::setInitial(const Net& latch, const Net& value) {
  return circuit_->failures.watch("setInitial", setEdge(circuit_, latch, value, true));
}

Status Context::setNext(const Net& latch, const Net& value) {
  return circuit_->failures.watch("setNext", setEdge(circuit_, latch, value, false));
}

Net Context::boolean(bool value) {
  return Access::net(circuit_, circuit_->system.boolean(value), false);
}

Net Context::number(const std::string& text, Type type) {
  const Result<ir::Type> scalar = scalarType(type);
  if (!scalar)
    return Access::failed(scalar.error());
  llvm::Expected<ir::Scalar> value = ir::parseScalar(text, *scalar, type.kind != Type::Unsigned);
  if (!value)
    return Access::failed(llvm::toString(value.takeError()));
  return Access::net(circuit_, circuit_->system.makeConstant(*value), type.kind == Type::Unsigned);
}

Net Context::make(Op op, const std::vector<Net>& operands, Type result, unsigned index) {
  const auto values = valuesOf(operands, circuit_);
  const Result<ir::Type> stated = scalarType(result);
  if (!values || !stated)
    return Access::failed(values ? stated.error() : values.error());
  if (op < Op::Not || op > Op::ToFloat)
    return Access::failed("there is no such operation");
  const Type given =
      operands.empty() ? Type() : operands[op == Op::Ite ? operands.size() - 1 : 0].type();
  const ir::Op own = withSignedness(irOp(op), given);
  ir::System& system = circuit_->system;
  if (llvm::Error error = system.typeOf(own, *values, {*stated, index}).takeError())
    return Access::failed(llvm::toString(std::move(error)));
  const bool mayMix = op == Op::Concat || (op >= Op::Shl && op <= Op::AShr);
  if (!mayMix && operands.size() >= 2 && operands.end()[-2].type() != operands.back().type())
    return Access::failed("'" + info(own).name.str() + "' cannot mix signed and unsigned operands");
  std::vector<ir::Value> arguments = *values;
  if (op == Op::ToFloat && given.kind == Type::Unsigned) {
    if (given.bits == ir::Type::maxWidth)
      return Access::failed("this unsigned integer is too wide to convert to a float");
    arguments[0] = system.make(ir::Op::ZExt, arguments, {ir::Type::bitVec(given.bits + 1)});
  }
  return Access::net(circuit_, system.make(own, arguments, {*stated, index}),
                     (info(own).statesType ? result : given).kind == Type::Unsigned);
}

Net Context::apply(const std::string& function, const std::vector<Net>& arguments, Type result) {
  const auto values = valuesOf(arguments, circuit_);
  const Result<ir::Type> stated = scalarType(result);
  if (!values || !stated)
    return Access::failed(values ? stated.error() : values.error());
  ir::System& system = circuit_->system;
  std::optional<uint32_t> number = system.findFunction(function);
  if (!number) {
    ir::Function declared{function, {}, *stated};
    for (const ir::Value value : *values)
      declared.parameters.push_back(system.type(value));
    number = system.addFunction(std::move(declared));
    ++circuit_->revision;
  }
  llvm::Expected<ir::Type> type = system.typeOf(ir::Op::Apply, *values, {.index = *number});
  if (!type)
    return Access::failed(llvm::toString(type.takeError()));
  if (*type != *stated)
    return Access::failed("function '" + function + "' gives " + ir::toString(*type));
  return Access::net(circuit_, system.make(ir::Op::Apply, *values, {.index = *number}),
                     result.kind == Type::Unsigned);
}

Status Context::assume(const Net& condition) {
  return circuit_->failures.watch("assume", addAssumption(circuit_, condition));
}

Net Context::find(const std::string& name) const {
  const ir::System& system = circuit_->system;
  const std::vector<ir::Value> found = detail::streamsNamed(system, name);
  if (found.empty())
    return Access::failed("no stream is named '" + name + "'");
  if (found.size() > 1)
    return Access::failed("'" + name + "' names several streams, such as '" +
                          system.stream(found[0]).name + "'");
  const auto& type = system.stream(found[0]).type;
  return Access::net(circuit_, found[0], type && type->isUnsigned);
}

std::vector<Goal> Context::goals() const {
  std::vector<Goal> goals;
  for (const ir::Target& target : circuit_->system.targets)
    goals.push_back({target.name, Access::net(circuit_, circuit_->system.any(target.cases), false),
                     target.kind == ir::Target::Kind::Property});
  return goals;
}

const std::vector<Diagnostic>& Context::diagnostics() const { return circuit_->diagnostics; }

std::string Context::toString() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  ir::printHeader(out);
  ir::print(circuit_->system, out);
  return text;
}

} // namespace lusv
