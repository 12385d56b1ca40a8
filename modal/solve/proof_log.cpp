#include "modal/solve/proof_log.h"

#include "modal/check/proof.h"

#include <charconv>

namespace lusv::modal {

ProofLog::ProofLog(const FormulaGraph& graph, const ir::System& system)
    : graph_(graph), system_(system), numbers_(graph.literals() / 2),
      text_("p kproof " + std::to_string(proofFormatOfK) + "\n") {}

void ProofLog::write(Literal literal) {
  char text[16] = " -";
  text_.append(text,
               std::to_chars(text + 1 + (literal & 1), std::end(text), numbers_[literal / 2]).ptr);
}

void ProofLog::define(Literal literal) {
  const auto isDefined = [&](Literal each) { return numbers_[each / 2] != 0; };
  llvm::SmallVector<Literal> stack{literal};
  while (!stack.empty()) {
    const Literal top = stack.back() & ~1U;
    const size_t height = stack.size();
    if (!isDefined(top))
      llvm::copy_if(graph_.operands(top), std::back_inserter(stack), std::not_fn(isDefined));
    if (stack.size() > height)
      continue;
    stack.pop_back();
    if (isDefined(top))
      continue;
    numbers_[top / 2] = ++defined_;
    text_ += 'v';
    write(top);
    if (graph_.kind(top) == ir::Op::Input) {
      text_ += " atom " + system_.stream(system_.inputs()[graph_.index(top)]).name + "\n";
      continue;
    }
    text_ +=
        graph_.kind(top) == ir::Op::And ? " and" : " box r" + std::to_string(graph_.index(top));
    for (const Literal operand : graph_.operands(top))
      write(operand);
    text_ += " 0\n";
  }
}

void ProofLog::step(char rule, llvm::ArrayRef<Literal> clause) {
  for (const Literal literal : clause)
    if (numbers_[literal / 2] == 0)
      define(literal);
  text_ += rule;
  for (const Literal literal : clause)
    write(literal);
  text_ += " 0\n";
}

} // namespace lusv::modal
