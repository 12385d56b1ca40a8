#include "ir/evaluator.h"

#include "ir/cone.h"
#include "ir/floats.h"
#include "ir/reducer.h"
#include "ir/semantics.h"
#include "ir/tuning.h"

#include <stdexcept>

namespace lusv::ir {

Evaluator::Evaluator(const System& system, llvm::ArrayRef<Value> roots, Oracle oracle,
                     Decider decider)
    : system_(&system), oracle_(std::move(oracle)), decider_(std::move(decider)),
      slots_(system.size()), values_(1) {
  const std::vector<Value> cone = fullCone(system, roots);
  for (const Value value : llvm::concat<const Value>(system.inputs(), system.latches(), cone)) {
    if (slots_[value.id] != 0)
      continue;
    slots_[value.id] = values_.size();
    values_.push_back(value);
  }
  words_.resize(values_.size() + system.latches().size());
  boxes_.resize(words_.size());
  for (const Value input : system.inputs())
    set(input, Scalar::zero(system.type(input)));
  for (const Value latch : system.latches()) {
    const Value init = system.init(latch);
    set(latch, init ? *system.constant(init) : Scalar::zero(system.type(latch)));
  }
  for (const Value value : cone)
    if (!system.isOpen(value))
      compile(value);

  // All latches move at once, so each next value is first put aside, past the values' own slots.
  std::vector<Move> intoLatches;
  for (const Value value : cone) {
    if (system.op(value) != Op::Latch)
      continue;
    const uint32_t aside = values_.size() + system.index(value);
    moves_.push_back({slots_[system.next(value).id], aside});
    intoLatches.push_back({aside, slots_[value.id]});
  }
  llvm::append_range(moves_, intoLatches);
}

Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

void Evaluator::compile(Value value) {
  const Op op = system_->op(value);
  const llvm::ArrayRef<Value> operands = system_->operands(value);
  const uint32_t own = slots_[value.id];
  const auto slot = [&](size_t i) {
    return operands.empty() ? own : slots_[operands[std::min(i, operands.size() - 1)].id];
  };
  if (isModal(op))
    throw std::logic_error("a modal operation has no value on a single run");
  if (op == Op::Const) {
    store(own, *system_->constant(value));
  } else if (op == Op::Wire) {
    slots_[value.id] = slot(0);
  } else if (!isVariable(op)) {
    const Type type = system_->type(operands.empty() ? value : operands.back());
    cost_ +=
        type.isBool() || type.isInt() ? operands.size() / 2 + 1 : tuning::operationsPerBoxedValue;
    program_.push_back({op, own, slot(0), slot(1), slot(2)});
    if (op == Op::And || op == Op::Or)
      for (size_t i = 2; i < operands.size(); ++i)
        program_.push_back({op, own, own, slot(i), 0});
  }
}

inline void Evaluator::copy(uint32_t from, uint32_t to) {
  words_[to] = words_[from];
  if (words_[to] == boxed) [[unlikely]]
    boxes_[to] = boxes_[from];
}

/// Returns false, having changed nothing, where machine words cannot give the exact result.
[[gnu::always_inline]] inline bool Evaluator::evaluateSmall(const Instruction& instruction) {
  const int64_t a = words_[instruction.a];
  const int64_t b = words_[instruction.b];
  if (instruction.op == Op::Ite && a != boxed) {
    copy(a != 0 ? instruction.b : instruction.c, instruction.result);
    return true;
  }
  if (a == boxed || b == boxed)
    return false;
  int64_t result = 0;
  bool overflow = false;
  switch (instruction.op) {
  case Op::Not: result = a ^ 1; break;
  case Op::And: result = a & b; break;
  case Op::Or: result = a | b; break;
  case Op::Xor: result = a ^ b; break;
  case Op::Implies: result = (a ^ 1) | b; break;
  case Op::Eq: result = a == b; break;
  case Op::Lt: result = a < b; break;
  case Op::Le: result = a <= b; break;
  case Op::Neg: result = -a; break;
  case Op::Add: overflow = __builtin_add_overflow(a, b, &result); break;
  case Op::Sub: overflow = __builtin_sub_overflow(a, b, &result); break;
  case Op::Mul: overflow = __builtin_mul_overflow(a, b, &result); break;
  case Op::Div:
    if (b <= 0)
      return false;
    result = a / b - (a % b < 0 ? 1 : 0);
    break;
  case Op::Mod:
    if (b <= 0)
      return false;
    result = a % b + (a % b < 0 ? b : 0);
    break;
  default: return false;
  }
  if (overflow || result == boxed)
    return false;
  words_[instruction.result] = result;
  return true;
}

void Evaluator::evaluateExactly(Value value) {
  arguments_.clear();
  const Op op = system_->op(value);
  bool isPlain = !isBinder(op) && !system_->isRecursiveCall(value);
  for (const Value operand : system_->operands(value))
    isPlain = isPlain && arguments_.emplace_back(load(operand)).isKnown() &&
              arguments_.back().depth() < Scalar::deepest;
  if (!isPlain) {
    if (!reducer_)
      reducer_ = std::make_unique<Reducer>(*system_, oracle_, decider_);
    return set(value, reducer_->reduce(value, [this](Value part) { return load(part); }));
  }
  set(value, op == Op::Apply ? oracle_(system_->index(value), arguments_)
                             : compute(op, arguments_, system_->parameter(value)));
}

void Evaluator::evaluate() {
  for (const Instruction& instruction : program_)
    if (!evaluateSmall(instruction)) [[unlikely]]
      evaluateExactly(values_[instruction.result]);
}

void Evaluator::advance() {
  for (const Move move : moves_)
    copy(move.from, move.to);
  // A long run would otherwise keep every term that it has ever made.
  if (reducer_ && reducer_->size() > tuning::reducerMostTerms &&
      llvm::all_of(system_->latches(), [&](Value latch) { return load(latch).isKnown(); }))
    reducer_.reset();
}

std::optional<int64_t> Evaluator::getSmall(Value value) const {
  const int64_t word = words_[slots_[value.id]];
  return word == boxed ? std::nullopt : std::optional(word);
}

double Evaluator::approximate(Value value) const {
  const uint32_t slot = slots_[value.id];
  if (words_[slot] != boxed)
    return static_cast<double>(words_[slot]);
  const Scalar& box = boxes_[slot];
  switch (box.isKnown() ? box.type().kind : Type::Data) {
  case Type::Real: return box.asReal().get_d();
  case Type::BitVec: return box.bits().signedRoundToDouble();
  case Type::Float: return toRational(box).get_d();
  case Type::Int: return box.asInt().get_d();
  default: return 0;
  }
}

Scalar Evaluator::get(Value value) const {
  Scalar scalar = load(value);
  return scalar.isKnown() ? std::move(scalar) : Scalar::unknown(scalar.type());
}

Scalar Evaluator::load(Value value) const {
  const uint32_t slot = slots_[value.id];
  if (words_[slot] == boxed)
    return boxes_[slot];
  return system_->type(value).isBool() ? Scalar::boolean(words_[slot] != 0)
                                       : Scalar::integer(words_[slot]);
}

void Evaluator::store(uint32_t slot, const Scalar& scalar) {
  if (scalar.type().isBool() && scalar.isKnown())
    words_[slot] = scalar.asBool() ? 1 : 0;
  else if (scalar.type().isInt() && scalar.isKnown() && scalar.asInt().fits_slong_p())
    words_[slot] = scalar.asInt().get_si();
  else
    words_[slot] = boxed;
  if (words_[slot] == boxed)
    boxes_[slot] = scalar;
}

} // namespace lusv::ir
