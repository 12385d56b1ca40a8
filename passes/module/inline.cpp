// Turns each frame's items into assumptions and targets.
#include "passes/module/inline.h"

#include "ir/binders.h"
#include "ir/stack.h"
#include "passes/module/ties.h"

namespace lusv::passes {
namespace {

using ir::Instance;
using ir::Item;
using ir::Op;
using ir::Use;
using ir::Value;
using ir::Variable;

class Inliner {
public:
  Inliner(const ir::Module& module, ir::NodeIndex main, ir::Diagnostics& diagnostics,
          InlineOptions& options)
      : module_(module), diagnostics_(diagnostics), frames_(module, main, diagnostics, options),
        system_(result_.system), build_(system_), options_(options), functions_(module, system_),
        copier_(module, system_, functions_, diagnostics, options), ties_(system_) {}

  ir::Inlined run() {
    system_.name = frames_.main().node.name;
    for (const Value value :
         llvm::concat<const Value>(frames_.main().node.captures, frames_.globals().node.captures)) {
      if (const ir::NodeIndex owner = module_.variable(value)->owner;
          owner != ir::noNode && owner != module_.globals) {
        diagnostics_.error(
            frames_.main().node.location,
            "this node reads a variable of its caller, so it cannot be the main node");
        throw NotInlined();
      }
    }
    copyStreams(frames_.main(), ir::Role::Input);
    for (Frame& frame : frames_.all)
      copyStreams(frame, ir::Role::Local);
    walk(frames_.globals());
    walk(frames_.main());
    for (Frame& frame : frames_.all)
      if (frame.isSampled || !frame.clocks.empty())
        markPresence(frame);
    for (Frame& frame : frames_.all)
      if (options_.obligations != InlineOptions::None)
        addObligations(frame);
    copier_.finish();
    for (const Frame& frame : frames_.all)
      for (const ir::Branching& each : frame.node.branchings)
        if (const Value test = frame.images.lookup(each.condition); test && !system_.isOpen(test))
          system_.branchings.push_back({test, each.yes, each.no, frame.call});
    result_.definitions = functions_.define(diagnostics_, options_);
    ties_.reportCycles(module_.rules, diagnostics_);
    return std::move(result_);
  }

private:
  /// What lowering made is copied only if something reads it.
  void copyStreams(Frame& frame, ir::Role last) {
    for (const Value value : frame.node.variables)
      if (const ir::Stream& stream = module_.variable(value)->stream;
          stream.role <= last || (stream.isAtom && last == ir::Role::Local))
        copier_.image(frame, value);
  }

  void markPresence(Frame& frame) {
    for (const Value value : frame.node.variables) {
      const Variable& variable = *module_.variable(value);
      if (variable.stream.role == ir::Role::Hidden || variable.kind == Variable::Frozen)
        continue;
      const Value exists = copier_.presence(frame, variable.stream.id);
      if (build_.is(exists, true) || system_.isOpen(exists) ||
          system_.isOpen(copier_.image(frame, value)))
        continue;
      Value& wire = clocks_[exists];
      if (!wire)
        wire = system_.addWire(exists, {"clock of " + frame.prefix + variable.stream.name});
      system_.setPresence(copier_.image(frame, value), wire);
    }
  }

  void addObligations(Frame& frame) {
    for (const ir::Decision& decision : frame.node.decisions) {
      const auto owe = [&](Value subject, Value when, const ir::Location& at) {
        for (const bool truth : {true, false}) {
          const Value value = copier_.image(frame, subject);
          const Value isMet = build_.make(Op::And, {copier_.image(frame, decision.isEvaluated),
                                                    when, truth ? value : build_.negate(value)});
          result_.obligations.push_back(
              {at, truth, ir::bindAll(system_, Op::Exists, ir::holesOf(system_, isMet), isMet)});
        }
      };
      if (options_.obligations == InlineOptions::OfDecisions)
        owe(decision.value, build_.boolean(true), decision.location);
      else
        for (const ir::Decision::Condition& condition : decision.conditions)
          owe(condition.value, copier_.image(frame, condition.decides), condition.location);
    }
  }

  /// Takes the items in the order of the source, each callee's at its call.
  void walk(Frame& frame) {
    const ir::ModuleNode& node = frame.node;
    if (node.isAbstraction)
      result_.abstracted[node.id] = node.name;
    else if (node.isRecursive)
      functions_.outputs(node);
    else if (!node.hasBody && node.hasContract)
      result_.imported.insert(node.name);
    if (!node.hasBody && node.hasGuarantees() && !node.isRecursive &&
        (!node.isAbstraction || node.isOpaque))
      result_.believed.insert(node.id);
    size_t next = 0;
    const auto walkCallsBefore = [&](ir::Id id) {
      for (; next < node.instances.size() && node.instances[next].id < id; ++next)
        if (frame.callees[next]->instance == &node.instances[next] &&
            frame.callees[next]->parent == &frame)
          walk(*frame.callees[next]);
    };
    Value premise;
    for (const Item& item : node.items) {
      walkCallsBefore(item.id);
      const Treatment treated = treatment(item, frame, module_.rules);
      if (treated == Treatment::Ignored)
        continue;
      if (item.kind == Item::Guarantee && !premise)
        premise = premiseOf(frame);
      add(item, treated, frame, premise);
    }
    walkCallsBefore(ir::noId);
    tie(frame);
  }

  static bool remembers(const ir::ModuleNode& node) { return !node.isFunction || node.hasMemory; }

  /// Whether the value has held at each of the frame's ticks since it started, this one included.
  Value soFar(Frame& frame, Value value) {
    const Value reset = copier_.control(frame, &Instance::reset);
    const Value tick = copier_.control(frame, &Instance::tick);
    const Copier::Cell latch = hiddenLatch(frame, "so far", true, {value, tick, reset});
    const Value before = build_.either(reset, latch.value);
    const Value holds = build_.both(value, before);
    copier_.setNext(latch, build_.choose(tick, holds, before));
    return holds;
  }

  /// When a callee's guarantees are owed.
  Value premiseOf(Frame& frame) {
    const ir::ModuleNode& node = frame.node;
    std::vector<Value> kept;
    for (const Item& item : node.items)
      if (item.kind == Item::Assumption &&
          treatment(item, frame, module_.rules) == Treatment::Checked)
        kept.push_back(copier_.image(frame, item.condition));
    // The body's assertions, on which its guarantees may rest, are assumed only where it is
    // present.
    if (node.isAbstraction)
      kept.push_back(copier_.control(frame, &Instance::present));
    const Value holds = build_.make(Op::And, kept);
    return !remembers(node) || system_.constant(holds) ? holds : soFar(frame, holds);
  }

  void add(const Item& item, Treatment treated, Frame& frame, Value premise) {
    Value value = copier_.image(frame, item.condition);
    if (item.kind == Item::Guarantee)
      value = build_.implies(premise, value);
    // A call runs while it is absent too, and an assumption that it breaks then ends its
    // guarantees.
    if (item.kind == Item::Assumption && remembers(frame.node) && !system_.constant(value) &&
        !system_.constant(copier_.control(frame, &Instance::present)))
      value = soFar(frame, value);
    if (item.kind == Item::Guarantee || item.kind == Item::Assumption)
      value = build_.implies(copier_.isActive(frame), value);
    if (item.kind == Item::Fault) {
      value = whereUsed(value, item.use, frame);
      if (build_.is(value, false))
        return;
    }
    if (treated == Treatment::Assumed) {
      if (!build_.is(value, true))
        copier_.assume(value, item.location);
      if (!build_.is(value, true) && item.isWeak && !frame.node.isRecursive) {
        system_.assumptions.back().weak = item.id;
        result_.weakItems[item.id] = {frame.node.name, item.name};
      }
      if (frame.node.isRecursive && item.kind == Item::Guarantee)
        result_.imported.insert(frame.node.name);
      return;
    }
    value = treated == Treatment::Checked ? build_.negate(value) : value;
    std::string name = frame.prefix + item.name;
    for (const std::string wanted = name; !targetNames_.try_emplace(name, 1).second;)
      name = wanted + " #" + std::to_string(++targetNames_[wanted]);
    system_.targets.push_back(
        {std::move(name),
         {ir::bindAll(system_, Op::Exists, ir::holesOf(system_, value), value)},
         item.kind == Item::Reach ? ir::Target::Kind::Reach : ir::Target::Kind::Property,
         item.location,
         item.kind == Item::Assumption ? ir::Target::Origin::Assumption : item.origin,
         frame.call,
         item.id,
         item.isStatic || item.origin == ir::Target::Origin::NonVacuity});
  }

  /// Follows a fault outwards, to the steps at which an equation or an item gets its value.
  Value whereUsed(Value fault, uint32_t position, Frame& start) {
    Frame* frame = &start;
    while (position != Use::always && !(position == Use::byCaller && frame->isMain())) {
      if (position == Use::byCaller) {
        position = frame->instance->use;
        frame = frame->parent;
        continue;
      }
      const Use& use = frame->node.uses[position];
      position = use.outer;
      if (use.kind == Use::Guard) {
        fault = build_.both(copier_.image(*frame, use.condition), fault);
        continue;
      }
      const Value tick = copier_.image(*frame, use.tick);
      const Value reset = copier_.image(*frame, use.reset);
      const Value ends = use.kind == Use::Hold ? copier_.image(*frame, use.condition) : tick;
      const Copier::Cell latch = hiddenLatch(*frame, "fault", false, {fault, tick, reset, ends});
      const Value before = build_.both(build_.negate(reset), latch.value);
      if (use.kind == Use::Hold)
        fault = build_.either(fault, build_.both(build_.negate(ends), before));
      copier_.setNext(latch, build_.choose(tick, fault, before));
      fault = use.kind == Use::Delay ? before : fault;
    }
    return build_.both(copier_.isActive(*frame), fault);
  }

  Copier::Cell hiddenLatch(const Frame& frame, const char* name, bool initial,
                           llvm::ArrayRef<Value> reads) {
    return copier_.latch(ir::Type::boolean(), {frame.prefix + name, ir::Role::Hidden, frame.call},
                         initial, ir::holesOf(system_, reads));
  }

  /// The input that a free variable is, or is an element of.
  Value inputOf(Frame& frame, Value variable) {
    Value value = copier_.image(frame, variable);
    while (system_.op(value) == Op::Select)
      value = system_.operand(value, 0);
    return value;
  }

  void tie(Frame& frame) {
    const auto isOwn = [&](const ir::Stream& stream) { return stream.call == frame.call; };
    const auto isOutside = [&](const ir::Stream& stream) {
      const ir::Call* call = stream.call.get();
      while (call && call != frame.call.get())
        call = call->caller.get();
      return call != frame.call.get();
    };
    std::map<Value, std::vector<Value>> choices;
    for (const Value value : frame.node.variables)
      if (const Variable& leaf = *module_.variable(value); leaf.kind == Variable::Choice)
        choices[leaf.operands[0]].push_back(inputOf(frame, value));
    for (const auto& [condition, chosen] : choices)
      ties_.add(chosen, copier_.image(frame, condition), [&](const ir::Stream& stream) {
        return isOutside(stream) || (isOwn(stream) && stream.role != ir::Role::Hidden);
      });
    if (frame.node.hasBody || frame.node.isAbstraction || frame.node.isRecursive || frame.isMain())
      return;
    std::vector<Value> outputs, guarantees;
    for (const Value output : frame.node.outputs)
      if (const Variable& leaf = *module_.variable(output);
          leaf.kind == Variable::Free && frame.images.contains(output))
        outputs.push_back(inputOf(frame, output));
    for (const Item& item : frame.node.items)
      if (item.kind == Item::Guarantee && item.applies != Item::AsMain)
        guarantees.push_back(copier_.image(frame, item.condition));
    ties_.add(outputs, guarantees, [&](const ir::Stream& stream) {
      return isOutside(stream) || (isOwn(stream) && stream.isParameter);
    });
  }

  const ir::Module& module_;
  ir::Diagnostics& diagnostics_;
  Frames frames_;
  ir::Inlined result_;
  ir::System& system_;
  ir::Builder build_;
  const InlineOptions& options_;
  Functions functions_;
  Copier copier_;
  Ties ties_;
  llvm::StringMap<unsigned> targetNames_;
  llvm::DenseMap<Value, Value> clocks_;
};

} // namespace

std::optional<ir::Inlined> inlineCalls(const ir::Module& module, ir::NodeIndex main,
                                       ir::Diagnostics& diagnostics, InlineOptions options) try {
  const size_t errorsBefore = diagnostics.errorCount();
  std::optional<ir::Inlined> result;
  ir::onLargeStack([&] { result = Inliner(module, main, diagnostics, options).run(); });
  return diagnostics.errorCount() == errorsBefore ? std::move(result) : std::nullopt;
} catch (const NotInlined&) {
  return std::nullopt;
}

} // namespace lusv::passes
