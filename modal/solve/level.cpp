#include "modal/solve/level.h"

#include "modal/solve/pigeons.h"
#include "modal/solve/tuning.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <bit>

namespace lusv::modal {

using ir::Op;

/// A variable's positive sign is the one in which it was first needed, so that a guess, which
/// starts as false, asks for as little as possible.
Level::Lit Level::own(Literal literal) {
  const auto [entry, isNew] = lits_.try_emplace(literal / 2);
  if (isNew) {
    entry->second = sat_.addVariable(literal) ^ (literal & 1);
    needs_.resize(needs_.size() + 2);
  }
  return entry->second ^ (literal & 1);
}

void Level::addClause(llvm::ArrayRef<Literal> clause, bool isLemma) {
  if (isLemma && log_)
    log_->step('l', clause);
  sat_.addClause(llvm::map_to_vector<16>(clause, [&](Literal each) { return own(each); }));
}

void Level::loadJunction(Literal literal, llvm::SmallVectorImpl<Literal>& open) {
  const bool isRewritten = graph_.isRewritten(literal);
  llvm::SmallVector<Literal, 16> parts;
  for (const Literal part : graph_.parts(literal)) {
    parts.push_back(part ^ (literal & 1));
    if (theorems_ && isRewritten && graph_.kind(part) == Op::Box && graph_.isRewritten(part))
      theorems_->merged(parts.back());
  }
  open.append(parts);
  if (literal % 2 == 0) {
    const Lit whole = own(literal);
    needs_[whole].first = needed_.size();
    needs_[whole].count = parts.size();
    for (const Literal part : parts) {
      needed_.push_back(own(part));
      addClause({literal ^ 1, part}, isRewritten);
    }
    return;
  }
  std::ranges::sort(parts, {}, [&](Literal each) { return std::pair(graph_.cost(each), each); });
  sat_.addChoice(own(literal),
                 llvm::map_to_vector<16>(parts, [&](Literal each) { return own(each); }));
  parts.push_back(literal ^ 1);
  addClause(parts, isRewritten);
}

void Level::loadModal(Literal literal, llvm::SmallVectorImpl<Literal>& open) {
  const uint32_t relation = graph_.index(literal);
  if (literal % 2 == 1) {
    diamonds_.push_back(literal);
    if (llvm::is_contained(linked_, relation))
      denyDeadEnd(literal);
    return;
  }
  const bool isGuarded = graph_.boxed(literal) != FormulaGraph::truth;
  if (!isGuarded && !graph_.logic.has(Axiom::Reflexive))
    return;
  if (theorems_)
    theorems_->reflexive(literal);
  llvm::SmallVector<Literal> clause{literal ^ 1, open.emplace_back(graph_.body(literal))};
  if (isGuarded)
    clause.push_back(graph_.guard(relation) ^ 1);
  addClause(clause, isGuarded);
  Needs& needs = needs_[own(literal)];
  needs.first = needed_.size();
  needs.count = 1;
  needed_.push_back(own(clause[1]));
  if (isGuarded)
    needs.guard = own(graph_.guard(relation));
}

Level::Lit Level::load(Literal literal) {
  const Lit lit = own(literal);
  if (needs_[lit].isLoaded)
    return lit;
  sat_.reset();
  for (llvm::SmallVector<Literal> open{literal}; !open.empty();) {
    const Literal next = open.pop_back_val();
    const Lit each = own(next);
    if (std::exchange(needs_[each].isLoaded, true))
      continue;
    if (graph_.kind(next) == Op::And)
      loadJunction(next, open);
    else if (graph_.kind(next) == Op::Box)
      loadModal(next, open);
  }
  return lit;
}

std::optional<bool> Level::solve(const Question& question, const std::atomic<bool>& stop) {
  assumptions_.clear();
  wishes_.clear();
  demands_ = question.demands.size();
  for (const Literal demand : question.demands)
    assumptions_.push_back(load(demand));
  for (const Literal ban : question.bans)
    assumptions_.push_back(load(ban));
  for (const Literal wish : question.wishes)
    wishes_.push_back(load(wish));
  for (uint64_t pauses = 1; !stop; ++pauses) {
    const Sat::Answer answer = sat_.solve(assumptions_, wishes_, tuning::pauseConflicts);
    if (answer != Sat::Paused)
      return answer == Sat::Satisfiable;
    if (std::has_single_bit(pauses) && hasTooManyPigeons(sat_, assumptions_, log_))
      addClause(llvm::map_to_vector(assumptions_, [&](Lit each) { return sat_.meaning(each ^ 1); }),
                true);
  }
  return std::nullopt;
}

void Level::choose(std::vector<Literal>& truths) {
  ++choices_;
  chosen_.clear();
  const auto isNeeded = [&](Lit lit) { return needs_[lit].mark == choices_; };
  const auto need = [&](Lit lit) {
    if (std::exchange(needs_[lit].mark, choices_) != choices_)
      chosen_.push_back(lit);
  };
  llvm::for_each(llvm::ArrayRef(assumptions_).take_front(demands_), need);
  for (const Lit wish : wishes_)
    if (sat_.isTrue(wish))
      need(wish);
  for (size_t done = 0; done < chosen_.size() || !disjunctions_.empty();) {
    if (done < chosen_.size()) {
      const Lit lit = chosen_[done++];
      const Needs& needs = needs_[lit];
      if (!sat_.choice(lit).empty())
        disjunctions_.push_back(lit);
      else if (!needs.guard || isNeeded(*needs.guard))
        llvm::for_each(llvm::ArrayRef(needed_).slice(needs.first, needs.count), need);
      continue;
    }
    const llvm::ArrayRef<Lit> parts = sat_.choice(disjunctions_.back());
    disjunctions_.pop_back();
    if (llvm::none_of(parts, isNeeded))
      need(*llvm::find_if(parts, [&](Lit each) { return sat_.isTrue(each); }));
  }
  truths.resize(chosen_.size());
  llvm::transform(chosen_, truths.begin(), [&](Lit each) { return sat_.meaning(each); });
}

std::vector<Literal> Level::core() const {
  std::vector<Literal> result;
  for (const Lit lit : sat_.core())
    result.push_back(sat_.meaning(lit));
  std::ranges::sort(result);
  return result;
}

void Level::learn(llvm::ArrayRef<Literal> clause) { addClause(clause); }

void Level::denyDeadEnd(Literal diamond) {
  const std::array clause{diamond ^ 1, graph_.deadEnd(graph_.index(diamond)) ^ 1};
  if (log_)
    log_->step('m', clause);
  addClause(clause);
}

void Level::linkDeadEnd(uint32_t relation) {
  if (llvm::is_contained(linked_, relation))
    return;
  linked_.push_back(relation);
  if (graph_.logic.has(Axiom::Serial)) {
    if (theorems_)
      theorems_->serial(relation);
    return addClause(graph_.deadEnd(relation) ^ 1);
  }
  for (const Literal diamond : diamonds_)
    if (graph_.index(diamond) == relation)
      denyDeadEnd(diamond);
}

} // namespace lusv::modal
