// Literals, names, calls and bracketed forms, with the selections and updates that follow them.
#include "frontend/lustre/parse/builder.h"

namespace lusv::lustre {

std::vector<const Expr*> Builder::list(P::ListContext* context) {
  std::vector<const Expr*> result;
  if (context)
    for (P::ExpressionContext* each : context->expression())
      result.push_back(expression(each));
  return result;
}

Expr& Builder::call(P::NameContext* callee, P::TypeArgumentsContext* types,
                    P::ListContext* arguments) {
  Expr& result = make(Expr::Call, callee->getStart(), list(arguments));
  if (types)
    result.types = namedType(name(callee), types->typeList())->parts;
  return result;
}

const Expr* Builder::clocked(P::ClockedContext* context, P::ListContext* arguments) {
  const Expr* result = &call(context->name(), nullptr, arguments);
  uses_->calls.push_back(name(context->name()));
  if (context->restart)
    result = &make(Expr::Restart, context->getStart(), {expression(context->restart), result});
  if (!context->clock)
    return result;
  Expr& activated = make(Expr::Activate, context->getStart(), {expression(context->clock), result});
  llvm::append_range(activated.operands, list(context->list()));
  return &activated;
}

const Expr* Builder::keywordForm(P::PrimaryContext* context) {
  Expr& result = make(Expr::Boolean, context->getStart(), list(context->list()));
  const std::string word = result.text;
  if (word == "::") {
    result.kind = Expr::Mode;
    result.text = context->getText();
    result.at.length = result.text.size();
  } else if (word == "last") {
    result.kind = Expr::Last;
    result.text = context->name(0)->getText();
  } else if (word == "condact") {
    result.kind = Expr::Activate;
    if (result.operands.size() < 2 || result[1].kind != Expr::Call)
      reporter_.fail(result.at, "'condact' takes a clock, a call, and a default for each output");
    if (!uses_->memory)
      uses_->memory = result.at;
  } else if (word == "merge") {
    result.kind = Expr::Merge;
    if (context->name(0))
      result.operands.push_back(&make(Expr::Variable, context->name(0)->getStart()));
    for (P::LabelContext* label : context->label())
      result.names.push_back(name(label));
    for (P::ExpressionContext* branch : context->expression())
      result.operands.push_back(expression(branch));
  } else if (word == "any" || word == "choose") {
    result.kind = word == "any" ? Expr::Any : Expr::Choose;
    if (word == "any")
      uses_->any = result.at;
    std::vector<Variable> bound;
    if (context->group())
      variables(context->group(), bound);
    else
      result.types = namedType({word, result.at}, context->typeArguments()->typeList())->parts;
    for (const Variable& each : bound)
      result.types.push_back(each.type);
    if (result.types.size() != 1)
      reporter_.fail(result.at, "'" + word + "' picks one value, of one type");
  } else if (word == "[") {
    result.kind = Expr::Array;
  } else if (word == "{" || word == "'") {
    result.kind = Expr::Tuple;
  }
  return &result;
}

const Expr* Builder::primary(P::PrimaryContext* context) {
  const antlr4::Token* start = context->getStart();
  if (auto* named = dynamic_cast<P::NameContext*>(context->children[0])) {
    if (!context->call && context->children.size() == 1)
      return &make(Expr::Variable, start);
    if (!context->call) {
      Expr& record = make(Expr::Record, start);
      record.types = {namedType(name(named), context->typeArguments()->typeList())};
      return &record;
    }
    uses_->calls.push_back(name(named));
    return &call(named, context->typeArguments(), context->list());
  }
  if (start->getType() == P::Integer || start->getType() == P::Real)
    return &make(start->getType() == P::Real ? Expr::Real : Expr::Integer, start);
  if (start->getText() != "(")
    return keywordForm(context);
  if (context->clocked())
    return clocked(context->clocked(), context->list());
  std::vector<const Expr*> values = list(context->list());
  const Expr* inner = values.size() == 1 ? values[0] : &make(Expr::List, start, std::move(values));
  if (!context->type())
    return inner;
  Expr& ascribed = make(Expr::Ascription, start, {inner});
  ascribed.types = {type(context->type())};
  ascribed.text = written(context);
  return &ascribed;
}

const Expr* Builder::postfix(const Expr* base, P::PostfixContext* context) {
  const antlr4::Token* start = context->getStart();
  if (context->name())
    return &make(Expr::Field, context->getStop(), {base});
  if (context->Integer())
    return &make(Expr::Index, start, {base, &make(Expr::Integer, context->getStop())});

  const std::vector<P::FieldContext*> fields = context->field();
  for (P::FieldContext* field : fields)
    if (field->kind->getType() != fields[0]->kind->getType())
      reporter_.fail(at(field->kind), "a record uses '=' for each field, and an update ':='");
  if (!fields.empty() && fields[0]->kind->getText() == "=") {
    if (base->kind != Expr::Variable && (base->kind != Expr::Record || !base->names.empty()))
      reporter_.fail(at(start), "a record starts with its type's name; to update one, use ':='");
    Expr& record = ast_.exprs.emplace_back(*base);
    record.kind = Expr::Record;
    if (record.types.empty())
      record.types = {namedType({base->text, base->at}, nullptr)};
    for (P::FieldContext* field : fields) {
      record.names.push_back(name(field->name()));
      record.operands.push_back(expression(field->expression()));
    }
    return &record;
  }
  for (P::FieldContext* field : fields)
    base = &make(Expr::Update, field->kind,
                 {base, &make(Expr::Variable, field->getStart()), expression(field->expression())});
  if (!fields.empty())
    return base;

  std::vector<const Expr*> parts{base};
  for (P::ExpressionContext* part : context->expression())
    parts.push_back(expression(part));
  const std::string kind = context->kind ? context->kind->getText() : "";
  if (kind != ":=")
    return &make(kind.empty()   ? Expr::Index
                 : kind == ".." ? Expr::Slice
                                : Expr::Bits,
                 start, parts);
  for (size_t i = 1; i < parts.size(); i += 2)
    base = &make(Expr::Update, context->kind, {base, parts[i], parts[i + 1]});
  return base;
}

const Expr* Builder::operand(P::OperandContext* context) {
  const Expr* result = primary(context->primary());
  for (P::PostfixContext* each : context->postfix())
    result = postfix(result, each);
  return result;
}

} // namespace lusv::lustre
