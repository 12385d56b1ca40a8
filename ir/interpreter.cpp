#include "ir/interpreter.h"

#include "ir/arrays.h"
#include "ir/binders.h"
#include "ir/semantics.h"
#include "ir/stack.h"
#include "ir/tuning.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace lusv::ir {
namespace {

/// For how many steps `distance + n * slope` keeps its sign.
std::optional<mpz_class> keepsSign(const mpz_class& distance, const mpz_class& slope) {
  if (slope == 0 || sgn(distance) == sgn(slope))
    return std::nullopt;
  return distance == 0 ? mpz_class(0) : mpz_class((abs(distance) - 1) / abs(slope));
}

/// The values of the type that the term's constants have, at any depth.
std::set<Scalar> valuesWithin(const Graph& terms, Value term, Type type) {
  llvm::SmallSetVector<Value, 16> parts;
  parts.insert(term);
  std::vector<const Scalar*> stack;
  for (size_t done = 0; done < parts.size(); ++done) {
    parts.insert_range(terms.operands(parts[done]));
    if (const Scalar* constant = terms.constant(parts[done]))
      stack.push_back(constant);
  }
  std::set<Scalar> found;
  while (!stack.empty()) {
    const Scalar& value = *stack.back();
    stack.pop_back();
    if (value.type() == type)
      found.insert(value);
    if (value.type().isArray() || value.type().isData())
      llvm::append_range(stack, llvm::make_pointer_range(value.parts()));
  }
  return found;
}

} // namespace

void Interpreter::Point::limit(const std::optional<mpz_class>& steps) {
  if (steps && (!reach || *steps < *reach))
    reach = steps;
}

std::optional<Scalar> Interpreter::value(Value term) {
  workLeft_ = terms_.type(term).isArray() ? tuning::interpretArrayWork : tuning::interpretWork;
  Result result;
  onLargeStack([&] { result = evaluate(term, closed_); });
  closed_ = {};
  return result && result->value.isKnown() ? std::optional(result->value) : std::nullopt;
}

Interpreter::Result Interpreter::evaluate(Value term, Scope& outer) {
  if (const Scalar* constant = terms_.constant(term))
    return Point{*constant};
  Scope& scope = terms_.isOpen(term) ? outer : closed_;
  if (const auto known = scope.known.find(term); known != scope.known.end())
    return known->second;
  Result result;
  if (workLeft_ > 0 && depth_ < tuning::interpretDeepest) {
    --workLeft_;
    ++depth_;
    result = operation(term, scope);
    --depth_;
  }
  if (!result && &scope == &closed_ && terms_.type(term).isBool() &&
      (terms_.op(term) == Op::Apply || terms_.op(term) >= Op::Eq))
    if (const std::optional<bool> truth = decide_(term))
      result = Point{Scalar::boolean(*truth)};
  if (!result && &scope != &closed_ && terms_.type(term).isBool() && isBinder(terms_.op(term)) &&
      workLeft_ > tuning::interpretWorkPerQuestion) {
    workLeft_ -= tuning::interpretWorkPerQuestion;
    const Point closed = close(term, scope);
    if (const std::optional<bool> truth = decide_(closed.value.term()))
      result = Point{Scalar::boolean(*truth), 0, closed.reach};
  }
  return scope.known[term] = result;
}

/// The term as an unknown value, with what is bound here written into it.
Interpreter::Point Interpreter::close(Value term, const Scope& scope) {
  std::vector<Value> arguments;
  std::optional<mpz_class> reach;
  for (const Point& each : llvm::ArrayRef(scope.bound).take_front(terms_.contents(term).loose)) {
    arguments.push_back(each.value.isKnown() ? terms_.makeConstant(each.value) : each.value.term());
    reach = each.slope == 0 ? reach : 0;
  }
  return {Scalar::unknown(terms_.type(term), closeOver(terms_, term, arguments)), 0, reach};
}

Interpreter::Result Interpreter::operation(Value term, Scope& scope) {
  const Op op = terms_.op(term);
  if (op == Op::Input)
    return std::nullopt;
  if (op == Op::Bound)
    return scope.bound[terms_.index(term)];
  if (op == Op::And || op == Op::Or || op == Op::Implies)
    return junction(term, scope);
  if (isBinder(op))
    return binder(term, scope);
  std::vector<Point> operands;
  std::vector<Scalar> values;
  for (const Value operand : terms_.operands(term)) {
    Result own = evaluate(operand, scope);
    if (!own && terms_.op(operand) == Op::Lambda)
      own = close(operand, scope);
    if (!own || (!own->value.isKnown() && op != Op::Select && !terms_.isRecursiveCall(term)))
      return std::nullopt;
    if (op == Op::Ite) {
      Result chosen = evaluate(terms_.operand(term, own->value.asBool() ? 1 : 2), scope);
      if (chosen)
        chosen->limit(own->reach);
      return chosen;
    }
    values.push_back(own->value);
    operands.push_back(std::move(*own));
  }
  if (op == Op::Select && !values[1].isKnown())
    return std::nullopt;
  if (op == Op::Select && !values[0].isKnown()) {
    Scope inner{{operands[1]}};
    Result element = evaluate(terms_.operand(values[0].term(), 1), inner);
    if (element)
      element->limit(operands[0].reach);
    return element;
  }
  std::optional<Scalar> result = op == Op::Apply ? apply(terms_.index(term), values)
                                                 : compute(op, values, terms_.parameter(term));
  return result && result->depth() <= Scalar::deepest
             ? Result(strict(term, std::move(*result), operands))
             : std::nullopt;
}

/// How the value of an operation that needs all its operands goes on.
Interpreter::Point Interpreter::strict(Value term, Scalar value,
                                       llvm::ArrayRef<Point> operands) const {
  Point result{std::move(value)};
  for (const Point& operand : operands)
    result.limit(operand.reach);
  if (llvm::all_of(operands, [](const Point& operand) { return operand.slope == 0; }))
    return result;
  const Point& a = operands.front();
  const Point& b = operands.back();
  const Op op = terms_.op(term);
  if (op == Op::Neg || op == Op::Add || op == Op::Sub)
    result.slope = (op == Op::Neg ? 0 : a.slope) + (op == Op::Add ? 1 : -1) * b.slope;
  else if (op == Op::Mul && (a.slope == 0 || b.slope == 0))
    result.slope = a.slope * b.value.asInt() + b.slope * a.value.asInt();
  else if (isComparison(op))
    result.limit(keepsSign(a.value.asInt() - b.value.asInt(), a.slope - b.slope));
  else if (op != Op::Select)
    result.reach = 0;
  else if (const std::optional<mpz_class> end = endOfRun(a.value, b.value, b.slope > 0))
    result.limit(mpz_class((*end - b.value.asInt()) / b.slope));
  return result;
}

/// One operand can settle it, for as long as that operand keeps its value. Guards are cheap, so
/// the cheap operands come first.
Interpreter::Result Interpreter::junction(Value term, Scope& scope) {
  const Op op = terms_.op(term);
  Point unsettled{Scalar::boolean(op == Op::And)};
  Result settled;
  bool isKnown = true;
  for (const bool isCostly : {false, true}) {
    for (const auto [i, operand] : llvm::enumerate(terms_.operands(term))) {
      const Contents contents = terms_.contents(operand);
      if (isCostly != (contents.binder || contents.application) ||
          (settled && (isCostly || !settled->reach)))
        continue;
      const Result own = evaluate(operand, scope);
      if (!own)
        isKnown = false;
      else if (own->value.asBool() != (op == Op::Or || (op == Op::Implies && i == 1)))
        unsettled.limit(own->reach);
      else if (!settled || !own->reach || own->reach > settled->reach)
        settled = Point{Scalar::boolean(op != Op::And), 0, own->reach};
    }
  }
  return settled ? settled : isKnown ? Result(unsettled) : std::nullopt;
}

Interpreter::Result Interpreter::binder(Value term, const Scope& scope) {
  const Op op = terms_.op(term);
  const Type type = terms_.type(terms_.operand(term, 0));
  std::vector<Point> bound(1);
  std::optional<mpz_class> reach;
  for (const Point& outer : scope.bound) {
    bound.push_back({outer.value});
    reach = outer.slope == 0 ? reach : 0;
  }
  const auto at = [&](Scalar value, int slope) {
    bound[0] = {std::move(value), slope};
    Scope inner{bound};
    Result body = evaluate(terms_.operand(term, 1), inner);
    if (body && body->slope != 0)
      body->reach = 0;
    return body && body->value.isKnown() ? body : std::nullopt;
  };
  const auto settles = [&](const Point& body) {
    return op != Op::Lambda && body.value.asBool() == (op == Op::Exists);
  };

  Entries entries;
  const auto values = allValues(type, tuning::interpretMostValues);
  if (!values && !type.isInt()) {
    for (const Scalar& value : valuesWithin(terms_, term, type))
      if (const Result body = at(value, 0); body && settles(*body))
        return Point{body->value, 0, reach};
    return std::nullopt;
  }
  for (const Scalar& value : values.value_or(std::vector<Scalar>())) {
    const Result body = at(value, 0);
    if (!body || settles(*body))
      return body ? Result({body->value, 0, reach}) : std::nullopt;
    entries.otherwise = entries.at[value] = body->value;
  }
  for (const int direction : values ? std::vector<int>() : std::vector{1, -1}) {
    // A body that still changes this far out would use up all the work.
    if (const Result far = at(Scalar::integer(mpz_class(direction) << 128), direction);
        !far || settles(*far) || far->reach == 0)
      return far && settles(*far) ? Result({far->value, 0, reach}) : std::nullopt;
    for (mpz_class x = std::min(direction, 0);;) {
      const Result body = at(Scalar::integer(x), direction);
      if (!body || settles(*body))
        return body ? Result({body->value, 0, reach}) : std::nullopt;
      const mpz_class last = x + direction * body->reach.value_or(0);
      if (direction < 0 && !body->reach)
        entries.otherwise = body->value;
      else if (op == Op::Lambda)
        entries.at[Scalar::integer(std::min(x, last))] = body->value;
      if (!body->reach)
        break;
      x = last + direction;
    }
  }
  return Point{op == Op::Lambda ? makeArray(terms_.type(term), std::move(entries))
                                : Scalar::boolean(op == Op::Forall),
               0, reach};
}

std::optional<Scalar> Interpreter::apply(uint32_t function, const std::vector<Scalar>& arguments) {
  if (terms_.functions()[function].isUndefined)
    return std::nullopt;
  const Value body = terms_.definition(function);
  if (!llvm::all_of(arguments,
                    [&](const Scalar& each) { return each.isKnown() || (body && each.term()); }))
    return std::nullopt;
  if (!body)
    return oracle_(function, arguments);
  if (const auto known = calls_.find({function, arguments}); known != calls_.end())
    return known->second;
  Scope scope;
  for (const Scalar& argument : arguments)
    scope.bound.push_back({argument});
  const Result result = evaluate(body, scope);
  if (!result || !result->value.isKnown())
    return std::nullopt;
  return calls_[{function, arguments}] = result->value;
}

} // namespace lusv::ir
