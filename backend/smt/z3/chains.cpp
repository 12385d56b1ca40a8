#include "backend/smt/z3/chains.h"

#include "ir/tuning.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>
#include <optional>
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

using Cases = std::map<int64_t, z3::expr>;

z3::expr bisected(const z3::expr& subject, const Cases& cases, int64_t low, int64_t high) {
  if (low == high)
    return cases.at(low);
  const int64_t middle = std::midpoint(low, high);
  return z3::ite(subject <= subject.ctx().int_val(middle), bisected(subject, cases, low, middle),
                 bisected(subject, cases, middle + 1, high));
}

/// Where the last rows are `x = c`, once for each integer c of a range, they and the default become
/// a search by halves. Z3 would rule the default out one integer at a time.
void bisectRange(std::vector<Link>& rows, z3::expr& otherwise) {
  Cases cases;
  std::optional<z3::expr> subject;
  for (const Link& row : llvm::reverse(rows)) {
    if (!row.condition.is_eq() || !row.condition.arg(0).is_int())
      break;
    const unsigned known = row.condition.arg(0).is_numeral() ? 0 : 1;
    const z3::expr other = row.condition.arg(1 - known);
    int number = 0;
    if (!row.condition.arg(known).is_numeral_i(number) || !z3::eq(other, subject.value_or(other)) ||
        !cases.emplace(number, row.term).second)
      break;
    subject = other;
  }
  if (!subject)
    return;
  const int64_t low = cases.begin()->first, high = cases.rbegin()->first;
  if (high - low + 1 != std::ssize(cases))
    return;
  z3::context& context = otherwise.ctx();
  otherwise = z3::ite(context.int_val(low) <= *subject && *subject <= context.int_val(high),
                      bisected(*subject, cases, low, high), otherwise);
  rows.erase(rows.end() - std::ssize(cases), rows.end());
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
    bisectRange(rows, result);
    rows.push_back({result.ctx().bool_val(true), result});
    return balanced(std::move(rows));
  }
  for (const Link& row : llvm::reverse(rows))
    result = z3::ite(row.condition, row.term, result);
  return result;
}

} // namespace lusv::backend
