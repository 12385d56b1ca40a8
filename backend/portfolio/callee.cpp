#include "backend/portfolio/callee.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Cutter {
public:
  Cutter(const ir::System& whole, const ir::CallRef& call)
      : whole_(whole), prefix_(ir::pathOf(call) + ".") {
    for (const Value wire : whole.wires())
      if (whole.stream(wire).isParameter && whole.stream(wire).call == call &&
          !whole.constant(whole.operand(wire, 0)))
        arguments_.insert(whole.operand(wire, 0));
    ir::copyFunctions(whole, result.system);
  }

  /// Nothing if it `staysWithin`, and reads a variable that is neither the call's nor copied yet.
  Value copy(Value root, bool staysWithin) {
    llvm::SmallSetVector<Value, 16> parts;
    parts.insert(root);
    std::vector<Value> variables;
    for (size_t done = 0; done < parts.size(); ++done) {
      const Value part = parts[done];
      if (images_.contains(part))
        continue;
      if (!arguments_.contains(part) && !isVariable(whole_.op(part))) {
        parts.insert_range(whole_.operands(part));
        continue;
      }
      if (staysWithin && !arguments_.contains(part) &&
          !whole_.stream(part).name.starts_with(prefix_))
        return {};
      variables.push_back(part);
      if (isLatch(part))
        parts.insert(whole_.next(part));
    }
    ir::System& own = result.system;
    for (const Value variable : variables) {
      const ir::Stream stream{std::to_string(result.meanings.size())};
      images_[variable] = isLatch(variable) ? own.addLatch(whole_.type(variable), stream)
                                            : own.addInput(whole_.type(variable), stream);
      result.meanings.emplace_back(images_[variable], variable);
    }
    for (const Value latch :
         llvm::make_filter_range(variables, [&](Value each) { return isLatch(each); })) {
      if (whole_.init(latch))
        own.setInit(images_.at(latch), own.makeConstant(*whole_.constant(whole_.init(latch))));
      const Value next = ir::translate(whole_, whole_.next(latch), own, images_);
      own.setNext(images_.at(latch), next);
    }
    return ir::translate(whole_, root, own, images_);
  }

  Callee result;

private:
  bool isLatch(Value value) const {
    return whole_.op(value) == Op::Latch && !arguments_.contains(value);
  }

  const ir::System& whole_;
  std::string prefix_;
  llvm::DenseSet<Value> arguments_;
  ir::ValueMap images_;
};

} // namespace

Callee cutOut(const ir::System& whole, llvm::ArrayRef<uint32_t> targets) {
  Cutter cutter(whole, whole.targets[targets[0]].call);
  ir::System& own = cutter.result.system;
  for (const uint32_t target : targets) {
    ir::Target copy{std::to_string(own.targets.size())};
    for (const Value each : whole.targets[target].cases)
      copy.cases.push_back(cutter.copy(each, false));
    own.targets.push_back(std::move(copy));
  }
  for (const ir::Assumption& assumption : whole.assumptions)
    if (const Value condition = cutter.copy(assumption.condition, true))
      own.assumptions.push_back({condition});
  return std::move(cutter.result);
}

} // namespace lusv::backend
