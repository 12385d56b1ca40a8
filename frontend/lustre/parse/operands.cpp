// Literals, names, calls and bracketed forms, with the selections and updates that follow them.
#include "frontend/lustre/parse/builder.h"

namespace lusv::lustre {

Builder::Exprs Builder::list(P::ListContext* context) {
  Exprs result;
  if (context)
    for (antlr4::tree::ParseTree* child : context->children)
      if (auto* each = as<P::ExpressionContext>(child))
        result.push_back(expression(each));
  return result;
}

const Expr* Builder::call(const Name& callee, ir::Span whole, P::TypeArgumentsContext* types,
                          P::StaticsContext* statics, P::ListContext* arguments) {
  if (statics) {
    const Expr* instantiated = instance(callee, statics);
    return apply(instantiated, whole, list(arguments));
  }
  Expr& result = make(Expr::Call, callee.at, whole, list(arguments));
  result.text = callee.text;
  result.types = keep(typeArguments(types));
  return &result;
}

const Expr* Builder::clocked(P::ClockedContext* context, ir::Span whole,
                             P::ListContext* arguments) {
  const ir::Span start = at(context->start);
  const Expr* result =
      call(name(context->declared()), whole, nullptr, context->statics(), arguments);
  if (context->restart)
    result = &make(Expr::Restart, start, whole, {expression(context->restart), result});
  if (!context->clock)
    return result;
  Exprs operands{expression(context->clock), result};
  operands.append(list(context->list()));
  return &make(Expr::Activate, start, whole, operands);
}

const Expr* Builder::keywordForm(P::PrimaryContext* context) {
  Expr& result = make(Expr::Boolean, at(context->start), at(context), list(context->list()));
  const llvm::StringRef word = result.text;
  if (word == "::") {
    result.kind = Expr::Mode;
    result.text = keepText(context->getText(), result.whole);
    result.at = result.whole;
  } else if (word == "last") {
    result.kind = Expr::Last;
    result.text = at(context->stop).text();
  } else if (word == "condact") {
    result.kind = Expr::Activate;
    if (result.operands.size() < 2 ||
        !llvm::is_contained({Expr::Call, Expr::Apply, Expr::Restart}, result[1].kind))
      reporter_.fail(result.at, "'condact' takes a clock, a call, and a default for each output");
  } else if (word == "merge") {
    result.kind = Expr::Merge;
    Exprs operands;
    std::vector<Name> labels;
    if (context->name(0))
      operands.push_back(&leaf(Expr::Variable, context->name(0)->start));
    for (P::LabelContext* label : context->label())
      labels.push_back(name(label));
    for (P::ExpressionContext* each : context->expression())
      operands.push_back(operands.empty() ? expression(each) : branch(each, *operands[0]));
    result.operands = keep(operands);
    result.names = keep(labels);
  } else if (word == "any" || word == "choose") {
    result.kind = word == "any" ? Expr::Any : Expr::Choose;
    std::vector<const TypeExpr*> types = typeArguments(context->typeArguments());
    std::vector<Variable> bound;
    if (context->group())
      variables(context->group(), bound);
    refuseClocks(bound);
    for (const Variable& each : bound)
      types.push_back(each.type);
    if (types.size() != 1)
      reporter_.fail(result.at, "'" + word + "' picks one value, of one type");
    result.types = keep(types);
  } else if (word == "[") {
    result.kind = Expr::Array;
  } else if (word == "{" || word == "'") {
    result.kind = Expr::Tuple;
  }
  return &result;
}

const Expr* Builder::empty(ir::Span start, ir::Span whole, P::TypeArgumentsContext* types) {
  ast_.hasSetSyntax = true;
  Expr& result = make(Expr::Empty, start, whole);
  result.types = keep(typeArguments(types));
  if (result.types.size() != (result.text == "map" ? 2 : 1))
    reporter_.fail(whole, "an empty set is written '{}@<T>', and an empty map 'map[]@<K, V>'");
  return &result;
}

const Expr* Builder::primary(P::PrimaryContext* context) {
  const antlr4::Token* start = context->start;
  if (start->getType() == P::Integer || start->getType() == P::Real)
    return &leaf(start->getType() == P::Real ? Expr::Real : Expr::Integer, start);
  auto* named = as<P::NameContext>(context->children[0]);
  if (named && context->children.size() == 1)
    return &leaf(Expr::Variable, start);
  if (named && context->children.size() == 5 && context->expression(0))
    return &make(Expr::Test, at(start), at(context), expression(context->expression(0)));
  if (auto* arguments = as<P::ArgumentsContext>(context->children.back()))
    return call(name(at(start).text(), at(start)), at(context), context->typeArguments(),
                context->statics(), arguments->list());
  if (auto* statics = as<P::StaticsContext>(context->children.back()))
    return instance(name(at(start).text(), at(start)), statics);
  if (named) {
    Expr& record = make(Expr::Record, at(start), at(context));
    record.types =
        keep<const TypeExpr*>(&namedType(name(named), context->typeArguments()->typeList()));
    return &record;
  }
  if (at(start).text() == "match")
    return match(context);
  if (at(start).text() == "{" && !context->list())
    return empty(at(start), at(context), context->typeArguments());
  if (at(start).text() != "(")
    return keywordForm(context);
  if (auto* form = as<P::ClockedContext>(context->children[1]))
    return clocked(form, at(context), context->list());
  const Exprs values = list(context->list());
  const Expr* inner =
      values.size() == 1 ? values[0] : &make(Expr::List, at(start), at(context), values);
  auto* wanted = as<P::TypeContext>(context->children.end()[-2]);
  if (!wanted)
    return inner;
  Expr& ascribed = make(Expr::Ascription, at(start), at(context), inner);
  ascribed.types = keep(type(wanted));
  ascribed.text = written(context);
  return &ascribed;
}

/// A record's value, or updates of its fields.
const Expr* Builder::fields(const Expr* base, ir::Span whole, P::PostfixContext* context) {
  const std::vector<P::FieldContext*> all = context->field();
  for (P::FieldContext* field : all)
    if (field->kind->getType() != all[0]->kind->getType())
      reporter_.fail(at(field->kind), "a record uses '=' for each field, and an update ':='");
  if (!all.empty() && at(all[0]->kind).text() == ":=") {
    if (context->With())
      reporter_.fail(at(all[0]->kind), "after 'with', a record uses '=' for each field");
    for (P::FieldContext* field : all)
      base = &make(Expr::Update, at(field->kind), whole,
                   {base, &leaf(Expr::Variable, field->start), expression(field->expression())});
    return base;
  }
  if (base->kind != Expr::Variable && (base->kind != Expr::Record || !base->names.empty()))
    reporter_.fail(at(context->start),
                   "a record starts with its type's name; to update one, use ':='");
  std::vector<Name> labels;
  Exprs values;
  for (P::FieldContext* field : all) {
    labels.push_back(name(field->name()));
    values.push_back(expression(field->expression()));
  }
  if (context->With())
    values.push_back(&leaf(Expr::Variable, context->name()->start));
  Expr& record = make(Expr::Record, base->at, whole, values);
  record.names = keep(labels);
  record.types = base->kind == Expr::Record
                     ? base->types
                     : keep<const TypeExpr*>(&namedType(name(base->text, base->at), nullptr));
  return &record;
}

const Expr* Builder::postfix(const Expr* base, ir::Span whole, P::PostfixContext* context) {
  const ir::Span start = at(context->start);
  if (start.text() == ".")
    return &make(Expr::Field, at(context->stop), whole, base);
  if (start.text() == ".%")
    return &make(Expr::Index, start, whole, {base, &leaf(Expr::Integer, context->stop)});
  if (start.text() == "{")
    return fields(base, whole, context);
  if (context->typeArguments() && (base->kind != Expr::Variable || base->text != "map"))
    reporter_.fail(start, "only 'map[]@<K, V>' has no index");
  if (context->typeArguments())
    return empty(base->at, whole, context->typeArguments());

  Exprs parts{base};
  for (P::ExpressionContext* part : context->expression())
    parts.push_back(expression(part));
  if (!context->kind)
    return &make(Expr::Index, start, whole, parts);
  const ir::Span kind = at(context->kind);
  if (kind.text() != ":=")
    return &make(kind.text() == ".." ? Expr::Slice : Expr::Bits, start, whole, parts);
  for (size_t i = 1; i < parts.size(); i += 2)
    base = &make(Expr::Update, kind, whole, {base, parts[i], parts[i + 1]});
  return base;
}

/// A call of a function with a name such as `a.b[0]`, as JKind allows. The last part holds the
/// arguments.
const Expr* Builder::longCall(llvm::ArrayRef<antlr4::tree::ParseTree*> parts) {
  auto* first = static_cast<Rule*>(parts.front());
  auto* arguments = static_cast<P::ArgumentsContext*>(parts.back()->children.back());
  bool isName = first->start == first->stop && as<P::NameContext>(first->children[0]) != nullptr;
  std::string text = first->start->getText();
  ir::Span place = at(first);
  for (antlr4::tree::ParseTree* part : parts.drop_front()) {
    auto* selector = static_cast<P::PostfixContext*>(part);
    const P::ExpressionContext* index = selector->expression(0);
    isName &= index ? !selector->kind && index->start == index->stop &&
                          index->start->getType() == P::Integer
                    : selector->name() != nullptr;
    if (!isName)
      reporter_.fail(at(arguments->start), "only a name can be called");
    text += index ? "[" + index->start->getText() + "]" : "." + selector->name()->getText();
    place = join(
        place,
        index ? at(static_cast<antlr4::tree::TerminalNode*>(selector->children[2])->getSymbol())
              : at(selector->name()));
  }
  return call(name(keepText(text, place), place), join(place, at(arguments)), nullptr, nullptr,
              arguments->list());
}

/// The parts are a primary and its postfixes.
const Expr* Builder::operand(llvm::ArrayRef<antlr4::tree::ParseTree*> parts) {
  const auto calls = [](antlr4::tree::ParseTree* part) {
    return as<P::ArgumentsContext>(part->children.back()) != nullptr;
  };
  auto* first = static_cast<P::PrimaryContext*>(parts.front());
  const auto* const called = llvm::find_if(parts.drop_front(), calls);
  const size_t taken = called == parts.end() ? 1 : called + 1 - parts.begin();
  const Expr* result = taken == 1 ? primary(first) : longCall(parts.take_front(taken));
  for (antlr4::tree::ParseTree* part : parts.drop_front(taken)) {
    auto* context = static_cast<P::PostfixContext*>(part);
    if (calls(part))
      reporter_.fail(at(context->arguments()->start), "only a name can be called");
    result = postfix(result, join(at(first), at(context)), context);
  }
  return result;
}

} // namespace lusv::lustre
