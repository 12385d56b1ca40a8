#include "backend/portfolio/message.h"

#include "ir/cone.h"
#include "ir/scalar_text.h"
#include "ir/translate.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

void Message::put(const std::string& text) {
  put(text.size());
  bytes_ += text;
}

void Message::get(std::string& text) {
  const auto size = take<size_t>();
  text = bytes_.substr(std::exchange(read_, read_ + size), size);
}

void Message::put(const ir::Scalar& scalar) {
  const ir::Type type = scalar.type();
  put(type);
  if (type.isBool())
    put(scalar.asBool());
  else if (type.isFloat())
    put(scalar.bits().getZExtValue());
  else
    put(type.isReal() ? scalar.asReal().get_str() : ir::toString(scalar));
}

void Message::get(ir::Scalar& scalar) {
  const auto type = take<ir::Type>();
  scalar = type.isBool()    ? ir::Scalar::boolean(take<bool>())
           : type.isFloat() ? ir::Scalar::floatFromBits(type, take<uint64_t>())
           : type.isReal()  ? ir::Scalar::real(mpq_class(take<std::string>()))
                            : ir::Scalar::ofInteger(type, mpz_class(take<std::string>()));
}

void Message::put(const ir::FunctionTable& table) {
  put(table.size());
  for (const auto& [arguments, result] : table) {
    put(arguments);
    put(result);
  }
}

void Message::get(ir::FunctionTable& table) {
  for (auto left = take<size_t>(); left > 0; --left)
    get(table[take<std::vector<ir::Scalar>>()]);
}

/// The fields of an outcome, in the one order that both directions use.
template <class AnOutcome>
static auto fields(AnOutcome& o) {
  return std::tie(o.verdict, o.engine, o.trace.inputs, o.trace.initial, o.trace.functions,
                  o.trace.repeats, o.isShortest, o.isProvisional, o.optimum, o.certificate,
                  o.safeSteps, o.proof, o.tree, o.holdsOfNextState, o.core, o.text);
}

void Message::put(const TreeLine& branch) {
  put(branch.depth);
  put(branch.isStep);
  put(branch.truth);
  put(branch.formula);
  put(branch.inputs);
}

void Message::get(TreeLine& branch) {
  branch = {take<uint32_t>(), take<bool>(), take<bool>(), take<std::string>(),
            take<std::vector<ir::Scalar>>()};
}

void Message::put(const Outcome& outcome) {
  std::apply([&](const auto&... field) { (put(field), ...); }, fields(outcome));
}

void Message::get(Outcome& outcome) {
  std::apply([&](auto&... field) { (get(field), ...); }, fields(outcome));
}

void Message::putValues(const ir::System& system, const std::vector<Value>& roots,
                        bool withVariables) {
  const std::vector<Value> cone = ir::stepCone(system, roots);
  put(cone.size());
  for (const Value value : cone) {
    const Op op = system.op(value);
    put(value);
    put(op);
    put(system.parameter(value));
    put(system.operands(value).vec());
    if (op == Op::Const)
      put(*system.constant(value));
    if (withVariables && isVariable(op)) {
      put(system.stream(value).name);
      put(system.stream(value).role);
    }
  }
  put(roots);
}

std::vector<Value> Message::takeValues(ir::System& system, bool withVariables) {
  ir::ValueMap images;
  const auto takeImages = [&] {
    auto values = take<std::vector<Value>>();
    for (Value& value : values)
      value = images.at(value);
    return values;
  };
  for (auto left = take<size_t>(); left > 0; --left) {
    const auto value = take<Value>();
    const auto op = take<Op>();
    const auto parameter = take<ir::Parameter>();
    const std::vector<Value> operands = takeImages();
    Value& image = images[value];
    if (op == Op::Const) {
      image = system.makeConstant(take<ir::Scalar>());
    } else if (isVariable(op) && withVariables) {
      ir::Stream stream{take<std::string>(), take<ir::Role>()};
      image = op == Op::Input ? system.addInput(parameter.type, std::move(stream))
                              : system.addLatch(parameter.type, std::move(stream));
    } else if (isVariable(op)) {
      image = (op == Op::Input ? system.inputs() : system.latches())[parameter.index];
    } else {
      image = op == Op::Wire ? operands[0] : system.make(op, operands, parameter);
    }
  }
  return takeImages();
}

void Message::put(const Job& job) {
  const ir::System& system = job.system;
  put(job.passes);
  put(job.engines);
  put(job.settings);
  put(job.task);
  put(job.proof);
  put(job.switches);
  put(system.name);
  put(system.functions().size());
  for (const ir::Function& function : system.functions()) {
    put(function.name);
    put(function.parameters);
    put(function.result);
  }
  std::vector<Value> roots = ir::verdictRoots(system);
  for (const Value latch : system.latches())
    roots.insert(roots.end(),
                 {latch, system.next(latch), system.init(latch) ? system.init(latch) : latch});
  if (job.settings.objective.stream)
    roots.push_back(job.settings.objective.stream);
  llvm::append_range(roots, system.inputs());
  putValues(system, roots, true);
  put(system.assumptions.size());
  put(system.targets.size());
  for (const ir::Target& target : system.targets) {
    put(target.name);
    put(target.kind);
    put(target.cases.size());
  }
}

void Message::get(Job& job) {
  ir::System& system = job.system;
  get(job.passes);
  get(job.engines);
  get(job.settings);
  get(job.task);
  get(job.proof);
  get(job.switches);
  get(system.name);
  for (auto left = take<size_t>(); left > 0; --left)
    system.addFunction({take<std::string>(), take<std::vector<ir::Type>>(), take<ir::Type>()});
  const std::vector<Value> roots = takeValues(system, true);
  auto next = roots.begin();
  for (auto left = take<size_t>(); left > 0; --left)
    system.assumptions.push_back({*next++});
  system.targets.resize(take<size_t>());
  for (ir::Target& target : system.targets) {
    get(target.name);
    get(target.kind);
    for (auto left = take<size_t>(); left > 0; --left)
      target.cases.push_back(*next++);
  }
  for (size_t i = 0; i < system.latches().size(); ++i, next += 3) {
    system.setNext(next[0], next[1]);
    system.setInit(next[0], next[2] == next[0] ? Value() : next[2]);
  }
  if (job.settings.objective.stream)
    job.settings.objective.stream = *next;
}

Message Message::lemma(const ir::System& system, const ir::Claim& claim) {
  Message message = of(Lemma, claim.k, claim.distinct.has_value());
  std::vector<Value> roots = claim.distinct.value_or(std::vector<Value>());
  roots.push_back(claim.formula);
  message.putValues(system, roots, false);
  return message;
}

ir::Claim Message::takeLemma(ir::System& system) {
  ir::Claim claim{{}, take<unsigned>()};
  const bool comparesStates = take<bool>();
  std::vector<Value> roots = takeValues(system, false);
  claim.formula = roots.back();
  roots.pop_back();
  if (comparesStates)
    claim.distinct = std::move(roots);
  return claim;
}

} // namespace lusv::backend
