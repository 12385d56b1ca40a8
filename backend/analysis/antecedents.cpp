#include "backend/analysis/antecedents.h"

#include "ir/tuning.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

#include <map>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// A value, and whether it is its negation that must hold.
using Literal = std::pair<Value, bool>;

class Finder {
public:
  explicit Finder(ir::System& system) : system_(system) {}

  std::vector<Antecedent> run(const ir::Target& property) {
    using enum ir::Target::Origin;
    if (system_.op(property.cases[0]) == Op::Not)
      reach({system_.operand(property.cases[0], 0), false},
            {system_.boolean(true), property.location,
             property.origin == Generated || property.origin == SomeMode ? Streams : Top});
    // Users come after their operands, so all ways to a part are known when its turn comes.
    for (size_t done = 0; !open_.empty() && done < tuning::vacuityMostParts; ++done) {
      const auto [literal, way] = *open_.rbegin();
      open_.erase(literal);
      visit(literal.first, literal.second, way);
    }
    std::vector<Antecedent> all;
    llvm::append_range(all, llvm::make_second_range(llvm::reverse(found_)));
    return all;
  }

private:
  /// The streams of a consequent are the design, whose disjunctions are no requirements. So there
  /// only `=>` counts.
  enum Depth : uint8_t { Top, Consequent, Streams };
  struct Way {
    Value guard;
    ir::Location at;
    Depth depth;
    bool isInOutput = false;
  };

  Value valueOf(Literal literal) {
    return literal.second ? system_.make(Op::Not, literal.first) : literal.first;
  }

  void reach(Literal literal, const Way& way) {
    if (const auto [entry, isNew] = open_.try_emplace(literal, way); !isNew) {
      entry->second.guard = system_.any({entry->second.guard, way.guard});
      entry->second.depth = std::max(entry->second.depth, way.depth);
    }
  }

  /// Gives the way into its consequent.
  Way ask(Value owner, Value antecedent, Way way) {
    way.guard = system_.all({way.guard, antecedent});
    way.depth = std::max(way.depth, Consequent);
    const bool isMode = system_.op(antecedent) == Op::Wire && system_.stream(antecedent).isMode;
    const auto [entry, isNew] =
        found_.try_emplace({owner, antecedent}, way.guard, way.at, isMode ? antecedent : Value());
    if (!isNew)
      entry->second.holds = system_.any({entry->second.holds, way.guard});
    return way;
  }

  bool remembers(Value value) const {
    return system_.op(value) == Op::Latch ||
           (system_.op(value) == Op::Ite && system_.op(system_.operand(value, 0)) == Op::Latch);
  }

  void visit(Value value, bool isNegated, const Way& way) {
    const Op op = system_.op(value);
    const llvm::ArrayRef<Value> operands = system_.operands(value);
    if (op == (isNegated ? Op::Or : Op::And)) {
      for (const Value operand : operands)
        reach({operand, isNegated}, way);
    } else if (op == Op::Not && way.depth != Streams) {
      reach({operands[0], !isNegated}, way);
    } else if (op == (isNegated ? Op::And : Op::Or) && way.depth != Streams) {
      disjunction(value, isNegated, way);
    } else if (isNegated) {
      return;
    } else if (op == Op::Wire) {
      const ir::Stream& stream = system_.stream(value);
      reach({operands[0], false},
            {way.guard, stream.definition && !stream.call ? stream.definition : way.at,
             way.depth == Top ? Top : Streams, way.isInOutput || stream.role == ir::Role::Output});
    } else if (op == Op::Latch && way.depth == Top && latches_.insert(value).second) {
      reach({system_.next(value), false}, {system_.boolean(true), way.at, Top});
    } else if (op == Op::Implies) {
      reach({operands[1], false}, ask(value, operands[0], way));
    } else if (op == Op::Ite && (remembers(value) || way.depth != Streams)) {
      for (const bool isElse : {false, true}) {
        const Value test = valueOf({operands[0], isElse}), branch = operands[isElse ? 2 : 1];
        if (!system_.constant(branch))
          reach({branch, false}, remembers(value)
                                     ? Way{system_.all({way.guard, test}), way.at, way.depth}
                                     : ask(value, test, way));
      }
    }
  }

  /// Whether it names a stream that is no input.
  bool namesResult(Value root) const {
    llvm::SetVector<Value> parts;
    parts.insert(root);
    for (size_t done = 0; done < parts.size(); ++done) {
      const Value part = parts[done];
      if (system_.op(part) == Op::Wire && system_.stream(part).role != ir::Role::Hidden &&
          !system_.stream(part).isParameter)
        return true;
      parts.insert_range(system_.operands(part));
    }
    return false;
  }

  /// Its antecedent is its negated operands; or, where all or none are, those before the last.
  void disjunction(Value value, bool isNegated, const Way& way) {
    std::vector<Literal> parts, open{{value, isNegated}};
    while (!open.empty() && parts.size() + open.size() < tuning::vacuityMostParts) {
      const auto [part, negated] = open.back();
      open.pop_back();
      const Op op = system_.op(part);
      if (op != Op::Not && op != (negated ? Op::And : Op::Or))
        parts.emplace_back(part, negated);
      else
        for (const Value operand : llvm::reverse(system_.operands(part)))
          open.emplace_back(operand, negated != (op == Op::Not));
    }
    const size_t negated = llvm::count_if(parts, std::mem_fn(&Literal::second));
    // A choice of outcomes, a redundant design, or "has ever been", is no implication.
    const auto isMemory = [&](Literal each) { return remembers(each.first); };
    if (!open.empty() ||
        (negated == 0 && (way.depth != Top || way.isInOutput || llvm::any_of(parts, isMemory) ||
                          namesResult(parts.front().first))))
      return;
    std::ranges::stable_partition(parts, &Literal::second);
    const size_t count = negated == 0 || negated == parts.size() ? parts.size() - 1 : negated;
    std::vector<Value> conjuncts;
    for (const auto& [part, isPartNegated] : llvm::ArrayRef(parts).take_front(count))
      conjuncts.push_back(valueOf({part, !isPartNegated}));
    const Way inner = ask(value, system_.all(conjuncts), way);
    if (count + 1 == parts.size())
      reach(parts.back(), inner);
  }

  ir::System& system_;
  std::map<Literal, Way> open_;
  std::map<std::pair<Value, Value>, Antecedent> found_;
  llvm::DenseSet<Value> latches_;
};

} // namespace

std::vector<Antecedent> antecedentsOf(ir::System& system, const ir::Target& property) {
  return Finder(system).run(property);
}

} // namespace lusv::backend
