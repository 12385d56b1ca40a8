#include "ir/module_text.h"

#include "ir/printer.h"
#include "ir/text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {
namespace {

using namespace text;
using Attributes = std::vector<std::string>;

template <class Of, size_t count>
Attributes flags(const Of& subject, const Flag<Of> (&table)[count]) {
  Attributes words;
  for (const auto& [word, field] : table)
    if (subject.*field)
      words.push_back(word.str());
  return words;
}

std::string label(const std::string& name, Id id) {
  return identifier(name + "#" + std::to_string(id));
}

void addUse(uint32_t use, Attributes& attributes) {
  if (use != Use::byCaller)
    attributes.push_back(use == Use::always ? "use always" : "use " + std::to_string(use));
}

class Printer {
public:
  Printer(const Module& module, llvm::raw_ostream& out) : module_(module), out_(out) {}

  void run() {
    out_ << "module {\n";
    if (const Attributes rules = flags(module_.rules, ruleFlags); !rules.empty())
      endLine(out_ << "  rules", rules, {});
    printFunctions(module_, out_);
    llvm::SetVector<Value> unowned;
    for (const ModuleNode& node : module_.nodes)
      for (const Value value : node.captures)
        if (module_.variable(value)->owner == noNode)
          unowned.insert(value);
    auto sorted = unowned.takeVector();
    std::ranges::sort(sorted, {}, [&](Value value) { return module_.variable(value)->stream.id; });
    for (const Value value : sorted)
      declare(value, "  ");
    for (const auto [index, node] : llvm::enumerate(module_.nodes))
      print(node, index == module_.globals);
    out_ << "}\n";
  }

private:
  void print(const ModuleNode& node, bool isGlobals) {
    out_ << "  node @" << label(node.name, node.id) << " {\n";
    Attributes about = flags(node, nodeFlags);
    if (isGlobals)
      about.emplace_back("globals");
    if (node.defines != noId)
      about.push_back("defines " + std::to_string(node.defines));
    about.push_back("variant " + inQuotes(node.variant));
    endLine(line("outputs", node.outputs), about, node.location);

    numbers_.clear();
    for (const Value value : node.variables)
      for (const Value operand : module_.variable(value)->operands)
        number(operand);
    ModuleNode copy = node;
    forEachValue(copy, [&](Value value) { number(value); });
    for (const Value value : node.variables)
      declare(value, "    ");
    for (const Value value : std::exchange(order_, {})) {
      out_ << "    " << use(value) << " = " << operation(module_, value);
      list(module_.operands(value)) << "\n";
    }
    for (const auto [position, each] : llvm::enumerate(node.uses)) {
      Attributes attributes{"number " + std::to_string(position)};
      addUse(each.outer, attributes);
      endLine(line(useKinds[each.kind], {each.condition, each.tick, each.reset}), attributes, {});
    }
    llvm::for_each(node.instances, [&](const Instance& each) { print(each); });
    llvm::for_each(node.items, [&](const Item& each) { print(each); });
    for (const Decision& decision : node.decisions) {
      endLine(line("decision", {decision.value, decision.isEvaluated}),
              {"id " + std::to_string(decision.id)}, decision.location);
      for (const auto [position, condition] : llvm::enumerate(decision.conditions))
        endLine(line("condition", condition.value), {"number " + std::to_string(position)},
                condition.location);
    }
    out_ << "  }\n";
  }

  void print(const Instance& instance) {
    const ModuleNode& callee = module_.nodes[instance.callee];
    std::vector<Value> values{instance.tick, instance.reset, instance.present};
    llvm::append_range(values, instance.arguments);
    Attributes attributes{"id " + std::to_string(instance.id)};
    if (instance.isInBody)
      attributes.emplace_back("body");
    addUse(instance.use, attributes);
    addOver(instance.over, attributes);
    for (const Location& at : instance.places)
      if (at)
        attributes.push_back("argument " + place(at));
    endLine(line("instance @" + label(callee.name, callee.id), values), attributes,
            instance.location);
  }

  void print(const Item& item) {
    Attributes attributes{"id " + std::to_string(item.id)};
    if (item.applies != Item::Always)
      attributes.push_back("applies " + applications[item.applies].str());
    if (item.origin != Target::Origin::Generated)
      attributes.push_back("origin " + origins[static_cast<int>(item.origin)].str());
    if (item.isStatic)
      attributes.emplace_back("static");
    if (item.isWeak)
      attributes.emplace_back("weak");
    if (item.subject != noId)
      attributes.push_back("of " + std::to_string(item.subject));
    addUse(item.use, attributes);
    endLine(line(itemKinds[item.kind].str() + (item.name.empty() ? "" : " " + inQuotes(item.name)),
                 item.condition),
            attributes, item.location);
  }

  void addOver(Value bound, Attributes& attributes) const {
    if (bound)
      attributes.push_back("over " + std::to_string(module_.variable(bound)->stream.id));
  }

  void declare(Value value, const char* indent) {
    const Variable& variable = *module_.variable(value);
    const Stream& stream = variable.stream;
    out_ << indent << use(value) << " = " << variableKinds[variable.kind] << " "
         << toString(module_.type(value));
    if (variable.kind == Variable::Result)
      out_ << " [" << variable.position << "]";
    Attributes attributes{"role " + toString(stream.role).str()};
    if (variable.kind == Variable::Result)
      attributes.push_back(
          "instance " +
          std::to_string(module_.nodes[variable.owner].instances[variable.instance].id));
    if (variable.isInBody)
      attributes.emplace_back("body");
    addOver(variable.over, attributes);
    if (stream.isMode)
      attributes.emplace_back("mode");
    if (stream.type)
      describe(*stream.type, attributes);
    if (variable.equation != noId)
      attributes.push_back("equation " + std::to_string(variable.equation));
    if (stream.definition)
      attributes.push_back("definition " + place(stream.definition));
    endLine(list(variable.operands), attributes, stream.location);
  }

  /// In the order of first need, so that the text does not depend on how the graph was built.
  void number(Value root) {
    std::vector<std::pair<Value, size_t>> path{{root, 0}};
    while (!path.empty()) {
      auto& [value, done] = path.back();
      if (module_.op(value) < Op::Apply || numbers_.contains(value)) {
        path.pop_back();
      } else if (done < module_.operands(value).size()) {
        path.emplace_back(module_.operand(value, done++), 0);
      } else {
        order_.push_back(value);
        numbers_[value] = order_.size();
      }
    }
  }

  std::string use(Value value) const {
    if (const Scalar* constant = module_.constant(value))
      return literal(*constant);
    const Variable* variable = module_.variable(value);
    return "%" + (variable ? label(variable->stream.name, variable->stream.id)
                           : std::to_string(numbers_.at(value)));
  }

  llvm::raw_ostream& list(llvm::ArrayRef<Value> values) {
    llvm::ListSeparator comma(",");
    for (const Value value : values)
      if (value)
        out_ << comma << " " << use(value);
    return out_;
  }

  llvm::raw_ostream& line(const llvm::Twine& start, llvm::ArrayRef<Value> values) {
    out_ << "    " << start;
    return list(values);
  }

  const Module& module_;
  llvm::raw_ostream& out_;
  llvm::DenseMap<Value, uint32_t> numbers_;
  std::vector<Value> order_;
};

} // namespace

void print(const Module& module, llvm::raw_ostream& out) { Printer(module, out).run(); }

} // namespace lusv::ir
