#include "passes/module/frames.h"

namespace lusv::passes {

using ir::Item;
using ir::Value;
using ir::Variable;

Treatment treatment(const Item& item, const Frame& frame, const ir::Rules& rules) {
  using enum Treatment;
  const ir::ModuleNode& node = frame.node;
  if ((item.applies == Item::WithBody && !node.hasBody) ||
      (item.applies == Item::WithoutBody && node.hasBody) ||
      (item.applies == Item::AsMain && !frame.isMain()))
    return Ignored;
  switch (item.kind) {
  case Item::Constraint: return Assumed;
  case Item::Assertion:
    return rules.ignoresCalleeAssertions && (!frame.isMain() || frame.asCallee) ? Ignored : Assumed;
  case Item::Property: return Checked;
  case Item::Reach:
  case Item::Fault: return Sought;
  case Item::Assumption:
    return frame.isMain() ? Assumed : item.isStatic && node.hasBody ? Ignored : Checked;
  case Item::Guarantee:
    if (node.isRecursive)
      return frame.trusted && frame.trusted->contains(item.id) ? Assumed : Ignored;
    return !node.hasBody ? Assumed : item.isStatic && !frame.asCallee ? Ignored : Checked;
  case Item::Clock: break;
  }
  return Ignored;
}

bool readsDifferentlyAsCallee(const ir::Module& module, const ir::ModuleNode& node) {
  const Frame main{node, ir::noNode};
  const Frame called{.node = node, .index = ir::noNode, .asCallee = true};
  return llvm::any_of(node.items, [&](const Item& item) {
    return treatment(item, main, module.rules) != treatment(item, called, module.rules);
  });
}

Frames::Frames(const ir::Module& module, ir::NodeIndex main, ir::Diagnostics& diagnostics,
               InlineOptions& options)
    : module_(module), diagnostics_(diagnostics), cancellation_(options.cancellation) {
  checkSize(main);
  all.push_back({module.nodes[module.globals], module.globals});
  all.push_back({.node = module.nodes[main],
                 .index = main,
                 .parent = &globals(),
                 .asCallee = options.asCallee,
                 .trusted = &options.trusted});
  llvm::StringMap<unsigned> counts;
  expand(globals(), nullptr, counts);
  expand(this->main(), nullptr, counts);
}

void Frames::overLimit(const ir::Location& at, const llvm::Twine& what, size_t limit) {
  diagnostics_.error(at, what + " is over the limit of " + llvm::Twine(limit));
  throw NotInlined();
}

/// Calls can double a program at each level, so this looks before anything is made.
void Frames::checkSize(ir::NodeIndex main) {
  std::map<ir::NodeIndex, size_t> copies{{module_.globals, 1}, {main, 1}};
  size_t total = 0;
  for (auto each = copies.rbegin(); each != copies.rend(); ++each) {
    const auto [index, times] = *each;
    const ir::ModuleNode& node = module_.nodes[index];
    total += times * (1 + node.variables.size() + node.items.size());
    if (total > limits::operations)
      overLimit(module_.nodes[main].location,
                "with its calls inlined, the number of operations in '" + module_.nodes[main].name +
                    "'",
                limits::operations);
    for (const ir::Instance& instance : node.instances)
      copies[instance.callee] += times;
  }
}

void Frames::count(const Frame& frame) {
  nameBytes_ += frame.prefix.size();
  for (const Value value : frame.node.variables) {
    const ir::Stream& stream = module_.variable(value)->stream;
    if (stream.role == ir::Role::Hidden)
      continue;
    nameBytes_ += 2 * frame.prefix.size() + stream.name.size();
    if (++streams_ > limits::streams)
      overLimit(stream.location, "with calls inlined and arrays expanded, the number of streams",
                limits::streams);
  }
  if (nameBytes_ > limits::nameBytes)
    overLimit(frame.node.location, "with their paths of calls, the length of the streams' names",
              limits::nameBytes);
}

/// `clock` is the nearest frame whose call has a condition; with none, the frame runs at every step
/// and all its faults count. Under one, a call with no memory is never shared: it has no unknown
/// start, and its faults may count elsewhere than the other's.
void Frames::expand(Frame& frame, const Frame* clock, llvm::StringMap<unsigned>& counts) {
  cancellation_.poll();
  count(frame);
  for (const Item& item : frame.node.items)
    if (item.kind == Item::Clock)
      frame.clocks[item.subject] = item.condition;
  frame.isSampled = frame.instance &&
                    (frame.parent->isSampled || frame.parent->clocks.contains(frame.instance->id));
  const auto isOwn = [&](Value value, Variable::Kind kind) {
    return module_.variable(value) && module_.variable(value)->kind == kind;
  };
  for (const ir::Instance& instance : frame.node.instances) {
    const ir::ModuleNode& callee = module_.nodes[instance.callee];
    const bool isPlain = isOwn(instance.tick, Variable::Tick) &&
                         isOwn(instance.reset, Variable::Reset) &&
                         isOwn(instance.present, Variable::Present) &&
                         instance.use >= ir::Use::byCaller && !instance.over;
    Frame* own = nullptr;
    Frame** place = &own;
    if (isPlain && callee.isShared && (!clock || callee.hasMemory)) {
      CallKey key{instance.callee, {{clock, Value()}}};
      for (const Value argument : instance.arguments)
        key.second.emplace_back(module_.constant(argument) ? nullptr : &frame, argument);
      place = &shared_[key];
    }
    if (!*place) {
      const std::string name = callee.name + "~" + std::to_string(counts[callee.name]++);
      all.push_back({callee, instance.callee, &frame, &instance,
                     std::make_shared<ir::Call>(frame.call, callee.name, name, instance.id),
                     frame.prefix + name + "."});
      *place = &all.back();
      all.back().isFamily = frame.isFamily || instance.over;
      all.back().trusted = frame.trusted;
      llvm::StringMap<unsigned> inner;
      expand(**place, isPlain ? clock : *place, inner);
    }
    frame.callees.push_back(*place);
  }
}

} // namespace lusv::passes
