#include "backend/lookahead/saturation.h"

#include "backend/lookahead/layers.h"

namespace lusv::backend {

using ir::Value;

bool Saturation::advance(uint64_t units) {
  terrain_.grant(units);
  try {
    for (; !isStuck_ && done_ < count_; ++done_) {
      Question& question = terrain_.bounds.questions()[done_];
      question.isStar ? growLayers(question) : eliminate(question);
    }
  } catch (const Stalled&) {
    return false;
  } catch (const Inexpressible&) {
    isStuck_ = true;
  }
  return !isStuck_;
}

void Saturation::eliminate(Question& question) {
  if (!elimination_)
    elimination_.emplace(terrain_.smt, terrain_.system,
                         terrain_.bounds.step(question, Side::Certain));
  for (SatResult answer = SatResult::Sat; answer != SatResult::Unsat;) {
    terrain_.pace();
    Allowance allowance = terrain_.allowance();
    answer = elimination_->advance(allowance);
    if (answer == SatResult::Paused)
      throw Stalled();
    if (answer == SatResult::Unknown)
      throw Inexpressible();
  }
  terrain_.bounds.answer(question, elimination_->formula(), elimination_->tautology());
  elimination_.reset();
}

/// Breadth first, so that one endless chain of layers does not keep out the others.
void Saturation::growLayers(Question& question) {
  if (!round_) {
    round_.emplace(terrain_.asker(), terrain_.goal(question, Side::Certain));
    round_->outside.add(terrain_.now(question.guard));
  }
  auto& [outside, ends, excluded, entered] = *round_;
  for (;;) {
    terrain_.pace();
    for (; excluded < question.layers.size(); ++excluded)
      outside.add(terrain_.fold.negate(question.layers[excluded].states));
    if (outside.isPossible(ends)) {
      addLayers(terrain_, question, outside.answer());
      continue;
    }
    if (entered == question.layers.size())
      break;
    std::vector<Value> newest;
    for (; entered < question.layers.size(); ++entered)
      newest.push_back(terrain_.next(question.layers[entered].states));
    ends = terrain_.fold.any(newest);
  }
  terrain_.bounds.close(question);
  round_.reset();
}

} // namespace lusv::backend
