#include "modal/solve/proof_log.h"

#include "modal/check/proof.h"

#include <charconv>

namespace lusv::modal {

using ir::Op;

void ProofLog::step(char rule, llvm::ArrayRef<Literal> clause) {
  steps_.push_back(rule);
  steps_.push_back(clause.size());
  llvm::append_range(steps_, clause);
}

void ProofLog::axiom(Axiom which, uint32_t relation, Literal formula) {
  steps_.insert(steps_.end(), {static_cast<uint32_t>(which), relation, formula});
}

Literal ProofLog::define(Definition definition) {
  extra_.push_back(std::move(definition));
  return graph_.literals() + 2 * (extra_.size() - 1);
}

Literal ProofLog::box(uint32_t relation, Literal body) {
  const auto [entry, isNew] = boxes_.try_emplace({relation, body});
  return isNew ? entry->second = define({Op::Box, relation, {body}}) : entry->second;
}

Literal ProofLog::conjunction(llvm::ArrayRef<Literal> operands) {
  return define({Op::And, 0, llvm::SmallVector<Literal, 2>(operands)});
}

class ProofLog::Writer {
public:
  Writer(const ProofLog& log, const ir::System& system)
      : log_(log), graph_(log.graph_), system_(system),
        numbers_(graph_.literals() / 2 + log.extra_.size()) {}

  void line(llvm::StringRef head, llvm::ArrayRef<Literal> literals) {
    for (const Literal literal : literals)
      if (!isDefined(literal))
        define(literal);
    text += head;
    finish(literals);
  }

  std::string text;

private:
  bool isDefined(Literal literal) const { return numbers_[literal / 2] != 0; }

  void write(Literal literal) {
    char digits[16] = " -";
    text.append(
        digits,
        std::to_chars(digits + 1 + (literal & 1), std::end(digits), numbers_[literal / 2]).ptr);
  }

  void finish(llvm::ArrayRef<Literal> literals) {
    for (const Literal literal : literals)
      write(literal);
    text += " 0\n";
  }

  Definition meaning(Literal literal) const {
    if (literal >= graph_.literals())
      return log_.extra_[(literal - graph_.literals()) / 2];
    return {graph_.kind(literal), graph_.index(literal),
            llvm::SmallVector<Literal, 2>(graph_.operands(literal))};
  }

  void define(Literal literal) {
    llvm::SmallVector<Literal> stack{literal};
    while (!stack.empty()) {
      const Literal top = stack.back() & ~1U;
      if (isDefined(top)) {
        stack.pop_back();
        continue;
      }
      const Definition own = meaning(top);
      const size_t height = stack.size();
      llvm::copy_if(own.operands, std::back_inserter(stack),
                    [&](Literal each) { return !isDefined(each); });
      if (stack.size() > height)
        continue;
      numbers_[top / 2] = ++defined_;
      text += 'v';
      write(top);
      if (own.kind == Op::Input) {
        text += " atom " + system_.stream(system_.inputs()[own.index]).name + "\n";
        continue;
      }
      text += own.kind == Op::Box ? " box r" + std::to_string(own.index) : " and";
      finish(own.operands);
    }
  }

  const ProofLog& log_;
  const FormulaGraph& graph_;
  const ir::System& system_;
  std::vector<uint32_t> numbers_; ///< By node; 0 until it is defined.
  uint32_t defined_ = 0;
};

std::string ProofLog::text(const ir::System& system) const {
  Writer writer(*this, system);
  writer.text =
      "p kproof " +
      std::to_string(graph_.logic.axioms.empty() ? proofFormatOfK : proofFormatWithAxioms) + "\n";
  for (llvm::ArrayRef<uint32_t> rest = steps_; !rest.empty();) {
    const std::string rule(1, static_cast<char>(rest[0]));
    const bool isAxiom = graph_.logic.axioms.contains(rule);
    const llvm::ArrayRef<Literal> literals = rest.slice(2, isAxiom ? 1 : rest[1]);
    writer.line(isAxiom ? "a " + rule + " r" + std::to_string(rest[1]) : rule, literals);
    rest = rest.drop_front(2 + literals.size());
  }
  return std::move(writer.text);
}

} // namespace lusv::modal
