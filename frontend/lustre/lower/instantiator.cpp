#include "frontend/lustre/lower/instantiator.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/statics.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {

Instantiator::Instantiator(const Ast& ast, const Resolution& names, const Checked& checked,
                           const Options& options, Reporter& reporter, ir::Module& module)
    : ast(ast), names(names), checked(checked), options(options), reporter(reporter),
      module(module), boolean(keep({Shape::Bool})),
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
  module.globals = module.add(std::move(builder.node));
}

ir::NodeIndex Instantiator::lowerAlone(const Node& node) {
  spent_ = 0;
  Instantiation wanted{&node};
  for (const Name& parameter : node.typeParameters)
    wanted.types.push_back(keep({.kind = Shape::Abstract,
                                 .scalar = ir::Type::integer(),
                                 .name = parameter.text,
                                 .parameter = names.of(parameter)}));
  return instantiate(wanted).index;
}

const Instantiated& Instantiator::instantiate(const Instantiation& wanted) {
  std::string key = wanted.isClocked ? "clocked " : "";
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
  return instantiated_[{wanted.node, key}] = std::move(made);
}

void Instantiator::noteInstances() const {
  for (const Instantiation* each : llvm::reverse(underway_))
    if (each->at.file && (!each->types.empty() || !each->constants.empty() || each->statics))
      return reporter.diagnostics.attachNote(each->at, "in the instance that this call makes");
}

const Shape* Instantiator::keep(Shape shape, const ir::Span& at) {
  const bool isArray = shape.kind == Shape::Array;
  shape.isConstrained = shape.low || shape.high || !shape.refinements.empty();
  for (const Shape* argument : shape.arguments)
    shape.isConstrained |= argument->isConstrained;
  shape.hasUnknownSize = bool(shape.size);
  shape.described = nullptr;
  if (shape.isScalar()) {
    ir::SourceType described{shape.name.str(), shape.isUnsigned};
    for (const Name& name : shape.names)
      described.enumerators.push_back(name.text.str());
    described.low = shape.low ? knownInteger({&shape, {shape.low}}) : std::nullopt;
    described.high = shape.high ? knownInteger({&shape, {shape.high}}) : std::nullopt;
    if (shape.kind >= Shape::Enum || shape.isUnsigned || described.low || described.high)
      shape.described = std::make_shared<ir::SourceType>(std::move(described));
  } else {
    shape.count = isArray ? shape.count : shape.parts.size();
    shape.starts = {0};
    shape.weight = shape.parts.empty() ? 1 : 0;
    for (const Shape* part : shape.parts) {
      shape.starts.push_back(shape.starts.back() + part->scalars);
      shape.weight += part->weight * (isArray ? std::max<size_t>(shape.count, 1) : 1);
      shape.isConstrained |= part->isConstrained;
      shape.hasUnknownSize |= part->hasUnknownSize;
    }
    shape.scalars = shape.offset(shape.count) + (isArray ? 1 : 0);
  }
  if (shape.weight > limits::scalars || shape.scalars > 4 * limits::scalars)
    reporter.overLimit(at, "the number of scalars in this value", limits::scalars);
  return &shapes_.emplace_back(std::move(shape));
}

const Shape* Instantiator::enumShape(const TypeExpr& written) {
  const Shape*& known = enums_[&written];
  if (!known) {
    Shape shape{.kind = Shape::Enum, .scalar = options.intType, .names = written.names};
    for (const TypeDeclaration& declaration : ast.types)
      if (declaration.type == &written)
        shape.name = declaration.name.text;
    if (shape.scalar.isBitVec() && shape.names.size() >> (shape.scalar.width - 1) != 0)
      shape.scalar = ir::Type::integer();
    known = keep(std::move(shape));
  }
  return known;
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
    rigid_.push_back(leaf ? leaf->kind == ir::Variable::Frozen || leaf->kind == ir::Variable::Bound
                          : llvm::all_of(module.operands(next), [&](Value operand) -> bool {
                              return rigid_[operand.id];
                            }));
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
