#include "backend/smt/z3/chains.h"

#include "ir/tuning.h"

#include <llvm/ADT/STLExtras.h>

#include <vector>

namespace lusv::backend {
namespace {

bool isSmall(const z3::expr& term) {
  std::vector<z3::expr> parts{term};
  for (size_t done = 0; done < parts.size() && parts.size() <= tuning::chainMostRewrittenParts;
       ++done)
    for (unsigned i = 0; parts[done].is_app() && i < parts[done].num_args(); ++i)
      parts.push_back(parts[done].arg(i));
  return parts.size() <= tuning::chainMostRewrittenParts;
}

/// What the term is where the condition holds: under `x = 3`, it need not mention x.
z3::expr given(const z3::expr& condition, z3::expr term) {
  if (!condition.is_eq() || !isSmall(term))
    return term;
  const unsigned known = condition.arg(0).is_numeral() ? 0 : 1;
  if (!condition.arg(known).is_numeral())
    return term;
  z3::expr_vector from(term.ctx()), to(term.ctx());
  from.push_back(condition.arg(1 - known));
  to.push_back(condition.arg(known));
  return term.substitute(from, to);
}

/// A chain gives the term of its first row whose condition holds.
struct Link {
  z3::expr condition, term;
};

/// Z3 flattens a chain of Booleans link by link, in quadratic time, so rows are joined in pairs.
z3::expr balanced(std::vector<Link> rows) {
  while (rows.size() > 1) {
    std::vector<Link> joined;
    for (size_t i = 0; i + 1 < rows.size(); i += 2)
      joined.push_back({rows[i].condition || rows[i + 1].condition,
                        z3::ite(rows[i].condition, rows[i].term, rows[i + 1].term)});
    if (rows.size() % 2 == 1)
      joined.push_back(rows.back());
    rows = std::move(joined);
  }
  return rows[0].term;
}

} // namespace

z3::expr intoBranches(z3::expr chain, llvm::function_ref<z3::expr(const z3::expr&)> operation,
                      size_t& work) {
  std::vector<Link> rows;
  for (; chain.is_ite(); ++work) {
    const bool goesLeft = chain.arg(1).is_ite() && !chain.arg(2).is_ite();
    z3::expr condition = chain.arg(0);
    if (goesLeft)
      condition = condition.is_not() ? condition.arg(0) : !condition;
    rows.push_back({condition, given(condition, operation(chain.arg(goesLeft ? 2 : 1)))});
    chain = chain.arg(goesLeft ? 1 : 2);
  }
  z3::expr result = operation(chain);
  if (result.is_bool()) {
    rows.push_back({result.ctx().bool_val(true), result});
    return balanced(std::move(rows));
  }
  for (const Link& row : llvm::reverse(rows))
    result = z3::ite(row.condition, row.term, result);
  return result;
}

} // namespace lusv::backend
