#include "frontend/lustre/lower/instantiator.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/statics.h"
#include "frontend/lustre/lower/types.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {

Instantiator::Instantiator(const Ast& ast, const Resolution& names, const Checked& checked,
                           const Options& options, Reporter& reporter, ir::Module& module,
                           size_t expanded)
    : ast(ast), names(names), checked(checked), options(options), reporter(reporter),
      module(module), expanded_(expanded), boolean(keep({Shape::Bool})),
      integer(keep({Shape::Integer, options.intType})), real(keep({Shape::Real, options.realType})),
      exactInteger(keep({Shape::Integer, ir::Type::integer()})) {
  module.rules = {reporter.followsJKind(Difference::CalleeAssertions),
                  reporter.followsJKind(Difference::StartOfPre),
                  reporter.followsJKind(Difference::Cycles)};
}

void Instantiator::lowerConstants() {
  NodeBuilder builder(module, "constants", {});
  globals.node = &builder;
  const llvm::scope_exit forget([&] { globals.node = nullptr; });
  declareConstants(ast.constants, {*this, builder, &globals});
  settleConstants(ast.constants, {*this, builder, &globals});
  appliedApart_ = std::move(builder.applied);
  module.globals = module.add(std::move(builder.node));
  lowerDefinitions();
}

void Instantiator::lowerDefinitions() {
  while (!undefined_.empty()) {
    const Instantiation wanted = std::move(undefined_.back());
    undefined_.pop_back();
    const auto& applied = instantiate(wanted).applied;
    appliedApart_.insert(applied.begin(), applied.end());
  }
}

void Instantiator::requireOneFunction(std::map<Applied, ir::Span> applied) const {
  applied.insert(appliedApart_.begin(), appliedApart_.end());
  for (const auto& [one, at] : applied) {
    for (auto other = applied.lower_bound({one.place});
         other != applied.end() && other->first.place == one.place; ++other) {
      const NeedsAllRests place{at.file->name, at.begin};
      if (other->first.layout == one.layout && other->first.rests != one.rests &&
          !givenAllRests.contains(place))
        throw NeedsAllRests(place);
      if (other->first.layout == one.layout || !one.hasUnknownSize)
        continue;
      if (options.expand != 0)
        throw NeedsWholeArrays();
      reporter.fail(at, "it is not supported to use this both on an array of unknown size and on "
                        "one that has to be written out");
    }
  }
}

void Instantiator::wishAllElements() const {
  if (hasLargeArrays && expanded_ < limits::expansion)
    throw NeedsElements{limits::expansion};
}

ir::NodeIndex Instantiator::lowerAlone(const Node& node) {
  spent_ = 0;
  Instantiation wanted{&node};
  for (const Name& parameter : node.typeParameters)
    wanted.types.push_back(abstractShape(parameter.text, names.of(parameter)));
  const Instantiated& made = instantiate(wanted);
  const ir::NodeIndex index = made.index;
  lowerDefinitions();
  requireOneFunction(made.applied);
  wanted.defines = index;
  return node.isRecursive ? instantiate(wanted).index : index;
}

const Instantiated& Instantiator::instantiate(const Instantiation& wanted) {
  std::string key = wanted.isClocked ? "clocked " : wanted.defines != ir::noNode ? "body " : "";
  std::vector<std::string> shown;
  for (const Shape* type : wanted.types) {
    key += identity(*type);
    shown.push_back(toString(*type));
  }
  for (const Term& constant : wanted.constants) {
    for (const Value value : constant.values)
      key += " " + std::to_string(value.id);
    key += ";";
    const ir::Scalar* known =
        constant.shape->isScalar() ? module.constant(constant.values[0]) : nullptr;
    shown.push_back(known ? ir::display(*known, constant.shape->described.get()) : "_");
  }
  if (wanted.statics) {
    key += " with " + std::to_string(wanted.statics->number);
    shown.erase(shown.begin(), shown.begin() + wanted.types.size());
    shown.insert(shown.begin(), wanted.statics->variant);
  }
  if (const auto found = instantiated_.find({wanted.node, key}); found != instantiated_.end())
    return found->second;

  const Node& node = *wanted.node;
  const Nesting nesting(depth, reporter, node.name.at);
  const llvm::SaveAndRestore deeper(recursion_, recursion_ + (wanted.statics ? 1 : 0));
  if (recursion_ > limits::recursion)
    reporter.overLimit(wanted.at,
                       "no 'with' ends the recursion of '" + node.name.text + "' here: its depth",
                       limits::recursion);
  spend(wanted.statics ? 200 : 0, wanted.at);
  underway_.push_back(&wanted);
  const llvm::scope_exit done([&] { underway_.pop_back(); });
  NodeBuilder builder(module, node.name.text, node.name.at);
  builder.isClocked = wanted.isClocked;
  builder.node.variant = llvm::join(shown, ", ");
  // A call sees through an alias, so this one is on its own, and lends the instance its name.
  const CalleeRef meant = node.alias ? calleeOf(*node.alias, {*this, builder, &globals}) : nullptr;
  Instantiated made = lowerNode(
      meant ? Instantiation{meant->node, meant->types, {}, node.alias->at, false, meant.get()}
            : wanted,
      *this, builder);
  made.applied = std::move(builder.applied);
  made.readsOutside = builder.readsOutside != 0;
  made.isDeterminate =
      llvm::none_of(builder.node.variables,
                    [&](Value value) {
                      const ir::Variable::Kind kind = module.variable(value)->kind;
                      return kind >= ir::Variable::Free && kind <= ir::Variable::Frozen;
                    }) &&
      llvm::all_of(builder.node.instances,
                   [&](const ir::Instance& each) -> bool { return determinate_[each.callee]; });
  builder.node.isShared = reporter.followsJKind(Difference::EqualCalls) && made.isDeterminate &&
                          wanted.types.empty() && !wanted.statics &&
                          !llvm::is_contained(shown, "_");
  made.index = module.add(std::move(builder.node));
  determinate_.resize(module.nodes.size());
  determinate_[made.index] = made.isDeterminate;
  if (module.nodes[made.index].isRecursive) {
    Instantiation& body = undefined_.emplace_back(wanted);
    body.defines = made.index;
    for (Term& constant : body.constants)
      constant.shape = unconstrained(*constant.shape, {*this, builder, &globals});
  }
  return instantiated_[{wanted.node, key}] = std::move(made);
}

void Instantiator::noteInstances() const {
  for (const Instantiation* each : llvm::reverse(underway_))
    if (each->at.file && (!each->types.empty() || !each->constants.empty() || each->statics))
      return reporter.diagnostics.attachNote(each->at, "in the instance that this call makes");
}

Scope& Instantiator::newScope(std::string identity) {
  return scopes_.emplace_back(&globals, std::move(identity));
}

uint32_t Instantiator::function(const std::string& name, const std::string& variant,
                                llvm::ArrayRef<Value> arguments, ir::Type result) {
  std::vector<ir::Type> parameters;
  parameters.reserve(arguments.size());
  for (const Value argument : arguments)
    parameters.push_back(module.type(argument));
  std::vector<uint32_t>& known = functions_[{name, variant}];
  for (const uint32_t number : known)
    if (module.functions()[number].parameters == parameters &&
        module.functions()[number].result == result)
      return number;
  return known.emplace_back(module.addFunction({name, parameters, result}));
}

bool Instantiator::isRigid(Value value) {
  while (rigid_.size() <= value.id) {
    const Value next{static_cast<uint32_t>(rigid_.size())};
    const ir::Variable* leaf = module.variable(next);
    rigid_.push_back(leaf && leaf->kind < ir::Variable::Bound
                         ? leaf->kind == ir::Variable::Frozen
                         : llvm::all_of(
                               leaf ? llvm::ArrayRef(leaf->operands) : module.operands(next),
                               [&](Value operand) -> bool { return rigid_[operand.id]; }));
  }
  return rigid_[value.id];
}

std::optional<mpz_class> Instantiator::knownInteger(const Term& term) const {
  const ir::Scalar* constant =
      term.shape->kind == Shape::Integer ? module.constant(term.values[0]) : nullptr;
  if (!constant)
    return std::nullopt;
  return constant->type().isInt() ? constant->asInt()
                                  : ir::toInteger(constant->bits(), !term.shape->isUnsigned);
}

void Instantiator::spend(size_t operations, const ir::Span& at) {
  reporter.cancellation.poll();
  spent_ += operations;
  if (spent_ > 2 * limits::operations)
    reporter.overLimit(at, "with calls inlined and arrays expanded, the number of operations",
                       limits::operations);
}

} // namespace lusv::lustre::lowering
