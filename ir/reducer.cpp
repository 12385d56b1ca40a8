#include "ir/reducer.h"

#include "ir/binders.h"
#include "ir/builder.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::ir {

Reducer::Reducer(const System& system, Oracle oracle, Decider decider)
    : system_(system), oracle_(std::move(oracle)), decider_(std::move(decider)),
      interpreter_(terms_, oracle_, [this](Value formula) { return decide(formula); }) {
  copyFunctions(system, terms_);
}

Value Reducer::make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter) {
  if (op != Op::Select)
    return Builder(terms_).make(op, operands, parameter);
  return readThrough(terms_, operands[0], operands[1],
                     [this](auto... arguments) { return make(arguments...); });
}

Scalar Reducer::reduce(Value value, llvm::function_ref<Scalar(Value)> known) {
  const auto isCopied = [&](Value part) { return part == value || system_.isOpen(part); };
  llvm::SmallSetVector<Value, 16> found;
  found.insert(value);
  for (size_t done = 0; done < found.size(); ++done)
    if (isCopied(found[done]))
      found.insert_range(system_.operands(found[done]));
  auto parts = found.takeVector();
  llvm::sort(parts);

  ValueMap images;
  for (const Value part : parts) {
    Value image;
    if (isCopied(part)) {
      llvm::SmallVector<Value> operands;
      for (const Value operand : system_.operands(part))
        operands.push_back(images.at(operand));
      image = make(system_.op(part), operands, system_.parameter(part));
    } else if (const Scalar own = known(part); own.isKnown()) {
      image = terms_.makeConstant(own);
    } else {
      image = own.term() ? own.term() : terms_.addInput(own.type(), {"unknown"});
    }
    images[part] = image;
  }
  const Value term = images.at(value);
  const std::optional<Scalar> result = interpreter_.value(term);
  if (result && result->depth() > Scalar::deepest)
    return Scalar::unknown(system_.type(value));
  return result.value_or(Scalar::unknown(system_.type(value), term));
}

std::optional<bool> Reducer::decide(Value formula) {
  const auto [entry, isNew] = decided_.try_emplace(formula);
  if (!isNew || !decider_)
    return entry->second;
  System question;
  copyFunctions(terms_, question);
  ValueMap images;
  for (const Value input : terms_.inputs())
    images[input] = question.addInput(terms_.type(input), {"unknown"});
  question.targets.push_back({"formula", {translate(terms_, formula, question, images)}});
  return entry->second = decider_(std::move(question));
}

} // namespace lusv::ir
