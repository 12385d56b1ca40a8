// Property-directed reachability, by Z3's Spacer with global guidance (Krishnan, Chen, Shoham and
// Gurfinkel, 2020), on three Horn clauses: Init -> Inv, Inv and Trans -> Inv', Inv and Bad ->
// Error.
#include "backend/engines/per_target.h"
#include "backend/engines/slice.h"
#include "backend/smt/query.h"

namespace lusv::backend {
namespace {

class SpacerSearch : public InvariantSearch {
public:
  SpacerSearch(EvidenceStore& store, uint32_t target, Allowance allowance)
      : store_(store), allowance_(allowance), slice_(store, target), spacer_(store.smt.z3()),
        inv_(store.smt.z3()),
        error_(store.smt.z3().function("Error", 0, nullptr, store.smt.z3().bool_sort())) {
    load();
  }

  void load() {
    z3::context& context = store_.smt.z3();
    configure(context);
    z3::sort_vector sorts(context);
    z3::expr_vector after(context);
    z3::expr_vector step(context);
    z3::expr_vector variables(context);
    for (unsigned i = 0; i < slice_.state.size(); ++i) {
      sorts.push_back(slice_.state[i].get_sort());
      after.push_back(freshConstant(sorts.back()));
      step.push_back(after.back() == slice_.next[i]);
    }
    for (const z3::expr_vector* group : {&slice_.state, &slice_.inputs, &after})
      for (const z3::expr& variable : *group)
        variables.push_back(variable);
    inv_ = context.function("Inv", sorts, context.bool_sort());
    spacer_.register_relation(inv_);
    spacer_.register_relation(error_);
    const auto rule = [&](const char* name, const z3::expr& body, const z3::expr& head) {
      z3::expr clause = z3::implies(body, head);
      if (!variables.empty())
        clause = z3::forall(variables, clause);
      spacer_.add_rule(clause, context.str_symbol(name));
    };
    const z3::expr here = inv_(slice_.state) && slice_.allowed;
    rule("init", slice_.init, inv_(slice_.state));
    rule("step", here && z3::mk_and(step), inv_(after));
    rule("bad", here && slice_.bad, error_());
  }

  SearchStatus advance() override {
    if (slice_.theories.floats)
      return GaveUp;
    // On bit-vectors, Spacer works back from the target one value at a time, and may not stop.
    const bool crawls = slice_.theories.bitVectors && !slice_.theories.asIntegers;
    if (crawls && std::exchange(isFresh_, false))
      return Crawling;
    // Only the query for a term heeds `rlimit`; the one for a list of relations does not.
    z3::expr goal = error_();
    switch (query(store_.smt, allowance_, [&] { return spacer_.query(goal); })) {
    case SatResult::Sat: return Reachable;
    case SatResult::Unsat: return Proved;
    case SatResult::Paused:
      // Stopped before its first query, Spacer keeps half-rewritten rules, and then goes wrong.
      if (!hasQueried()) {
        spacer_ = z3::fixedpoint(store_.smt.z3());
        load();
      }
      return crawls ? Crawling : Going;
    case SatResult::Unknown: break;
    }
    return GaveUp;
  }

  /// The answer is a conjunction of definitions, of which one is `forall x. Inv(x) = body`.
  ir::Value invariant() override {
    const z3::expr answer = spacer_.get_answer();
    for (unsigned i = 0; i < (answer.is_and() ? answer.num_args() : 1); ++i) {
      z3::expr definition = answer.is_and() ? answer.arg(i) : answer;
      if (definition.is_quantifier())
        definition = definition.body();
      const z3::expr head =
          definition.is_eq() || definition.is_not() ? definition.arg(0) : definition;
      if (!head.is_app() || !z3::eq(head.decl(), inv_))
        continue;
      // Where the bad rule alone is contradictory, Z3 drops Inv, and calls it false or defines it
      // with quantifiers.
      if (!definition.is_eq() || definition.arg(1).is_false() ||
          llvm::StringRef(definition.to_string()).contains("(exists "))
        break;
      Decoder decoder(store_.system());
      for (const auto [position, latch] : llvm::enumerate(slice_.latches))
        decoder.bind(head.arg(position), latch);
      return decoder(definition.arg(1));
    }
    return store_.system().boolean(true);
  }

private:
  bool hasQueried() const {
    const z3::stats statistics = spacer_.statistics();
    for (unsigned i = 0; i < statistics.size(); ++i)
      if (statistics.key(i) == "SPACER num queries")
        return true;
    return false;
  }

  void configure(z3::context& context) {
    z3::params parameters(context);
    parameters.set("engine", "spacer");
    parameters.set("ctrl_c", false);
    parameters.set("spacer.global", true);
    // These would rewrite Inv away.
    for (const char* name : {"xform.slice", "xform.inline_linear", "xform.inline_eager",
                             "xform.compress_unbound", "xform.subsumption_checker"})
      parameters.set(name, false);
    if (store_.settings.depth)
      parameters.set("spacer.max_level", std::min(*store_.settings.depth, UINT32_MAX - 3) + 3);
    spacer_.set(parameters);
  }

  EvidenceStore& store_;
  Allowance allowance_;
  Slice slice_;
  z3::fixedpoint spacer_;
  z3::func_decl inv_, error_;
  bool isFresh_ = true;
};

} // namespace

std::unique_ptr<Engine> makePdr(EvidenceStore& store, Bmc& bmc) {
  return perTarget(store, bmc, "pdr", makeSearch<SpacerSearch>);
}

} // namespace lusv::backend
