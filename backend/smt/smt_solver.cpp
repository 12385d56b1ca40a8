// The solver for all theories, on Z3.
#include "backend/smt/solver.h"
#include "backend/smt/z3/decoder.h"
#include "backend/smt/z3/model_reader.h"
#include "backend/smt/z3/nonlinear.h"
#include "backend/smt/z3/projection.h"
#include "backend/smt/z3/query.h"
#include "backend/smt/z3/unfolder.h"
#include "ir/cone.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::backend {
namespace {

using ir::Value;

class Z3Solver : public Solver {
public:
  Z3Solver(Smt& smt, ir::System& formulas, Theories theories)
      : smt_(smt), formulas_(formulas), theories_(theories),
        encode_(smt.sorts(), formulas, theories), unfolder_(smt.z3(), encode_, formulas, theories),
        solver_(makeSolver(smt.z3(), theories)) {
    if (smt.seed != 0)
      solver_.set("random_seed", smt.seed);
  }

  void add(Value formula) override { solver_.add(unfolder_.note(encode_(formula))); }

  SatResult check(llvm::ArrayRef<Value> assuming, Allowance& allowance) override {
    z3::expr_vector assumptions(smt_.z3());
    for (const Value assumption : assuming)
      assumptions.push_back(literal(assumption));
    for (const z3::expr& range : encode_.takeRanges())
      solver_.add(range);
    model_.reset();
    core_.reset();
    if (theories_.isPolynomial()) {
      const SatResult answer = methods_.ask(smt_, solver_, assumptions, allowance, model_);
      if (!methods_.hasCore())
        needAll(assumptions);
      return answer;
    }
    if (!theories_.isUndecidable())
      return query(smt_, allowance, [&] { return solver_.check(assumptions); });
    bool wasLate = false;
    const SatResult answer = unfolder_.solve(
        solver_, model_, [&](const z3::expr_vector& more, std::optional<z3::model>& model) {
          z3::expr_vector all(smt_.z3());
          for (const z3::expr_vector* some : {&std::as_const(assumptions), &more})
            for (const z3::expr& each : *some)
              all.push_back(each);
          const SatResult own = askTwice(all, allowance.units(), model);
          wasLate |= own == SatResult::Paused;
          return own;
        });
    if (answer != SatResult::Paused || !wasLate)
      return answer;
    if (allowance.units() >= tuning::undecidableMostUnits && !smt_.isLate())
      return SatResult::Unknown;
    allowance.grow();
    return answer;
  }

  bool guessModel() override try {
    model();
    return true;
  } catch (const z3::exception&) {
    return false;
  }

  ir::FunctionTable table(uint32_t function) override {
    return decodeFunction(model(), encode_.function(function), formulas_.functions()[function]);
  }

  ir::Scalar value(Value term) override {
    if (const ir::Scalar* constant = formulas_.constant(term))
      return *constant;
    return decodeValue(model(), encode_(term), formulas_.type(term));
  }

  std::vector<Value> project(Value formula, llvm::ArrayRef<Value> variables) override {
    z3::expr_vector gone(smt_.z3());
    z3::expr_vector parts(smt_.z3());
    parts.push_back(encode_(formula));
    Decoder decode(smt_.sorts(), formulas_);
    for (const Value each : bindVariables(formula, decode)) {
      if (!llvm::is_contained(variables, each))
        continue;
      gone.push_back(encode_(each));
      parts.push_back(encode_.range(each));
    }
    const z3::expr cube = projectAway(model(), z3::mk_and(parts), gone, theories_);
    std::vector<Value> literals;
    for (unsigned i = 0; i < (cube.is_and() ? cube.num_args() : 1); ++i)
      if (const Value literal = decode(cube.is_and() ? cube.arg(i) : cube);
          !formulas_.constant(literal))
        literals.push_back(literal);
    return literals;
  }

  std::vector<Value> witnesses(Value formula, llvm::ArrayRef<Value> variables) override {
    if (theories_.asIntegers)
      throw Inexpressible(); // A term over integers cannot stand for a bit-vector.
    Decoder decode(smt_.sorts(), formulas_);
    bindVariables(formula, decode);
    z3::expr_vector gone(smt_.z3());
    for (const Value variable : variables)
      gone.push_back(encode_(variable));
    std::vector<Value> terms;
    for (const z3::expr& term : findWitnesses(model(), encode_(formula), gone, theories_))
      terms.push_back(decode(term));
    return terms;
  }

  bool needed(Value assumption) override {
    if (!core_) {
      core_.emplace();
      for (const z3::expr& used : solver_.unsat_core())
        core_->insert(used.id());
    }
    return core_->contains(literal(assumption).id());
  }

private:
  void needAll(const z3::expr_vector& assumptions) {
    core_.emplace();
    for (const z3::expr& assumption : assumptions)
      core_->insert(assumption.id());
  }

  /// A fresh solver simplifies more, and so decides some quantifiers that the other cannot.
  SatResult askTwice(const z3::expr_vector& assumptions, unsigned units,
                     std::optional<z3::model>& model) {
    const auto ask = [&](bool isRestated) {
      Allowance allowance(std::min(units, tuning::undecidableMostUnits));
      z3::solver solver = isRestated ? restated(solver_, assumptions) : solver_;
      const SatResult answer = query(
          smt_, allowance, [&] { return isRestated ? solver.check() : solver.check(assumptions); });
      if (answer == SatResult::Sat)
        model = solver.get_model();
      core_.reset();
      if (isRestated)
        needAll(assumptions);
      return answer;
    };
    const SatResult answer = ask(isRestatedFirst(theories_));
    if (answer <= SatResult::Unsat || !theories_.binders)
      return answer;
    const SatResult again = ask(!isRestatedFirst(theories_));
    return again == SatResult::Unknown ? answer : again;
  }

  /// The formula's variables. The model gets a value for each, and the decoder its name.
  std::vector<Value> bindVariables(Value formula, Decoder& decode) {
    std::vector<Value> variables = ir::stepCone(formulas_, formula);
    llvm::erase_if(variables, [&](Value each) { return !isVariable(formulas_.op(each)); });
    for (const Value each : variables) {
      model().eval(encode_(each), true);
      decode.bind(encode_(each), each);
    }
    return variables;
  }

  /// Given any other assumption than a literal, Z3 rewrites and asserts it anew at every check.
  z3::expr literal(Value formula) {
    const Value atom =
        formulas_.op(formula) == ir::Op::Not ? formulas_.operand(formula, 0) : formula;
    if (isVariable(formulas_.op(atom)))
      return encode_(formula);
    const auto [entry, isNew] = proxies_.try_emplace(formula, smt_.z3());
    if (isNew) {
      entry->second = freshConstant(smt_.z3().bool_sort());
      solver_.add(z3::implies(entry->second, unfolder_.note(encode_(formula))));
    }
    return entry->second;
  }

  z3::model& model() { return model_ ? *model_ : model_.emplace(solver_.get_model()); }

  Smt& smt_;
  ir::System& formulas_;
  Theories theories_;
  Encoder encode_;
  Unfolder unfolder_;
  z3::solver solver_;
  NonlinearMethods methods_;
  llvm::DenseMap<Value, z3::expr> proxies_;
  std::optional<z3::model> model_;
  std::optional<llvm::DenseSet<unsigned>> core_;
};

} // namespace

std::unique_ptr<Solver> makeSmtSolver(Smt& smt, ir::System& formulas, Theories theories) {
  return std::make_unique<Z3Solver>(smt, formulas, theories);
}

} // namespace lusv::backend
