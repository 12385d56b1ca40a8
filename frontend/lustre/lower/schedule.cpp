// Copies a netlist's draft into a system, operands first, and finds the cycles on the way.
#include "frontend/lustre/lower/netlist.h"

#include <llvm/ADT/BitVector.h>

namespace lusv::lustre {

class Netlist::Scheduler {
public:
  Scheduler(const Netlist& netlist, Dialect dialect, Reporter& reporter)
      : netlist_(netlist), draft_(netlist.draft), dialect_(dialect), reporter_(reporter),
        images_(draft_.size()), open_(draft_.size()) {}

  ir::System run() {
    system_.name = draft_.name;
    for (const llvm::ArrayRef<Value> variables : {draft_.inputs(), draft_.latches()})
      for (const Value variable : variables)
        if (draft_.stream(variable).role == ir::Role::Input)
          image(variable);
    for (const Value stream : netlist_.declared_)
      image(stream);
    for (const ir::Assumption& assumption : draft_.assumptions)
      system_.assumptions.push_back({image(assumption.condition), assumption.location});
    system_.targets = draft_.targets;
    for (ir::Target& target : system_.targets)
      target.cases = {image(target.cases[0])};
    for (const Value stream : cut_) {
      const Definition& equation = netlist_.definitions_.at(stream);
      system_.assumptions.push_back(
          {system_.make(Op::Eq, {images_[stream.id], image(equation.value)}), equation.at});
    }
    for (size_t done = 0; done < latches_.size();) {
      const Value latch = latches_[done++];
      system_.setNext(images_[latch.id], image(draft_.next(latch)));
    }
    return std::move(system_);
  }

private:
  llvm::ArrayRef<Value> reads(Value value) const {
    const auto found = netlist_.definitions_.find(value);
    return found == netlist_.definitions_.end() ? draft_.operands(value)
                                                : llvm::ArrayRef(found->second.value);
  }

  Value image(Value root) {
    std::vector<std::pair<Value, size_t>> path{{root, 0}};
    while (!path.empty()) {
      auto& [value, read] = path.back();
      open_.set(value.id);
      if (!images_[value.id] && read < reads(value).size()) {
        const Value operand = reads(value)[read++];
        if (open_[operand.id])
          breakCycle(path, operand);
        else if (!images_[operand.id])
          path.emplace_back(operand, 0);
        continue;
      }
      if (!images_[value.id])
        images_[value.id] = copy(value);
      open_.reset(value.id);
      path.pop_back();
    }
    return images_[root.id];
  }

  /// Makes the cycle's last stream an input, and gives up the walk below it.
  void breakCycle(std::vector<std::pair<Value, size_t>>& path, Value start) {
    std::vector<Value> cycle;
    for (const auto& [value, read] : llvm::reverse(path)) {
      if (netlist_.definitions_.contains(value))
        cycle.push_back(value);
      if (value == start)
        break;
    }
    report(cycle);
    const Value stream = cycle.front();
    for (; path.back().first != stream; path.pop_back())
      open_.reset(path.back().first.id);
    images_[stream.id] = system_.addInput(draft_.type(stream), draft_.stream(stream));
    cut_.push_back(stream);
  }

  void report(llvm::ArrayRef<Value> cycle) {
    constexpr size_t mostNamed = 12;
    std::string names;
    for (const Value stream : llvm::reverse(cycle.take_back(mostNamed)))
      names += draft_.stream(stream).name + " -> ";
    names += (cycle.size() > mostNamed ? "... -> " : "") + draft_.stream(cycle.back()).name;
    const ir::Location& at = netlist_.definitions_.at(cycle.back()).at;
    const std::string message =
        "these streams depend on each other with no 'pre' between: " + names;
    if (dialect_ == Dialect::Kind2)
      reporter_.diagnostics.error(at, message);
    else
      reporter_.diagnostics.warning(at, message);
    reporter_.dialectsDiffer(at, "such a cycle is an error",
                             "the equations on a cycle are constraints");
  }

  Value copy(Value value) {
    const Op op = draft_.op(value);
    if (op == Op::Const)
      return system_.makeConstant(*draft_.constant(value));
    if (op == Op::Latch) {
      latches_.push_back(value);
      const Value init = draft_.init(value);
      return system_.addLatch(draft_.type(value), draft_.stream(value), init ? copy(init) : init);
    }
    llvm::SmallVector<Value> operands;
    for (const Value operand : reads(value))
      operands.push_back(images_[operand.id]);
    if (op == Op::Input && operands.empty())
      return system_.addInput(draft_.type(value), draft_.stream(value));
    if (op == Op::Input) {
      ir::Stream stream = draft_.stream(value);
      stream.definition = netlist_.definitions_.at(value).at;
      return system_.addWire(operands[0], std::move(stream));
    }
    ir::Parameter parameter = draft_.parameter(value);
    if (op == Op::Apply) {
      const auto [entry, isNew] = functions_.try_emplace(parameter.index);
      if (isNew)
        entry->second = system_.addFunction(draft_.functions()[parameter.index]);
      parameter.index = entry->second;
    }
    return system_.make(op, operands, parameter);
  }

  const Netlist& netlist_;
  const ir::System& draft_;
  Dialect dialect_;
  Reporter& reporter_;
  ir::System system_;
  std::vector<Value> images_, latches_;
  std::vector<Value> cut_;
  llvm::BitVector open_;
  llvm::DenseMap<uint32_t, uint32_t> functions_;
};

ir::System Netlist::finish(Dialect dialect, Reporter& reporter) const {
  return Scheduler(*this, dialect, reporter).run();
}

} // namespace lusv::lustre
