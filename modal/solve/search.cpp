#include "modal/solve/search.h"

namespace lusv::modal {

using ir::Op;

/// A solver holds nothing for a world once the choice is read, so very deep formulas can share
/// them.
Level& Search::level(size_t depth) {
  constexpr size_t mostLevels = 2048;
  if (depth == levels_.size() && depth < mostLevels)
    levels_.push_back(std::make_unique<Level>(graph_, log_, control_.stop));
  return *levels_[depth % mostLevels];
}

/// Keeps of the SAT solver's assignment only what the demands need: all of a conjunction, and the
/// cheapest true part of a disjunction that is not met already.
void Search::choose(Frame& frame, const Level& solved) {
  ++choices_;
  frame.world = {};
  frame.boxes.clear();
  frame.diamonds.clear();
  frame.hasChosen = true;
  std::vector<Literal>& truths = frame.world.truths;
  const auto isNeeded = [&](Literal literal) { return marks_[literal] == choices_; };
  const auto need = [&](Literal literal) {
    if (std::exchange(marks_[literal], choices_) != choices_)
      truths.push_back(literal);
  };
  llvm::for_each(frame.demands, need);
  std::vector<Literal> disjunctions;
  for (size_t done = 0; done < truths.size() || !disjunctions.empty();) {
    if (done < truths.size()) {
      const Literal literal = truths[done++];
      if (graph_.kind(literal) == Op::Box)
        (literal % 2 == 0 ? frame.boxes : frame.diamonds).push_back(literal);
      else if (graph_.kind(literal) == Op::And && literal % 2 == 0)
        llvm::for_each(graph_.operands(literal), need);
      else if (graph_.kind(literal) == Op::And)
        disjunctions.push_back(literal);
      continue;
    }
    const auto negatedParts = graph_.operands(disjunctions.back());
    disjunctions.pop_back();
    if (llvm::any_of(negatedParts, [&](Literal each) { return isNeeded(each ^ 1); }))
      continue;
    std::optional<Literal> best;
    for (const Literal each : negatedParts)
      if ((!best || graph_.cost(each ^ 1) < graph_.cost(*best)) && solved.holds(each ^ 1))
        best = each ^ 1;
    need(*best);
  }
  // The diamond that failed last is the likeliest to fail again, so it goes first.
  std::ranges::sort(frame.diamonds, {},
                    [&](Literal each) { return std::pair(blame_[each], graph_.cost(each)); });
}

/// Gives the world in hand's next diamond a successor that exists, or starts on a new one.
void Search::expand() {
  Frame& frame = stack_.back();
  const Literal diamond = frame.diamonds.back();
  const uint32_t relation = graph_.index(diamond);
  constexpr size_t mostSiblings = 16;
  for (const auto& [own, world] : llvm::ArrayRef(frame.world.successors).take_back(mostSiblings)) {
    if (own == relation && worlds.satisfies(world, graph_.body(diamond))) {
      frame.diamonds.pop_back();
      return;
    }
  }
  std::vector<Literal> demands;
  for (const Literal box : frame.boxes)
    if (graph_.index(box) == relation)
      demands.push_back(graph_.body(box));
  demands.push_back(graph_.body(diamond));
  if (const std::optional<uint32_t> world = worlds.find(demands))
    attach(*world);
  else
    stack_.push_back({std::move(demands)});
}

void Search::attach(uint32_t world) {
  Frame& frame = stack_.back();
  frame.world.successors.emplace_back(graph_.index(frame.diamonds.back()), world);
  frame.diamonds.pop_back();
}

/// The world in hand cannot have a successor for its next diamond.
void Search::learn(const Level& refuted) {
  Frame& frame = stack_.back();
  Level& own = level(stack_.size() - 1);
  const Literal diamond = frame.diamonds.back();
  const uint32_t relation = graph_.index(diamond);
  const bool isToBlame = refuted.failed(graph_.body(diamond));
  std::vector<Literal> clause{isToBlame ? diamond ^ 1 : graph_.deadEnd(relation)};
  for (const Literal box : frame.boxes)
    if (graph_.index(box) == relation && refuted.failed(graph_.body(box)))
      clause.push_back(box ^ 1);
  if (log_)
    log_->step('m', clause);
  // Boxes that contradict each other rule out every diamond at once.
  if (!isToBlame)
    own.linkDeadEnd(relation);
  own.learn(clause);
  blame_[diamond] = choices_;
  frame.hasChosen = false;
  control_.lemmas.fetch_add(1, std::memory_order_relaxed);
}

Satisfiability Search::run() {
  stack_.push_back({{graph_.root}});
  while (!control_.stop) {
    Frame& frame = stack_.back();
    if (!frame.hasChosen) {
      Level& own = level(stack_.size() - 1);
      const std::optional<bool> isSatisfiable = own.solve(frame.demands);
      if (!isSatisfiable)
        break;
      if (*isSatisfiable) {
        choose(frame, own);
        continue;
      }
      stack_.pop_back();
      if (stack_.empty()) {
        own.failed(graph_.root);
        return Satisfiability::Unsatisfiable;
      }
      learn(own);
    } else if (!frame.diamonds.empty()) {
      expand();
    } else {
      const uint32_t world = worlds.add(std::move(frame.world));
      control_.worlds.store(worlds.size(), std::memory_order_relaxed);
      stack_.pop_back();
      if (stack_.empty())
        return Satisfiability::Satisfiable;
      attach(world);
    }
  }
  return Satisfiability::Unknown;
}

} // namespace lusv::modal
