#include "frontend/lustre/lower/unknowns.h"

#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/equality.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

void collectMentioned(const Expr& expr, Scope& scope, const Context& context,
                      std::vector<Term>& into);

void collectMentioned(const TypeExpr& written, Scope& scope, const Context& context,
                      std::vector<Term>& into) {
  for (const TypeExpr* part : written.parts)
    collectMentioned(*part, scope, context, into);
  for (const Expr* expr : {written.first, written.second})
    if (expr)
      collectMentioned(*expr, scope, context, into);
}

/// One term for each place where a name stands, whether or not evaluation would get there.
void collectMentioned(const Expr& expr, Scope& scope, const Context& context,
                      std::vector<Term>& into) {
  const DeclId id = context.names().of(expr);
  if (expr.kind == Expr::Variable && id != noDecl && context.names()[id].enumeration)
    into.push_back(evaluate(expr, context));
  for (const Scope* each = &scope; each; each = each->parent)
    if (each->values.contains(id))
      into.push_back(lookUp(id, context.in(scope)));
  for (const TypeExpr* written : expr.types)
    collectMentioned(*written, scope, context, into);
  for (const Expr* operand : expr.operands)
    collectMentioned(*operand, scope, context, into);
}

void collectMentioned(const Shape& shape, const Context& context, std::vector<Term>& into) {
  for (const Value bound : {shape.low, shape.high, shape.size})
    if (bound)
      into.push_back({context.program.integer, {bound}});
  for (const auto& [written, scope] : shape.refinements) {
    collectMentioned(*written->first, *scope, context, into);
    for (const Scope* each = scope; each; each = each->parent)
      for (const auto& [parameter, argument] : each->types)
        collectMentioned(*argument, context, into);
  }
  for (const Shape* part : shape.parts)
    collectMentioned(*part, context, into);
}

/// A shape keeps only the values of its bounds and sizes.
void collectInBounds(const TypeExpr& written, const Context& context, std::vector<Term>& into) {
  for (const TypeExpr* part : written.parts)
    collectInBounds(*part, context, into);
  for (const Expr* expr : {written.first, written.second})
    if (expr && (written.kind == TypeExpr::Subrange || written.kind == TypeExpr::Array))
      collectMentioned(*expr, *context.scope, context, into);
}

} // namespace

Term unknownFunction(const std::string& name, const std::string& variant, const Shape& result,
                     llvm::ArrayRef<Value> arguments, const Context& context) {
  Term term{&result};
  forEachScalar(result, name, [&](const Shape& scalar, const std::string& own) {
    const uint32_t function = context.program.function(
        own, variant + " " + std::to_string(term.values.size()), arguments, scalar.scalar);
    term.values.push_back(context.build().make(Op::Apply, arguments, {.index = function}));
  });
  return intoEnums(std::move(term), context);
}

std::string layout(const Shape& shape) {
  std::string text = (shape.size ? "?" : std::to_string(shape.count)) + "(";
  for (const Shape* part : shape.parts)
    text += layout(*part);
  return text + ")";
}

void noteApplied(const ir::Span& at, llvm::ArrayRef<const Shape*> shapes, std::string rests,
                 const Context& context) {
  bool hasArray = !rests.empty();
  Applied applied{.place = variantAt(at, context), .rests = std::move(rests)};
  for (const Shape* shape : shapes) {
    applied.layout += layout(*shape);
    hasArray |= shape->has([](const Shape& each) { return each.kind == Shape::Array; });
    applied.hasUnknownSize |=
        shape->has([](const Shape& each) { return each.size && !each.length; });
  }
  if (hasArray)
    context.node.applied.try_emplace(std::move(applied), at);
}

bool takesAllRests(const ir::Span& at, const Context& context) {
  return context.program.givenAllRests.contains({at.file->name, at.begin});
}

std::string variantAt(const ir::Span& at, const Context& context) {
  std::string variant = std::to_string(at.begin) + " " + at.file->name;
  for (const Scope* scope = context.scope; scope; scope = scope->parent)
    for (const auto& [parameter, shape] : scope->types)
      variant += " " + identity(*shape);
  return variant;
}

std::vector<Value> mentionedBy(const Shape& shape, const Context& context) {
  std::vector<Term> terms;
  collectMentioned(shape, context, terms);
  std::vector<Value> values;
  for (const Term& term : terms)
    llvm::append_range(values, term.values);
  return values;
}

std::string addRests(const Term& term, const llvm::DenseSet<Value>* read, std::vector<Value>& into,
                     const ir::Module& module) {
  const Shape& shape = *term.shape;
  std::string which;
  if (!shape.isScalar() && shape.leaves.empty())
    for (size_t i = 0; i < shape.count; ++i)
      which += addRests(term.part(i), read, into, module);
  const auto add = [&](Value value) {
    // A constant Rest is that of an array with no outside.
    const bool isRead = !read || (read->contains(value) && !module.constant(value));
    which += isRead ? '+' : '-';
    if (isRead)
      into.push_back(value);
  };
  const auto hidesSome = [](const Shape& each) { return each.kind == Shape::Map || each.size; };
  if (shape.kind == Shape::Data && shape.has(hidesSome))
    add(term.values[0]);
  // The values of a map hold those of its absent keys too.
  const bool hasMap = !shape.leaves.empty() && shape.has([&](const Shape& each) {
    return each.kind == Shape::Map || (each.kind == Shape::Data && each.has(hidesSome));
  });
  for (const auto [leaf, value] : llvm::zip(shape.leaves, term.values))
    if (leaf.second->isRest() || (hasMap && leaf.second->kind == Shape::Lifted))
      add(value);
  if (shape.kind == Shape::Array)
    add(term.values.back());
  return which;
}

llvm::DenseSet<Value> readBy(std::vector<Value> roots, uint32_t firstOwn,
                             const ir::Module& module) {
  llvm::DenseSet<Value> read;
  while (!roots.empty())
    for (const Value value : localCone(module, std::exchange(roots, {})))
      if (read.insert(value).second && value.id >= firstOwn && module.variable(value))
        llvm::append_range(roots, module.variable(value)->operands);
  return read;
}

std::vector<Value> given(const Context& context) {
  std::map<DeclId, const Term*> terms;
  std::vector<Value> values;
  for (const Scope* scope = context.scope; scope->parent; scope = scope->parent) {
    for (const auto& [parameter, type] : scope->types)
      llvm::append_range(values, mentionedBy(*type, context));
    for (const auto& [id, term] : scope->values)
      if (llvm::is_contained({Declaration::Input, Declaration::Bound}, context.names()[id].kind))
        terms.try_emplace(id, &term);
  }
  for (const Term* term : llvm::make_second_range(terms))
    llvm::append_range(values, term->values);
  return values;
}

Term chosen(const Expr& expr, const Context& context) {
  ir::Module& module = context.module();
  const Context inner = driving({.constrains = true}, context).with(Polarity::Assumed);
  const Shape& shape = *shapeOf(*expr.types[0], inner);
  std::vector<Term> mentioned;
  collectInBounds(*expr.types[0], context, mentioned);
  collectMentioned(shape, context, mentioned);
  const uint32_t firstOwn = module.size();
  const size_t callsBefore = context.node.node.instances.size();
  const size_t readsBefore = context.node.readsOutside;
  Term term = context.node.streams(ir::Variable::Choice, shape, hidden(expr.text, expr.at));
  const Value holds = conforms(shape, term, inner, true);
  if (!context.build().is(holds, true))
    context.state({.kind = ir::Item::Constraint, .condition = holds, .location = expr.at});
  if (expr.kind == Expr::Any) {
    for (const Value value : term.values)
      module.edit(value).operands = {holds};
    return term;
  }

  const bool mayReadAny =
      takesAllRests(expr.at, context) || (context.node.node.instances.size() != callsBefore &&
                                          context.node.readsOutside != readsBefore);
  const llvm::DenseSet<Value> read = context.node.readsOutside == readsBefore
                                         ? llvm::DenseSet<Value>()
                                         : readBy({holds}, firstOwn, module);
  std::vector<Value> arguments;
  std::string variant = variantAt(expr.at, context) + " " + layout(shape), rests;
  std::vector<const Shape*> shapes{&shape};
  for (const Term& each : mentioned) {
    shapes.push_back(each.shape);
    variant += layout(*each.shape);
    identify(each, arguments, context);
    // What lies outside an array counts only if the condition can read it.
    rests += addRests(each, mayReadAny ? nullptr : &read, arguments, module);
  }
  noteApplied(expr.at, shapes, rests, context);
  const Term result =
      unknownFunction(hidden("choose", expr.at).name, variant + rests, shape, arguments, context);
  for (const auto [stream, value] : llvm::zip(term.values, result.values))
    context.node.define(stream, value, expr.at);
  return term;
}

} // namespace lusv::lustre::lowering
