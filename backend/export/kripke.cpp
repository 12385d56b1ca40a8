#include "backend/export/kripke.h"

#include "backend/smt/unrolling.h"
#include "ir/cone.h"
#include "ir/evaluator.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Scalar;
using ir::Value;
using Valuation = std::vector<Scalar>;

struct Refused {};

class GraphEnumerator {
public:
  GraphEnumerator(const ir::System& system, const Labelling& labelling,
                  ir::Diagnostics& diagnostics)
      : system_(system), labelling_(labelling), diagnostics_(diagnostics),
        roots_(ir::verdictRoots(system)), evaluator_(system, roots_, nullptr) {
    for (const Value value : ir::fullCone(system, roots_))
      if (isVariable(system.op(value)))
        (system.op(value) == Op::Latch ? latches_ : inputs_).push_back(value);
  }

  std::string run() {
    const std::vector<Valuation> choices =
        combinations(inputs_, [&](Value input) { return domain(input); });
    const size_t firstStates = addFirstStates();
    for (size_t state = 0; state < states_.size(); ++state) {
      firstWorld_.push_back(worlds_.size());
      if ((state + 1) * choices.size() > 10 * mostEdges)
        refuse({},
               "the number of steps to try is over the limit of " + llvm::Twine(10 * mostEdges));
      for (const auto [latch, value] : llvm::zip(latches_, *states_[state]))
        evaluator_.set(latch, value);
      for (const Valuation& choice : choices)
        addWorld(choice);
    }
    firstWorld_.push_back(worlds_.size());
    return print(labelling_.rootsAtInitial ? firstWorld_[firstStates] : worlds_.size());
  }

private:
  struct LabelledStep {
    std::vector<bool> truths; ///< By target.
    size_t next;              ///< A state.
  };

  [[noreturn]] void refuse(const ir::Location& at, const llvm::Twine& why) const {
    diagnostics_.error(at, "cannot export to kripke: " + why);
    throw Refused();
  }

  [[noreturn]] void tooLarge() const {
    refuse({}, "the graph is over the limit of " + llvm::Twine(mostWorlds) + " worlds");
  }

  std::vector<Scalar> domain(Value variable) const {
    const ir::Stream& stream = system_.stream(variable);
    const ir::Type type = system_.type(variable);
    const ir::SourceType source = stream.type ? *stream.type : ir::SourceType();
    // Only these are sure to keep to their subrange.
    const bool isBounded = stream.role == ir::Role::Input || system_.op(variable) == Op::Latch;
    mpz_class low = 0, high = 1;
    if (!source.enumerators.empty())
      high = source.enumerators.size() - 1;
    else if (source.low && source.high && isBounded)
      std::tie(low, high) = std::pair(*source.low, *source.high);
    else if (type.isBitVec())
      high = (mpz_class(1) << type.width) - 1;
    else if (!type.isBool())
      refuse(stream.location, "'" + stream.name + "' can take any " + toString(type) +
                                  " value; give it a finite type");
    if (high - low >= mostWorlds)
      tooLarge();
    std::vector<Scalar> values;
    for (; low <= high; ++low)
      values.push_back(Scalar::ofInteger(type, low));
    return values;
  }

  std::vector<Valuation>
  combinations(llvm::ArrayRef<Value> variables,
               llvm::function_ref<std::vector<Scalar>(Value)> valuesOf) const {
    std::vector<Valuation> all(1);
    for (const Value variable : variables) {
      const std::vector<Scalar> values = valuesOf(variable);
      if (all.size() * values.size() > mostWorlds)
        tooLarge();
      for (const Valuation& shorter : std::exchange(all, {}))
        for (const Scalar& value : values)
          all.emplace_back(shorter).push_back(value);
    }
    return all;
  }

  /// A latch with no initial value needs all its values only if the first step reads it.
  size_t addFirstStates() {
    Unrolling first(system_, Unrolling::Initial);
    std::vector<Value> read;
    read.reserve(roots_.size() + latches_.size());
    for (const Value root : roots_)
      read.push_back(first.at(root, 0));
    for (const Value latch : latches_)
      read.push_back(first.at(system_.next(latch), 0));
    read = ir::stepCone(first.flat, read);
    for (const Valuation& state : combinations(latches_, [&](Value latch) -> std::vector<Scalar> {
           if (system_.init(latch))
             return {*system_.constant(system_.init(latch))};
           return llvm::binary_search(read, first.at(latch, 0))
                      ? domain(latch)
                      : std::vector{Scalar::zero(system_.type(latch))};
         }))
      number(state);
    return states_.size();
  }

  size_t number(Valuation state) {
    const auto [entry, isNew] = numbers_.try_emplace(std::move(state), states_.size());
    if (isNew)
      states_.push_back(&entry->first);
    return entry->second;
  }

  void addWorld(const Valuation& choice) {
    for (const auto [input, value] : llvm::zip(inputs_, choice))
      evaluator_.set(input, value);
    evaluator_.evaluate();
    const auto holds = [&](Value each) { return evaluator_.holds(each); };
    if (!llvm::all_of(llvm::ArrayRef(roots_).take_front(system_.assumptions.size()), holds))
      return;
    if (worlds_.size() == mostWorlds)
      tooLarge();
    LabelledStep& world = worlds_.emplace_back();
    for (const ir::Target& target : system_.targets)
      world.truths.push_back(llvm::any_of(target.cases, holds));
    Valuation next;
    for (const Value latch : latches_)
      next.push_back(evaluator_.get(system_.next(latch)));
    world.next = number(std::move(next));
  }

  std::string print(size_t rooted) const {
    std::string body;
    llvm::raw_string_ostream out(body);
    for (size_t world = 0; world <= worlds_.size(); ++world) {
      out << "v";
      for (const auto [i, variable] : llvm::enumerate(labelling_.variables))
        out << (world > 0 && worlds_[world - 1].truths[i] ? " " : " -") << variable;
      out << " 0\n";
    }
    size_t edges = 0;
    std::set<uint32_t> relations;
    const auto edge = [&](uint32_t relation, size_t from, size_t to) {
      if (++edges > mostEdges)
        refuse({}, "the graph is over the limit of " + llvm::Twine(mostEdges) + " edges");
      relations.insert(relation);
      out << "v r" << relation << " w" << from << " w" << to << "\n";
    };
    for (size_t world = 1; world <= rooted; ++world)
      edge(0, 0, world);
    for (const auto [from, world] : llvm::enumerate(worlds_)) {
      for (size_t to = firstWorld_[world.next]; to < firstWorld_[world.next + 1]; ++to) {
        edge(1, from + 1, to + 1);
        for (const auto [i, relation] : llvm::enumerate(labelling_.relations))
          if (worlds_[to].truths[labelling_.variables.size() + i])
            edge(relation, from + 1, to + 1);
      }
    }
    return "v " +
           std::to_string(labelling_.variables.empty() ? 0
                                                       : std::ranges::max(labelling_.variables)) +
           " " + std::to_string(worlds_.size() + 1) + " " + std::to_string(relations.size()) + " " +
           std::to_string(edges) + "\n" + body;
  }

  const ir::System& system_;
  const Labelling& labelling_;
  ir::Diagnostics& diagnostics_;
  std::vector<Value> roots_, latches_, inputs_;
  ir::Evaluator evaluator_;
  std::map<Valuation, size_t> numbers_;
  std::vector<const Valuation*> states_;
  std::vector<size_t> firstWorld_; ///< By state. Its worlds lie together.
  std::vector<LabelledStep> worlds_;
};

} // namespace

std::optional<std::string> kripke(const ir::System& system, const Labelling& labelling,
                                  ir::Diagnostics& diagnostics) try {
  return GraphEnumerator(system, labelling, diagnostics).run();
} catch (const Refused&) {
  return std::nullopt;
}

} // namespace lusv::backend
