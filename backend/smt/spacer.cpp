#include "backend/smt/spacer.h"

#include "backend/smt/resumable.h"
#include "backend/smt/z3/decoder.h"
#include "backend/smt/z3/query.h"

namespace lusv::backend {
namespace {

using ir::Value;

/// The problem as Z3 terms over one step.
struct EncodedProblem {
  EncodedProblem(Sorts& sorts, const ir::System& system, const SafetyProblem& problem)
      : state(sorts.context), next(sorts.context), inputs(sorts.context), init(sorts.context),
        bad(sorts.context), allowed(sorts.context) {
    Encoder encode(sorts, system, problem.theories);
    for (const Value input : problem.inputs) {
      if (system.op(input) == ir::Op::Apply)
        encode.bind(input, freshConstant(sorts(system.type(input))));
      inputs.push_back(encode(input));
    }
    for (const Value latch : problem.latches) {
      state.push_back(encode(latch));
      next.push_back(encode(system.next(latch)));
    }
    init = encode(problem.init);
    bad = encode(problem.bad);
    allowed = encode(problem.allowed);
    for (const z3::expr& range : encode.takeRanges())
      allowed = allowed && range;
  }

  z3::expr_vector state, next, inputs; ///< Constants, terms and constants.
  z3::expr init, bad, allowed;
};

class Z3Spacer : public Spacer {
public:
  Z3Spacer(Smt& payer, ir::System& system, const SafetyProblem& problem, Options options)
      : payer_(payer), system_(system), latches_(problem.latches),
        terms_(smt_.sorts(), system, problem), spacer_(smt_.z3()), inv_(smt_.z3()),
        error_(smt_.z3().function("Error", 0, nullptr, smt_.z3().bool_sort())),
        allowance_(options.mostUnits) {
    smt_.deadline = payer.deadline;
    payer.charge(tuning::spacerUnitsPerSlice); // For making a context.
    configure(options);
    load();
    const auto pause = [](void* self) { static_cast<Z3Spacer*>(self)->pauseIfDue(); };
    Z3_fixedpoint_add_callback(smt_.z3(), spacer_, this, nullptr, pause, pause);
  }
  ~Z3Spacer() override { smt_.z3().interrupt(); }

  void load() {
    z3::context& context = smt_.z3();
    z3::sort_vector sorts(context);
    z3::expr_vector after(context);
    z3::expr_vector step(context);
    z3::expr_vector variables(context);
    for (unsigned i = 0; i < terms_.state.size(); ++i) {
      sorts.push_back(terms_.state[i].get_sort());
      after.push_back(freshConstant(sorts.back()));
      step.push_back(after.back() == terms_.next[i]);
    }
    for (const z3::expr_vector* group : {&terms_.state, &terms_.inputs, &after})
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
    const z3::expr here = inv_(terms_.state) && terms_.allowed;
    rule("init", terms_.init, inv_(terms_.state));
    rule("step", here && z3::mk_and(step), inv_(after));
    rule("bad", here && terms_.bad, error_());
  }

  SatResult advance() override {
    const bool hasEnded = query_.resume();
    const uint64_t now = smt_.work();
    payer_.charge(now - std::exchange(charged_, now));
    return hasEnded ? (isSpent() ? SatResult::Unknown : answer_) : SatResult::Paused;
  }

  bool isSpent() const override { return answer_ == SatResult::Paused; }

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
      Decoder decoder(smt_.sorts(), system_);
      for (const auto [position, latch] : llvm::enumerate(latches_))
        decoder.bind(head.arg(position), latch);
      return decoder(definition.arg(1));
    }
    return system_.boolean(true);
  }

private:
  void pauseIfDue() {
    if (smt_.work() - charged_ >= tuning::spacerUnitsPerSlice)
      query_.pause();
  }

  void configure(const Options& options) {
    z3::params parameters(smt_.z3());
    parameters.set("engine", "spacer");
    parameters.set("ctrl_c", false);
    parameters.set("spacer.global", true);
    // These would rewrite Inv away.
    for (const char* name : {"xform.slice", "xform.inline_linear", "xform.inline_eager",
                             "xform.compress_unbound", "xform.subsumption_checker"})
      parameters.set(name, false);
    if (options.depth)
      parameters.set("spacer.max_level", std::min(*options.depth, UINT32_MAX - 3) + 3);
    parameters.set("spacer.random_seed", payer_.seed + options.attempt);
    // Z3 5.1 sometimes gives a wrong invariant with its default cores.
    if (options.attempt % 2 == 1)
      parameters.set("spacer.iuc", 0U);
    spacer_.set(parameters);
  }

  Smt& payer_;
  Smt smt_;
  ir::System& system_;
  std::vector<Value> latches_;
  EncodedProblem terms_;
  z3::fixedpoint spacer_;
  z3::func_decl inv_, error_;
  Allowance allowance_;
  uint64_t charged_ = 0;
  SatResult answer_ = SatResult::Unknown;
  /// Only the query for a term heeds `rlimit`; the one for a list of relations does not.
  Resumable query_{[this] {
    z3::expr goal = error_();
    answer_ = query(smt_, allowance_, [&] { return spacer_.query(goal); });
  }};
};

} // namespace

std::unique_ptr<Spacer> Spacer::make(Smt& smt, ir::System& system, const SafetyProblem& problem,
                                     Options options) {
  return std::make_unique<Z3Spacer>(smt, system, problem, options);
}

} // namespace lusv::backend
