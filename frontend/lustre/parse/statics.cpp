// Static parameters and arguments, and nodes that stand for an instance of another.
#include "frontend/lustre/parse/builder.h"

namespace lusv::lustre {
namespace {

/// The operator that `Lustre::word` names, or nothing.
llvm::StringRef signOf(llvm::StringRef word) {
  constexpr std::pair<llvm::StringRef, llvm::StringRef> named[] = {
      {"plus", "+"},  {"minus", "-"}, {"uminus", "-"}, {"times", "*"}, {"slash", "/"},
      {"div", "div"}, {"mod", "mod"}, {"lt", "<"},     {"lte", "<="},  {"gt", ">"},
      {"gte", ">="},  {"eq", "="},    {"neq", "<>"},   {"impl", "=>"}};
  // `iplus` and `rplus` are `plus` on int and on real.
  for (const auto& [name, sign] : named)
    if (word == name || (word.drop_front() == name && (word[0] == 'i' || word[0] == 'r')))
      return sign;
  return {};
}

} // namespace

void Builder::staticParameters(P::StaticParametersContext* context, Node& node) {
  for (P::StaticParameterContext* each : context->staticParameter()) {
    if (each->type()) {
      const TypeExpr* written = type(each->type());
      for (const Name& constant : names(each->name()))
        node.constantParameters.push_back({constant, written, true});
      node.statics.insert(node.statics.end(), each->name().size(), StaticKind::Constant);
    } else if (!each->profile()) {
      llvm::append_range(node.typeParameters, names(each->name()));
      node.statics.insert(node.statics.end(), each->name().size(), StaticKind::Type);
    } else {
      if (each->Name() && at(each->start).text() != "unsafe")
        reporter_.fail(at(each->start), "only 'unsafe' can come before 'node' or 'function' here");
      Node& parameter = node.nodeParameters.emplace_back();
      parameter.kind = at(each->start).text() == "function" ? Node::Function : Node::Stateful;
      parameter.name = name(each->name(0));
      parameter.isParameter = true;
      profile(each->profile(), parameter);
      refuseClocks(parameter.inputs);
      refuseClocks(parameter.outputs);
      node.statics.push_back(StaticKind::Node);
    }
  }
}

void Builder::alias(P::CalleeContext* context, bool hasProfile, Node& node) {
  const ir::Span start = at(context->start);
  const Expr* callee = context->operation()
                           ? operation(context->operation())
                           : instance(name(start.text(), start), context->statics());
  if (!hasProfile) {
    node.alias = callee;
    return;
  }
  Statement call{Statement::Equation, start};
  for (const Variable& output : node.outputs)
    call.defined.push_back({name(output.name.text, output.name.at)});
  Exprs arguments;
  for (const Variable& input : node.inputs) {
    Expr& argument = make(Expr::Variable, input.name.at, input.name.at);
    argument.text = input.name.text;
    arguments.push_back(&argument);
  }
  call.condition.expr = apply(callee, at(context), arguments);
  node.body.push_back(std::move(call));
  node.hasBody = true;
}

const Expr* Builder::instance(const Name& callee, P::StaticsContext* context) {
  Exprs arguments;
  if (context)
    for (P::StaticArgumentContext* each : context->staticArgument())
      arguments.push_back(staticArgument(each));
  Expr& result = make(Expr::Instance, callee.at, context ? join(callee.at, at(context)) : callee.at,
                      arguments);
  result.text = callee.text;
  return &result;
}

/// Only the parameter can tell whether a name is a constant, a type or a node.
const Expr* Builder::staticArgument(P::StaticArgumentContext* context) {
  Expr& result = make(Expr::Static, at(context), at(context));
  const Expr* value = context->operation()     ? operation(context->operation())
                      : context->staticValue() ? expression(context->staticValue())
                                               : nullptr;
  if (value)
    result.operands = keep(value);
  if (const TypeExpr* written = value ? asType(*value) : type(context->type()))
    result.types = keep(written);
  return &result;
}

const TypeExpr* Builder::asType(const Expr& expr) {
  if (expr.kind == Expr::Variable)
    return &namedType(name(expr.text, expr.at), nullptr);
  const TypeExpr* element = expr.kind == Expr::Repeat ? asType(expr[0]) : nullptr;
  if (!element)
    return nullptr;
  TypeExpr& array = make(TypeExpr::Array, expr.at);
  array.written = expr.whole.text();
  array.parts = keep(element);
  array.first = expr.operands[1];
  return &array;
}

const Expr* Builder::operation(P::OperationContext* context) {
  const llvm::StringRef word = at(context->stop).text();
  if (context->package && at(context->package).text() != "Lustre")
    reporter_.fail(at(context), "Lustre V6 packages are not supported; declare '" + word +
                                    "' in this file, or 'include' the one that does");
  const llvm::StringRef sign = context->sign() ? word : signOf(word);
  if (sign.empty())
    reporter_.fail(at(context), "'Lustre::" + word + "' is not an operator that lusv knows");
  return operation(sign,
                   sign == "if"                                ? 3
                   : sign == "not" || word.ends_with("uminus") ? 1
                                                               : 2,
                   at(context));
}

const Expr* Builder::operation(llvm::StringRef sign, size_t inputs, ir::Span at) {
  std::vector<Name> parameters;
  Exprs operands;
  for (size_t i = 0; i < inputs; ++i) {
    Expr& operand = make(Expr::Variable, at, at);
    operand.text = parameters.emplace_back(name(llvm::StringRef("abc").substr(i, 1), at)).text;
    operands.push_back(&operand);
  }
  Expr& body = inputs == 2 ? infix(sign, at, at, operands[0], operands[1])
                           : make(inputs == 1 ? Expr::Unary : Expr::If, at, at, operands);
  if (inputs == 1)
    body.op = sign == "not" ? Operator::Not : Operator::Negate;
  Expr& result = make(Expr::Operation, at, at, &body);
  result.names = keep(parameters);
  return &result;
}

const Expr* Builder::apply(const Expr* callee, ir::Span whole,
                           llvm::ArrayRef<const Expr*> arguments) {
  Exprs operands{callee};
  llvm::append_range(operands, arguments);
  Expr& result = make(Expr::Apply, callee->at, whole, operands);
  result.text = callee->text;
  return &result;
}

} // namespace lusv::lustre
