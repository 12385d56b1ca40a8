// The proof checker's clauses, and the one question it asks of them: does unit propagation refute
// the negation of this clause?
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <unordered_map>
#include <vector>

namespace lusv::modal {

/// Twice the variable, plus 1 if negated.
using ProofLiteral = uint32_t;

class ClauseSet {
public:
  ProofLiteral addVariable();
  void add(llvm::ArrayRef<ProofLiteral> literals, bool isLemma);
  /// Forgets one lemma with these literals, if there is one. What it has implied for good stays.
  void remove(llvm::ArrayRef<ProofLiteral> literals);
  bool implies(llvm::ArrayRef<ProofLiteral> literals);

private:
  struct Watch {
    uint32_t clause;
    ProofLiteral blocker;
  };
  bool assign(ProofLiteral literal);
  bool propagate(size_t from);
  bool visit(ProofLiteral falsified);

  std::vector<uint32_t> arena_; ///< Each clause's size, or 0 once removed, and its literals.
  std::vector<std::vector<Watch>> watches_;
  std::vector<uint8_t> isTrue_;
  std::vector<ProofLiteral> trail_;
  std::unordered_multimap<uint64_t, uint32_t> lemmas_;
};

} // namespace lusv::modal
