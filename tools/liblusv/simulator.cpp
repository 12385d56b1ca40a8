#include "backend/portfolio/decider.h"
#include "ir/replay.h"
#include "tools/liblusv/circuit.h"

#include "ir/cone.h"
#include <lusv/simulator.h>

namespace lusv {

struct Simulator::State {
  std::shared_ptr<detail::Circuit> circuit;
  ir::System system;
  Status runnable, lastStep;
  detail::UnseenFailures failures;
  std::optional<ir::Evaluator> evaluator;
  std::vector<bool> isModal;                                        ///< By value id.
  std::vector<std::pair<ir::Value, ir::Scalar>> pending;            ///< Set since the last step.
  std::vector<ir::FunctionTable> tables{system.functions().size()}; ///< Each gives zero.
  bool hasStepped = false;

  Result<ir::Value> find(const Net& net) const {
    Result<ir::Value> value = detail::Access::value(net, circuit);
    if (value && value->id >= system.size())
      return Error{"this net was made after the simulator"};
    if (value && isModal[value->id])
      return Error{"'box' and 'diamond' have no value on a run"};
    return value;
  }

  Status set(const Net& variable, const std::string& value) {
    const Result<ir::Value> found = find(variable);
    if (!found)
      return Error{found.error()};
    const ir::Op op = system.op(*found);
    if (op != ir::Op::Input && (op != ir::Op::Latch || system.init(*found) || hasStepped))
      return Error{
          "only an input can be set or, before the first step, a latch with no initial value"};
    const ir::Stream& stream = system.stream(*found);
    llvm::Expected<ir::Scalar> scalar =
        ir::parseDisplayed(value, system.type(*found), stream.type.get());
    if (!scalar)
      return Error{"for '" + stream.name + "': " + llvm::toString(scalar.takeError())};
    pending.emplace_back(*found, std::move(*scalar));
    return {};
  }
};

Simulator::Simulator(const Context& context)
    : state_(std::make_unique<State>(detail::Access::circuit(context),
                                     detail::Access::circuit(context)->system)) {
  const ir::System& system = state_->system;
  state_->failures = state_->circuit->failures;
  std::vector<ir::Value> roots;
  state_->isModal = ir::modalValues(system);
  for (uint32_t id = 0; id < system.size(); ++id)
    if (!state_->isModal[id] && !system.isOpen({id}))
      roots.push_back({id});
  state_->runnable = detail::checkRunnable(system, {});
  if (state_->runnable)
    state_->evaluator.emplace(
        system, roots,
        [&system](uint32_t function, llvm::ArrayRef<ir::Scalar>) {
          return ir::Scalar::zero(system.functions()[function].result);
        },
        ir::underTables(backend::decideInWorker, state_->tables));
}

Simulator::Simulator(Simulator&&) noexcept = default;
Simulator& Simulator::operator=(Simulator&&) noexcept = default;
Simulator::~Simulator() = default;

Status Simulator::set(const Net& variable, const std::string& value) {
  return state_->failures.watch("set", state_->set(variable, value));
}

Result<bool> Simulator::step() {
  const Status asked = state_->failures.check();
  state_->lastStep = asked ? state_->runnable : asked;
  if (!state_->lastStep)
    return Error{state_->lastStep.error()};
  ir::Evaluator& evaluator = *state_->evaluator;
  if (std::exchange(state_->hasStepped, true))
    evaluator.advance();
  for (const auto& [variable, value] : std::exchange(state_->pending, {}))
    evaluator.set(variable, value);
  evaluator.evaluate();
  for (const ir::Assumption& each : state_->system.assumptions)
    if (!evaluator.get(each.condition).isKnown())
      return Error{"a quantifier or a recursive call in an assumption cannot be decided"};
  return llvm::all_of(state_->system.assumptions,
                      [&](const ir::Assumption& each) { return evaluator.holds(each.condition); });
}

Result<std::string> Simulator::value(const Net& net) const {
  const Result<ir::Value> found = state_->find(net);
  if (!found)
    return Error{found.error()};
  if (!state_->lastStep)
    return Error{"the last step() failed: " + state_->lastStep.error()};
  if (!state_->hasStepped)
    return Error{"there is no value yet; call step() first"};
  return ir::display(state_->evaluator->get(*found),
                     detail::sourceType(state_->system, *found, net.type()).get());
}

} // namespace lusv
