// `if`, `when`, `cond` and `frame` blocks, which become one conditional for each scalar they
// define.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

struct Frame {
  struct Entry {
    const Type* type;
    Value initial; ///< No value if the frame gives none.
    Value last;    ///< Made on demand.
  };
  Context context;
  std::map<Value, Entry> streams;
};

Lowering::Assignment Lowering::assignments(llvm::ArrayRef<Statement> statements,
                                           const Context& context) {
  Assignment result;
  for (const Statement& each : statements) {
    if (each.kind == Statement::Equation)
      equation(each, context, result);
    else if (each.kind == Statement::If || each.kind == Statement::When)
      for (const auto& [stream, definition] : block(each, context))
        assign(stream, definition.first, definition.second, result);
    else
      fail(each.at, "a block holds only equations and 'if', 'when' or 'cond' blocks");
  }
  return result;
}

Lowering::Assignment Lowering::block(const Statement& block, const Context& context) {
  const Nesting nesting(depth_, reporter_, block.at);
  const auto under = [&](Value guard, const Context& outer) {
    return block.kind == Statement::When ? sampled(guard, outer) : along(guard, outer);
  };
  std::vector<std::pair<Value, Assignment>> branches;
  Assignment result;
  Context rest = context;
  for (const auto& [guard, body] : block.branches) {
    const Value taken = guard ? condition(*guard, rest) : net_.boolean(true);
    const Assignment& defined =
        branches.emplace_back(taken, assignments(body, guard ? under(taken, rest) : rest)).second;
    result.insert(defined.begin(), defined.end());
    rest = under(net_.negate(taken), rest);
  }
  for (auto& [stream, definition] : result) {
    for (const auto& [taken, defined] : llvm::reverse(branches)) {
      const auto found = defined.find(stream);
      if (found == defined.end() && !context.frame)
        fail(definition.second,
             "outside a frame, every branch must define '" + written(stream) + "'");
      const Value value = found == defined.end() ? lastValue(stream, definition.second, context)
                                                 : found->second.first;
      definition.first = net_.choose(taken, value, definition.first);
    }
  }
  return result;
}

Value Lowering::lastValue(Value stream, const ir::Location& at, const Context& context) {
  const auto found = context.frame->streams.find(stream);
  if (found == context.frame->streams.end())
    fail(at, "'" + written(stream) + "' is not among the frame's variables");
  Frame::Entry& entry = found->second;
  const Context& own = context.frame->context;
  if (!entry.last && entry.initial) {
    entry.last = net_.choose(first(*own.clock, own), entry.initial, memory(stream, at, own));
  } else if (!entry.last) {
    reporter_.diagnostics.warning(at, "the frame gives '" + written(stream) +
                                          "' no initial value, so it starts unknown");
    entry.last = previous({entry.type, {stream}}, at, own).values[0];
  }
  return entry.last;
}

Term Lowering::last(const Expr& expr, const Context& context) {
  if (!context.frame)
    fail(expr.at, "'last' can be used only in the body of a frame");
  const Binding& binding = lookUp({expr.text, expr.at}, context);
  if (binding.kind != Binding::Defined)
    fail(expr.at, "'last' takes an output or a local, and '" + expr.text + "' is neither");
  Term term = binding.term;
  if (!term.values.empty() && !context.frame->streams.contains(term.values[0]))
    return previous(term, expr.at, context.frame->context);
  for (Value& value : term.values)
    value = lastValue(value, expr.at, context);
  return term;
}

Lowering::Assignment Lowering::frame(const Statement& statement, const Context& context) {
  Frame own{context};
  for (const Statement::Defined& defined : statement.defined) {
    const Binding& binding = lookUp(defined.name, context);
    if (binding.kind != Binding::Defined)
      fail(defined.name.at,
           "a frame defines outputs and locals, and '" + defined.name.text + "' is neither");
    const auto* next = binding.term.values.begin();
    forEachScalar(*binding.term.type, "", [&](const Type& scalar, const std::string&) {
      own.streams[*next++] = {&scalar};
    });
  }
  const auto listed = [&](Value stream, const ir::Location& at) -> Frame::Entry& {
    if (!own.streams.contains(stream))
      fail(at, "'" + written(stream) + "' is not among the frame's variables");
    return own.streams[stream];
  };
  for (const auto& [stream, definition] : assignments(statement.branches[0].body, context))
    listed(stream, definition.second).initial = definition.first;

  Context inner = context;
  inner.frame = &own;
  Assignment result = assignments(statement.branches[1].body, inner);
  for (const auto& [stream, definition] : result)
    listed(stream, definition.second);
  for (const auto& [stream, entry] : own.streams)
    if (!result.contains(stream))
      result[stream] = {lastValue(stream, statement.at, inner), statement.at};
  return result;
}

} // namespace lusv::lustre
