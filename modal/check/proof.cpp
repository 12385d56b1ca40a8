#include "modal/check/proof.h"

#include "modal/check/clauses.h"
#include "modal/check/lines.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace lusv::modal {
namespace {

using ir::Op;
using Literals = std::vector<ProofLiteral>;

/// Each variable stands for one formula, and equal formulas get the same variable.
class ProofChecker {
public:
  ProofChecker(const ir::SourceRef& proof, ir::Diagnostics& diagnostics)
      : source_(proof), lines_(proof, diagnostics), diagnostics_(diagnostics) {}

  ProofStatus run(const ir::Formula& formula, Logic logic) {
    while (lines_.next() && !(lines_.word() == "p" && lines_.word() == "kproof")) {
    }
    const llvm::StringRef format = lines_.word();
    const bool hasAxioms = format == std::to_string(proofFormatWithAxioms);
    if (!hasAxioms && format != std::to_string(proofFormatOfK))
      lines_.fail("this lusv reads proofs of formats 1 and 2");
    const ProofLiteral root = translate(formula);
    while (lines_.next()) {
      const llvm::StringRef rule = lines_.word();
      const ir::Location at = lines_.here();
      const llvm::StringRef first = lines_.word();
      if (hasAxioms && rule == "a" && first.size() == 1 && logics.back().axioms.contains(first)) {
        if (!logic.has(static_cast<Axiom>(first[0]))) {
          diagnostics_.error(lines_.here(), "axiom " + first + " does not hold in " + logic.name);
          return ProofStatus::Rejected;
        }
        axiom(static_cast<Axiom>(first[0]));
      }
      if (rule.size() != 1 || !llvm::StringRef("vlmde").contains(rule[0]) || first.empty() ||
          !llvm::isDigit(first.back()))
        continue;
      if (rule == "v") {
        define(first);
      } else if (const char* fault = step(rule[0], literals(first), root)) {
        diagnostics_.error(at, fault);
        return ProofStatus::Rejected;
      } else if (rule == "e") {
        return ProofStatus::Accepted;
      }
    }
    diagnostics_.error({source_, lines_.line()}, "the proof stops before its last step");
    return ProofStatus::Rejected;
  }

private:
  struct Box {
    uint32_t relation;
    ProofLiteral body;
  };

  ProofLiteral atom(llvm::StringRef name) {
    const auto [entry, isNew] = atoms_.try_emplace(name);
    return isNew ? entry->second = clauses_.addVariable() : entry->second;
  }

  ProofLiteral box(uint32_t relation, ProofLiteral body) {
    const auto [entry, isNew] = boxVariables_.try_emplace({relation, body});
    if (isNew)
      boxes_[entry->second = clauses_.addVariable()] = {relation, body};
    return entry->second;
  }

  ProofLiteral conjunction(Literals parts) {
    llvm::sort(parts);
    parts.erase(llvm::unique(parts), parts.end());
    const auto [entry, isNew] = conjunctions_.try_emplace(parts);
    if (!isNew)
      return entry->second;
    const ProofLiteral whole = entry->second = clauses_.addVariable();
    for (ProofLiteral& part : parts) {
      clauses_.add({whole ^ 1, part}, false);
      part ^= 1;
    }
    parts.push_back(whole);
    clauses_.add(parts, false);
    return whole;
  }

  ProofLiteral translate(const ir::Formula& formula) {
    const ir::System& system = formula.system;
    Literals images;
    for (uint32_t id = 0; id < system.size(); ++id) {
      const Op op = system.op({id});
      Literals parts;
      for (const ir::Value operand : system.operands({id}))
        parts.push_back(images[operand.id] ^
                        (op == Op::Or || op == Op::Diamond || op == Op::Not ? 1 : 0));
      const auto implication = [&](int from, int to) {
        return conjunction({parts[from], parts[to] ^ 1}) ^ 1;
      };
      switch (op) {
      case Op::Input: images.push_back(atom(system.stream({id}).name)); break;
      case Op::Const:
        images.push_back(conjunction({}) ^ (system.constant({id})->asBool() ? 0 : 1));
        break;
      case Op::Not: images.push_back(parts[0]); break;
      case Op::And: images.push_back(conjunction(parts)); break;
      case Op::Or: images.push_back(conjunction(parts) ^ 1); break;
      case Op::Implies: images.push_back(implication(0, 1)); break;
      case Op::Eq: images.push_back(conjunction({implication(0, 1), implication(1, 0)})); break;
      case Op::Box: images.push_back(box(system.index({id}), parts[0])); break;
      case Op::Diamond: images.push_back(box(system.index({id}), parts[0]) ^ 1); break;
      default:
        throw std::logic_error("'" + info(op).name.str() + "' is not an operation of modal logic");
      }
    }
    return images[formula.root().id];
  }

  /// Reads up to the 0 that ends the line.
  Literals literals(llvm::StringRef word) {
    Literals result;
    for (; word != "0"; word = lines_.word()) {
      const auto number = lines_.number<int32_t>(word, "a literal, or the final 0,");
      const auto found = defined_.find(std::abs(number));
      if (found == defined_.end())
        lines_.fail("this variable has not been defined");
      result.push_back(found->second ^ (number < 0 ? 1 : 0));
    }
    if (!lines_.word().empty())
      lines_.fail("the step has ended with its 0");
    return result;
  }

  Box relationAndBody() {
    const auto relation = lines_.number<uint32_t>(lines_.word(), "a relation, such as r1,", "r");
    const Literals body = literals(lines_.word());
    if (body.size() != 1)
      lines_.fail("a box has one operand");
    return {relation, body[0]};
  }

  void axiom(Axiom which) {
    const Box read = relationAndBody();
    const auto all = [&](ProofLiteral body) { return box(read.relation, body); };
    const auto some = [&](ProofLiteral body) { return all(body ^ 1) ^ 1; };
    const auto implies = [&](ProofLiteral from, ProofLiteral to) {
      clauses_.add({from ^ 1, to}, false);
    };
    const ProofLiteral f = read.body;
    switch (which) {
    case Axiom::Serial: return implies(all(f), some(f));
    case Axiom::Reflexive: return implies(all(f), f);
    case Axiom::Symmetric: return implies(f, all(some(f)));
    case Axiom::Transitive: return implies(all(f), all(all(f)));
    case Axiom::Euclidean: return implies(some(f), all(some(f)));
    }
  }

  void define(llvm::StringRef word) {
    const auto number = lines_.number<int32_t>(word, "a variable");
    if (number <= 0 || defined_.contains(number))
      lines_.fail("a definition needs a new, positive variable");
    const llvm::StringRef kind = lines_.word();
    ProofLiteral meaning = 0;
    if (kind == "and") {
      meaning = conjunction(literals(lines_.word()));
    } else if (kind == "box") {
      const Box read = relationAndBody();
      meaning = box(read.relation, read.body);
    } else if (const llvm::StringRef name = kind == "atom" ? lines_.word() : ""; !name.empty()) {
      meaning = atom(name);
    } else {
      lines_.fail("expected 'atom' and a name, 'and' or 'box' here");
    }
    defined_[number] = meaning;
  }

  /// Gives what is wrong with the step, if anything is.
  const char* step(char rule, const Literals& clause, ProofLiteral root) {
    if (rule == 'd') {
      clauses_.remove(clause);
      return nullptr;
    }
    if (rule == 'e')
      return clauses_.implies(root ^ 1)
                 ? nullptr
                 : "the lemmas do not refute this formula by unit propagation";
    Literals premise = clause;
    if (rule == 'm') {
      // From c | ~b1 | ... | ~bk, infer [r]c | ~[r]b1 | ... | ~[r]bk.
      if (clause.empty())
        return "a modal step needs a box";
      for (const auto [i, literal] : llvm::enumerate(clause)) {
        const auto found = boxes_.find(i == 0 ? literal : literal ^ 1);
        if (found == boxes_.end())
          return "a modal step is one box, and then negated boxes";
        if (found->second.relation != boxes_.at(clause[0]).relation)
          return "the boxes of a modal step must have one relation";
        premise[i] = found->second.body ^ (i == 0 ? 0 : 1);
      }
    }
    if (!clauses_.implies(premise))
      return rule == 'm' ? "this modal step's premise does not follow by unit propagation"
                         : "this lemma does not follow by unit propagation";
    clauses_.add(clause, true);
    return nullptr;
  }

  ir::SourceRef source_;
  Lines lines_;
  ir::Diagnostics& diagnostics_;
  ClauseSet clauses_;
  llvm::StringMap<ProofLiteral> atoms_;
  llvm::DenseMap<std::pair<uint64_t, ProofLiteral>, ProofLiteral> boxVariables_;
  llvm::DenseMap<ProofLiteral, Box> boxes_;
  std::map<Literals, ProofLiteral> conjunctions_;
  llvm::DenseMap<int64_t, ProofLiteral> defined_; ///< By the proof's own numbers.
};

} // namespace

ProofStatus checkProof(const ir::Formula& formula, const ir::SourceRef& proof, Logic logic,
                       ir::Diagnostics& diagnostics) try {
  return ProofChecker(proof, diagnostics).run(formula, logic);
} catch (const Malformed&) {
  return ProofStatus::Malformed;
}

} // namespace lusv::modal
