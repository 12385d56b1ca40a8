#include "frontend/lustre/lower/equations.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/memory.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/packing.h"
#include "frontend/lustre/lower/parts.h"
#include "frontend/lustre/lower/unknowns.h"
#include "ir/scalar_text.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {

struct FrameBlock {
  struct Entry {
    const Shape* shape;
    Value initial; ///< No value if the frame gives none.
    Value last;    ///< Made on demand.
  };
  const Context& context;
  std::map<Value, Entry> streams;
};

namespace {

/// The values of what the first `depth` indices of the left side select. `_` has no shape.
std::vector<Term> byIndex(llvm::ArrayRef<Statement::Defined> defined, const Expr& value,
                          llvm::ArrayRef<const Shape*> shapes, size_t depth,
                          const Context& context) {
  if (shapes.empty() || depth == defined[0].indices.size()) {
    std::vector<Term> values = handOver(value, context).spread();
    context.require(values.size() == shapes.size(), value.at, {});
    for (const auto [shape, given] : llvm::zip(shapes, values)) {
      if (shape)
        context.expect(*shape, given, value.at);
      given.shape = shape;
    }
    return values;
  }

  const Name& index = defined[0].indices[depth];
  const Shape& array = *shapes[0];
  std::vector<Term> results;
  std::vector<const Shape*> parts;
  for (const Shape* shape : shapes) {
    if (shape->length == array.length && shape->size != array.size)
      requireElements(shape->size ? *shape : array, index.at, context);
    context.require(shape->kind == Shape::Array && shape->count == array.count &&
                        shape->size == array.size,
                    index.at, {&array, shape});
    results.push_back({shape});
    parts.push_back(&shape->part(0));
  }
  const Shape& integer = *context.program.integer;
  if (integer.isMachine() && array.length > 0 &&
      !ir::fits(*array.length - 1, integer.scalar.width, true))
    context.fail(index.at, "this array's indices do not fit what --inttype makes of int");
  const auto element = [&](Value position, const Context& inner) {
    Scope scope{context.scope, std::to_string(context.module().newId())};
    scope.values[context.names().of(index)] = {&integer, {position}};
    return byIndex(defined, value, parts, depth + 1, inner.in(scope));
  };
  for (size_t i = 0; i < array.count; ++i)
    for (const auto [result, own] :
         llvm::zip(results, element(context.build().number(integer.scalar, i), context)))
      llvm::append_range(result.values, own.values);
  if (array.size) {
    const ir::ModuleNode& made = context.node.node;
    const size_t before = made.instances.size() + made.items.size();
    const AnyIndex any(array, context, hidden(index.text, index.at));
    const Value position = convert(any.position, *context.program.exactInteger, integer, context);
    for (const auto [result, own] : llvm::zip(results, element(position, any.context)))
      for (const Value scalar : stored(own, context))
        result.values.push_back(any.tabulate(scalar));
    // Each call then has its own properties, and its own memory for a proof to speak of.
    if (made.instances.size() + made.items.size() != before)
      wishElements(array, limits::instances, context);
  }
  for (const auto [left, result] : llvm::zip(defined, results))
    result.values.push_back(newRest(array,
                                    context.isFunctional ? given(context) : std::vector<Value>(),
                                    left.indices[depth].at, context));
  return results;
}

Assignment assignments(llvm::ArrayRef<Statement> statements, const Context& context) {
  Assignment result;
  for (const Statement& each : statements)
    result.merge(assignments(each, context));
  return result;
}

Value lastValue(Value stream, const ir::Span& at, const Context& context) {
  FrameBlock::Entry& entry = context.frame->streams.at(stream);
  const Context& own = context.frame->context;
  const llvm::SaveAndRestore unbound(own.node.over, Value());
  if (!entry.last)
    entry.last = entry.initial ? own.build().choose(own.node.first(own.clock), entry.initial,
                                                    memory(stream, at, own))
                               : previous({entry.shape, {stream}}, at, own).values[0];
  return entry.last;
}

Assignment block(const Statement& block, const Context& context) {
  const Nesting nesting(context.program.depth, context.reporter(), block.at);
  const ir::Builder build = context.build();
  const bool isLazy = block.kind == Statement::When;
  std::vector<std::pair<Value, Assignment>> branches;
  Assignment result;
  std::optional<Context> rest(context);
  for (const auto& [guard, body] : block.branches) {
    const Context here = *rest;
    const auto under = [&](Value taken) {
      return isLazy ? here.sampled(taken) : here.along(taken);
    };
    const Value taken =
        guard ? decision(*guard, driving({.hasMemory = isLazy}, here)) : build.boolean(true);
    const Assignment& defined =
        branches.emplace_back(taken, assignments(body, guard ? under(taken) : here)).second;
    result.insert(defined.begin(), defined.end());
    rest.emplace(under(build.negate(taken)));
  }
  for (auto& [stream, definition] : result) {
    for (const auto& [taken, defined] : llvm::reverse(branches)) {
      const auto found = defined.find(stream);
      const Value value = found == defined.end() ? lastValue(stream, definition.second, context)
                                                 : found->second.first;
      definition.first = build.choose(taken, value, definition.first);
    }
  }
  return result;
}

Assignment frame(const Statement& statement, const Context& context) {
  FrameBlock own{context};
  for (const Statement::Defined& defined : statement.defined) {
    const Term& term = lookUp(context.names().of(defined.name), context);
    const Value* next = term.values.begin();
    forEachScalar(*term.shape, "", [&](const Shape& scalar, const std::string&) {
      own.streams[*next++] = {&scalar};
    });
  }
  for (const auto& [stream, definition] :
       assignments(statement.branches[0].body, context.along(context.node.first(context.clock))))
    own.streams.at(stream).initial = definition.first;
  Context inner = context;
  inner.frame = &own;
  Assignment result = assignments(statement.branches[1].body, inner);
  for (const auto& [stream, entry] : own.streams)
    if (!result.contains(stream))
      result[stream] = {lastValue(stream, statement.at, inner), statement.at};
  return result;
}

} // namespace

Assignment assignments(const Statement& statement, const Context& context) {
  if (statement.kind == Statement::Equation)
    return assignments(statement.defined, *statement.condition.expr, context);
  return statement.kind == Statement::Frame ? frame(statement, context) : block(statement, context);
}

Assignment assignments(llvm::ArrayRef<Statement::Defined> defined, const Expr& value,
                       const Context& context) {
  llvm::SmallVector<Term, 1> targets;
  for (const Statement::Defined& each : defined) {
    const DeclId id = context.names().of(each.name);
    targets.push_back(each.part      ? streamsOf(*each.part, context)
                      : id == noDecl ? Term()
                                     : lookUp(id, context));
  }
  Assignment result;
  const auto shapes = llvm::map_to_vector(targets, std::mem_fn(&Term::shape));
  for (const auto [left, target, given] :
       llvm::zip(defined, targets, byIndex(defined, value, shapes, 0, context)))
    for (const auto [stream, scalar] : llvm::zip(target.values, given.values))
      if (!result.try_emplace(stream, scalar, left.name.at).second ||
          context.node.isDefined(stream))
        context.fail(left.name.at,
                     "'" + context.module().variable(stream)->stream.name + "' is defined twice");
  return result;
}

void define(const Assignment& assignment, const Context& context) {
  const ir::Id equation = context.module().newId();
  for (const auto& [stream, definition] : assignment)
    context.node.define(stream, definition.first, definition.second, equation);
}

Term last(const Expr& expr, const Context& context) {
  Term term = lookUp(context.names().of(expr), context);
  if (!context.frame)
    context.fail(expr.at, "'last' can be used only in the body of a frame");
  if (!term.values.empty() && !context.frame->streams.contains(term.values[0]))
    return previous(term, expr.at, context.frame->context);
  for (Value& value : term.values)
    value = lastValue(value, expr.at, context);
  return term;
}

} // namespace lusv::lustre::lowering
