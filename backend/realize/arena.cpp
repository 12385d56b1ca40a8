#include "backend/realize/arena.h"

#include "backend/detached.h"
#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "ir/cone.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Finds, for outputs, the one value that a formula leaves them.
class DefinitionFinder {
public:
  using Found = llvm::MapVector<Value, Value>;
  DefinitionFinder(ir::System& system, llvm::ArrayRef<Value> outputs)
      : system_(system), fold_(system), outputs_(outputs) {}

  /// Takes those that make no cycle with the earlier ones, and gives their outputs.
  std::vector<Value> take(Value formula) {
    std::vector<Value> added;
    for (const auto& [output, term] : impliedBy(formula, 0)) {
      if (taken_.contains(output))
        continue;
      std::vector<Value> read = readAmong(system_, term, outputs_);
      if (leadsTo(read, output))
        continue;
      taken_[output] = {term, std::move(read)};
      added.push_back(output);
    }
    return added;
  }

  /// Over the other outputs alone.
  ir::ValueMap resolved() {
    ir::ValueMap images;
    for (std::vector<Value> open(taken_.keys().begin(), taken_.keys().end()); !open.empty();) {
      const Value output = open.back();
      const auto& [term, read] = taken_[output];
      const size_t before = open.size();
      llvm::copy_if(read, std::back_inserter(open),
                    [&](Value each) { return taken_.contains(each) && !images.contains(each); });
      if (open.size() != before)
        continue;
      const Value image = substitute(system_, term, images);
      images[output] = image;
      open.pop_back();
    }
    return images;
  }

private:
  bool leadsTo(std::vector<Value> open, Value output) const {
    for (llvm::DenseSet<Value> seen; !open.empty();) {
      const Value next = open.back();
      open.pop_back();
      if (next == output)
        return true;
      if (const auto known = taken_.find(next); known != taken_.end() && seen.insert(next).second)
        llvm::append_range(open, known->second.second);
    }
    return false;
  }

  Found impliedBy(Value formula, unsigned depth) {
    const auto [known, isNew] = implied_.try_emplace(formula);
    if (!isNew || depth > tuning::gameDeepestSplit)
      return known->second;
    Found found;
    const bool isNegated = system_.op(formula) == Op::Not;
    const Value inner = isNegated ? system_.operand(formula, 0) : formula;
    const Op op = system_.op(inner);
    const llvm::ArrayRef<Value> operands = system_.operands(inner);
    const auto below = [&](Value part) {
      return impliedBy(isNegated ? fold_.negate(part) : part, depth + 1);
    };
    if (op == (isNegated ? Op::Or : Op::And)) {
      for (const Value operand : operands)
        for (const auto& each : below(operand))
          found.insert(each);
    } else if (op == Op::Ite) {
      const Found otherwise = below(operands[2]);
      for (const auto& [output, term] : below(operands[1]))
        if (otherwise.contains(output))
          found[output] = fold_.make(Op::Ite, {operands[0], term, otherwise.lookup(output)});
    } else if (op == Op::Eq && (!isNegated || system_.type(operands[0]).isBool())) {
      const Value right = isNegated ? fold_.negate(operands[1]) : operands[1];
      for (const Value output : readAmong(system_, inner, outputs_))
        if (const Value term = isolate(system_, output, operands[0], right))
          found[output] = term;
    } else if (llvm::is_contained(outputs_, inner)) {
      found[inner] = system_.boolean(!isNegated);
    }
    return implied_[formula] = found;
  }

  ir::System& system_;
  passes::Folder fold_;
  llvm::ArrayRef<Value> outputs_;
  llvm::DenseMap<Value, Found> implied_;
  /// Each output's term, and the outputs that that reads.
  llvm::MapVector<Value, std::pair<Value, std::vector<Value>>> taken_;
};

} // namespace

std::vector<Value> moved(const ir::System& from, llvm::ArrayRef<Value> terms, ir::System& to) {
  return attach(to, detach(from, terms));
}

Value Part::allDuties(ir::System& system) const {
  std::vector<Value> formulas;
  formulas.reserve(duties.size());
  for (const Duty& duty : duties)
    formulas.push_back(duty.formula);
  return system.all(formulas);
}

Arena::Arena(const ir::Game& game, const ir::Guarantees& guarantees)
    : game(game), system(game.system), theories(Theories::of(system).withIntegers(false)),
      free_(game.outputValues()) {
  passes::Folder fold(system);
  ir::ValueMap folded;
  assumption = substitute(system, system.all(ir::assumptionConditions(system)), folded);
  for (const Value latch : system.latches())
    system.setNext(latch, substitute(system, system.next(latch), folded));
  duties_.push_back({fold.negate(substitute(system, game.breach(0), folded)), 0});
  for (const uint32_t each : guarantees)
    duties_.push_back({fold.negate(substitute(system, game.breach(each), folded)), each});
  while (define()) {
  }
  guess();
  llvm::DenseSet<Value> seen;
  for (const Duty& whole : std::exchange(duties_, {}))
    for (const Value conjunct : conjunctsOf(system, whole.formula))
      if (seen.insert(conjunct).second)
        duties_.push_back({conjunct, whole.guarantee});
  for (const Value latch : system.latches())
    nexts_[latch] = system.next(latch);
}

bool Arena::define() {
  const std::vector<Value> outputs = free_;
  DefinitionFinder finder(system, outputs);
  for (const Duty& duty : duties_)
    for (const Value output : finder.take(duty.formula))
      definedBy_[output] = duty.guarantee;
  if (std::erase_if(free_, [&](Value each) { return definedBy_.contains(each); }) == 0)
    return false;
  ir::ValueMap images = finder.resolved();
  for (Value& term : llvm::make_second_range(definitions))
    term = substitute(system, term, images);
  for (const Value output : outputs)
    if (definedBy_.contains(output))
      definitions[output] = images.at(output);
  for (Duty& duty : duties_)
    duty.formula = substitute(system, duty.formula, images);
  for (const Value latch : system.latches())
    system.setNext(latch, substitute(system, system.next(latch), images));
  return true;
}

/// From each guarantee, or conjunct of one, that speaks only of what the latches keep.
void Arena::guess() {
  ir::ValueMap earlier;
  Value isLater = system.boolean(true);
  for (const Value latch : system.latches()) {
    if (system.init(latch) == system.boolean(true) && system.next(latch) == system.boolean(false))
      isLater = system.make(Op::Not, latch);
    if (!system.constant(system.next(latch)))
      earlier.try_emplace(system.next(latch), latch);
  }
  std::vector<Value> open;
  llvm::append_range(open, llvm::map_range(duties_, std::mem_fn(&Duty::formula)));
  for (const Value value : ir::stepCone(system, open)) {
    const auto operands = llvm::map_to_vector(system.operands(value),
                                              [&](Value each) { return earlier.lookup(each); });
    if (system.constant(value))
      earlier[value] = value;
    else if (!operands.empty() && !llvm::is_contained(operands, Value()))
      earlier.try_emplace(value, system.make(system.op(value), operands, system.parameter(value)));
  }
  for (llvm::DenseSet<Value> seen; !open.empty();) {
    const Value formula = open.back();
    open.pop_back();
    if (system.constant(formula) || !seen.insert(formula).second)
      continue;
    const Value before = earlier.lookup(formula);
    if (system.op(formula) == Op::And)
      llvm::append_range(open, system.operands(formula));
    if (before && system.op(before) != Op::And)
      guesses.push_back({isLater, passes::Folder(system).negate(before)});
  }
}

Part Arena::partOf(std::vector<Duty> duties) const {
  Part part{std::move(duties)};
  std::vector<Value> roots{assumption};
  for (const Duty& duty : part.duties)
    roots.push_back(duty.formula);
  const llvm::DenseSet<Value> outputs(free_.begin(), free_.end());
  for (const Value value : ir::fullCone(system, roots))
    if (isVariable(system.op(value)))
      (system.op(value) == Op::Latch ? part.latches
       : outputs.contains(value)     ? part.outputs
                                     : part.inputs)
          .push_back(value);
  return part;
}

/// Where an assumption remembers an output, one part's moves can take away the environment's in
/// another. Every part then has that output, and so there is only one.
std::vector<Part> Arena::parts() const {
  llvm::IntEqClasses classes(duties_.size());
  llvm::DenseMap<Value, unsigned> firstReader;
  for (const auto [number, duty] : llvm::enumerate(duties_)) {
    std::vector<Value> outputs = partOf({duty}).outputs;
    if (outputs.empty())
      outputs.push_back(assumption);
    for (const Value output : outputs)
      classes.join(number, firstReader.try_emplace(output, number).first->second);
  }
  classes.compress();
  std::vector<std::vector<Duty>> groups(classes.getNumClasses());
  for (const auto [number, duty] : llvm::enumerate(duties_))
    groups[classes[number]].push_back(duty);
  std::vector<Part> result;
  result.reserve(groups.size());
  for (std::vector<Duty>& group : groups)
    result.push_back(partOf(std::move(group)));
  return result;
}

Value Arena::next(Value term) { return substitute(system, term, nexts_); }

Value Arena::initial(const Part& part) {
  passes::Folder fold(system);
  std::vector<Value> equations;
  for (const Value latch : part.latches)
    if (system.init(latch))
      equations.push_back(fold.make(Op::Eq, {latch, system.init(latch)}));
  return fold.all(equations);
}

std::vector<Value> Arena::completed(ir::ValueMap terms) {
  for (const Value output : free_)
    terms.try_emplace(output, system.makeConstant(ir::Scalar::zero(system.type(output))));
  std::vector<Value> all = game.outputValues();
  for (Value& output : all)
    output = substitute(system, definitions.lookup_or(output, output), terms);
  return all;
}

ir::Guarantees Arena::withDefining(ir::Guarantees guarantees) const {
  std::set<uint32_t> all(guarantees.begin(), guarantees.end());
  all.insert(0);
  for (size_t known = 0; std::exchange(known, all.size()) != all.size();) {
    std::vector<Value> roots = ir::assumptionConditions(game.system);
    for (const uint32_t each : all)
      roots.push_back(game.breach(each));
    for (const Value value : ir::fullCone(game.system, roots))
      all.insert(definedBy_.lookup(value));
  }
  return {std::next(all.begin()), all.end()};
}

ir::System Arena::closed(ir::ValueMap terms) {
  ir::System result = game.system;
  result.targets.clear();
  std::vector<Value> nexts;
  for (const Value latch : result.latches())
    nexts.push_back(substitute(system, system.next(latch), terms));
  for (const auto [latch, next] : llvm::zip(result.latches(), moved(system, nexts, result)))
    result.setNext(latch, next);
  return result;
}

} // namespace lusv::backend
