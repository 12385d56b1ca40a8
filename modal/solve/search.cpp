#include "modal/solve/search.h"

#include "modal/solve/tuning.h"

namespace lusv::modal {

using ir::Op;

Search::Search(const FormulaGraph& graph, bool wantsProof, Control& control)
    : worlds(graph), graph_(graph), control_(control),
      loops_(has(Axiom::Transitive) && !has(Axiom::Euclidean)),
      looksBack_(has(Axiom::Symmetric) || has(Axiom::Euclidean)), blame_(graph.literals()) {
  if (wantsProof)
    theorems_.emplace(graph, log.emplace(graph));
}

/// With 4, the same boxes come up at every depth, so all depths share their lemmas.
Level& Search::level(size_t depth) {
  depth = loops_ ? 0 : depth % tuning::mostLevels;
  if (depth == levels_.size())
    levels_.push_back(
        std::make_unique<Level>(graph_, log ? &*log : nullptr, theorems_ ? &*theorems_ : nullptr));
  return *levels_[depth];
}

/// In K5 and KD5, a world that nothing sees is in no cluster, and its successors are heads.
Role Search::roleIn(const Frame& frame, uint32_t relation) const {
  if (frame.entry.role != Role::Plain && frame.entry.relation == relation)
    return frame.entry.role;
  return has(Axiom::Euclidean) && has(Axiom::Transitive) ? Role::Head : Role::Plain;
}

/// If the parent's next successor may not have this literal, since the parent lacks what that
/// would ask of it: the demand that says so.
std::optional<Demand> Search::banOn(Literal literal, const Frame& parent) const {
  const uint32_t relation = graph_.index(parent.diamonds.back());
  if (graph_.kind(literal) != Op::Box || graph_.index(literal) != relation)
    return std::nullopt;
  const uint32_t own = *parent.world;
  if (has(Axiom::Symmetric) && literal % 2 == 0 && !worlds.satisfies(own, graph_.body(literal)))
    return Demand{literal ^ 1, graph_.body(literal) ^ 1, Demand::Back};
  if (!has(Axiom::Euclidean))
    return std::nullopt;
  const bool isHead = roleIn(parent, relation) == Role::Head;
  const Literal asked = isHead ? literal : graph_.boxed(literal);
  if (worlds.satisfies(own, asked))
    return std::nullopt;
  return Demand{literal ^ 1, asked ^ 1, isHead ? Demand::Shared : Demand::Alike};
}

/// A relation with no box can do with a loop, which the model adds.
void Search::addSerialDiamonds(Frame& frame) const {
  for (const Literal box : frame.boxes) {
    const uint32_t relation = graph_.index(box);
    if (llvm::none_of(frame.diamonds, [&](Literal each) { return graph_.index(each) == relation; }))
      frame.diamonds.push_back(graph_.deadEnd(relation) ^ 1);
  }
}

/// Makes a world of the level's solution, unless its parent forbids some of that.
void Search::choose() {
  Frame& frame = stack_.back();
  World world{.entry = frame.entry};
  level(stack_.size() - 1).choose(world.truths);
  const size_t bans = frame.question.bans.size();
  frame.boxes.clear();
  frame.diamonds.clear();
  for (const Literal literal : world.truths) {
    if (graph_.kind(literal) != Op::Box)
      continue;
    if (const std::optional<Demand> ban =
            looksBack_ && stack_.size() > 1 ? banOn(literal, stack_.end()[-2]) : std::nullopt) {
      frame.question.bans.push_back(ban->literal);
      frame.reasons.push_back(*ban);
    }
    if (roleIn(frame, graph_.index(literal)) != Role::Member)
      (literal % 2 == 0 ? frame.boxes : frame.diamonds).push_back(literal);
  }
  if (frame.question.bans.size() > bans)
    return;
  if (has(Axiom::Serial) && !has(Axiom::Reflexive))
    addSerialDiamonds(frame);
  std::ranges::sort(frame.boxes);
  // The diamond that failed last is the likeliest to fail again, so it goes first.
  const float sign = graph_.habits.startsCheap ? -1 : 1;
  std::ranges::sort(frame.diamonds, {}, [&](Literal each) {
    return std::pair(blame_[each], sign * graph_.cost(each));
  });
  frame.world = frame.lowest = worlds.add(std::move(world));
  if (loops_)
    worlds.offer(*frame.world);
}

std::optional<uint32_t> Search::findSuccessor(const Frame& child) const {
  const llvm::ArrayRef<Literal> demands = child.question.demands;
  const std::optional<uint32_t> found = worlds.find(demands, [&](const World& world) {
    return !looksBack_ ||
           (world.entry == child.entry &&
            llvm::none_of(world.truths, [&](Literal each) { return banOn(each, stack_.back()); }));
  });
  if (found || !loops_ || worlds.isThorough(demands))
    return found;
  // The search ends only because no branch meets the same demands twice.
  for (const Frame& above : llvm::reverse(stack_))
    if (llvm::all_of(llvm::reverse(demands),
                     [&](Literal each) { return worlds.satisfies(*above.world, each); }))
      return above.world;
  return std::nullopt;
}

/// Gives the world in hand's next diamond a successor that exists, or starts on a new one.
void Search::expand() {
  Frame& frame = stack_.back();
  const uint32_t own = *frame.world;
  const Literal diamond = frame.diamonds.back(), body = graph_.body(diamond);
  const uint32_t relation = graph_.index(diamond);
  const Literal guard = graph_.guard(relation);
  const Role role = roleIn(frame, relation);
  const bool isGuarded = guard != FormulaGraph::truth;
  const bool seesItself = has(Axiom::Reflexive) || (isGuarded && role == Role::Head);
  if ((seesItself && worlds.satisfies(own, body)) ||
      llvm::any_of(llvm::ArrayRef(worlds[own].successors).take_back(tuning::mostSiblings),
                   [&](const auto& each) {
                     return each.first == relation && worlds.satisfies(each.second, body);
                   })) {
    frame.diamonds.pop_back();
    return;
  }

  Frame child;
  if (has(Axiom::Euclidean))
    child.entry = {role == Role::Head ? Role::Member : Role::Head, relation};
  const bool isShared = has(Axiom::Transitive) || role == Role::Head;
  if (isGuarded)
    child.reasons.push_back({guard, FormulaGraph::truth, Demand::Guard});
  for (const Literal box : frame.boxes) {
    if (graph_.index(box) == relation && isShared)
      child.reasons.push_back({box, box, Demand::Shared});
    if (graph_.index(box) == relation && !(isShared && seesItself))
      child.reasons.push_back({graph_.body(box), box, Demand::Body});
  }
  child.question.demands.reserve(child.reasons.size() + 1);
  for (const Demand& demand : child.reasons)
    child.question.demands.push_back(demand.literal);
  child.question.demands.push_back(body);
  if (const std::optional<uint32_t> world = findSuccessor(child))
    attach(*world);
  else
    stack_.push_back(std::move(child));
}

void Search::attach(uint32_t world) {
  Frame& frame = stack_.back();
  worlds[*frame.world].successors.emplace_back(graph_.index(frame.diamonds.back()), world);
  frame.diamonds.pop_back();
  if (worlds[world].isPending)
    frame.lowest = std::min(frame.lowest, world);
}

/// A world stays for good once it leads to no world before it that is still being built.
void Search::finish() {
  const uint32_t world = root = *stack_.back().world, lowest = stack_.back().lowest;
  stack_.pop_back();
  worlds.offer(world);
  if (lowest == world)
    worlds.keepFrom(world);
  control_.worlds.fetch_add(1, std::memory_order_relaxed);
  if (stack_.empty())
    return;
  attach(world);
  stack_.back().lowest = std::min(stack_.back().lowest, lowest);
}

/// The world in hand cannot have a successor for its next diamond.
void Search::learn(const Frame& failed, llvm::ArrayRef<Literal> core) {
  Frame& frame = stack_.back();
  Level& own = level(stack_.size() - 1);
  const Literal diamond = frame.diamonds.back();
  const uint32_t relation = graph_.index(diamond);
  const Literal anyDiamond = graph_.deadEnd(relation) ^ 1;
  const Literal blamed = llvm::binary_search(core, graph_.body(diamond)) ? diamond : anyDiamond;
  llvm::SmallVector<Literal, 16> clause{blamed ^ 1};
  llvm::SmallVector<Demand, 16> used;
  for (const auto [i, demand] : llvm::enumerate(failed.reasons)) {
    if (!llvm::binary_search(core, demand.literal))
      continue;
    used.push_back(demand);
    if (demand.rule != Demand::Guard)
      clause.push_back(demand.since ^ 1);
    const bool isBan = i + 1 >= failed.question.demands.size();
    if (isBan && !llvm::is_contained(frame.question.wishes, demand.since ^ 1))
      frame.question.wishes.push_back(demand.since ^ 1);
  }
  if (graph_.guard(relation) != FormulaGraph::truth && roleIn(frame, relation) == Role::Head)
    clause.push_back(graph_.guard(relation) ^ 1);
  if (theorems_)
    theorems_->refuted(blamed, used, clause);
  // Boxes that contradict each other rule out every diamond at once.
  if (blamed == anyDiamond)
    own.linkDeadEnd(relation);
  own.learn(clause);
  blame_[diamond] = ++failures_;
  worlds.dropFrom(*std::exchange(frame.world, std::nullopt));
  control_.lemmas.fetch_add(1, std::memory_order_relaxed);
}

Satisfiability Search::run() {
  stack_.push_back({{{graph_.root}}});
  while (!stack_.empty() && !control_.stop) {
    Frame& frame = stack_.back();
    if (frame.world) {
      frame.diamonds.empty() ? finish() : expand();
      continue;
    }
    Level& own = level(stack_.size() - 1);
    const std::optional<bool> isSatisfiable = own.solve(frame.question, control_.stop);
    if (!isSatisfiable)
      break;
    if (*isSatisfiable) {
      choose();
    } else if (stack_.size() == 1) {
      return Satisfiability::Unsatisfiable;
    } else {
      const Frame failed = std::move(frame);
      stack_.pop_back();
      learn(failed, own.core());
    }
  }
  return stack_.empty() ? Satisfiability::Satisfiable : Satisfiability::Unknown;
}

} // namespace lusv::modal
