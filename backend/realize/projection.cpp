#include "backend/realize/projection.h"

#include "backend/realize/cube.h"
#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "passes/folder.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Projector {
public:
  Projector(ir::System& system, Solver& model, Value formula, llvm::ArrayRef<Value> variables)
      : system_(system), model_(model), formula_(formula),
        open_(readAmong(system, formula, variables)) {}

  Projection run() {
    solveComparisons();
    ir::ValueMap values;
    for (const Value variable : std::vector(open_))
      if (!system_.type(variable).isExact())
        values[variable] = bind(variable, system_.makeConstant(model_.value(variable)));
    Cube cube(system_, model_);
    cube.add(substitute(system_, formula_, values));
    while (!open_.empty())
      bind(open_.back(), cube.eliminate(open_.back()));
    // A term reads only the variables that went after its own.
    ir::ValueMap images;
    for (auto& [variable, term] : llvm::reverse(terms_)) {
      term = substitute(system_, term, images);
      images[variable] = term;
    }
    return {std::move(terms_), cube.literals(), cube.hasCases};
  }

private:
  Value bind(Value variable, Value term) {
    std::erase(open_, variable);
    return terms_.emplace_back(variable, term).second;
  }

  /// An equation is solved as it stands, for all its cases at once.
  void solveComparisons() {
    llvm::SetVector<Value> decisive;
    decisive.insert(formula_);
    for (size_t done = 0; !open_.empty() && done < decisive.size(); ++done)
      decisive.insert_range(decisiveOperands(system_, model_, decisive[done]));
    for (const bool wantsEquation : {true, false}) {
      for (const Value comparison : decisive) {
        if (open_.empty() || !isComparison(system_.op(comparison)))
          continue;
        const ir::Type type = system_.type(system_.operand(comparison, 0));
        const bool holds = model_.holds(comparison);
        const bool isEquation = system_.op(comparison) == Op::Eq && (type.isBool() || holds);
        if (isEquation != wantsEquation || (!isEquation && !type.isBitVec()))
          continue;
        const Value right = current(system_.operand(comparison, 1));
        solve(current(system_.operand(comparison, 0)),
              type.isBool() && !holds ? passes::Folder(system_).negate(right) : right, isEquation);
      }
    }
  }

  Value current(Value term) {
    for (const auto& [variable, image] : terms_)
      term = substitute(system_, term, {{variable, image}});
    return term;
  }

  /// A bit-vector that is only bounded is tried at its bound, and next to it.
  void solve(Value left, Value right, bool isEquation) {
    for (const Value variable : readAmong(system_, {left, right}, open_)) {
      const Value term = isolate(system_, variable, left, right);
      for (int i = 0; term && i < (isEquation ? 1 : 3); ++i) {
        const Value near =
            i == 0
                ? term
                : passes::Folder(system_).make(
                      i == 1 ? Op::Add : Op::Sub,
                      {term, system_.makeConstant(ir::Scalar::ofInteger(system_.type(term), 1))});
        if (const Value rest = substitute(system_, formula_, {{variable, near}});
            model_.holds(rest)) {
          formula_ = rest;
          bind(variable, near);
          return;
        }
      }
    }
  }

  ir::System& system_;
  Solver& model_;
  Value formula_;
  std::vector<Value> open_;
  std::vector<std::pair<Value, Value>> terms_;
};

} // namespace

Projection projectOut(ir::System& system, Solver& model, Value formula,
                      llvm::ArrayRef<Value> variables) {
  return Projector(system, model, formula, variables).run();
}

} // namespace lusv::backend
