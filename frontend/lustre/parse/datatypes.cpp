// Algebraic datatypes, and `match`.
#include "frontend/lustre/parse/builder.h"

namespace lusv::lustre {

void Builder::declare(P::DatatypeContext* context, std::vector<TypeDeclaration>& into) {
  TypeDeclaration declaration{name(context->name())};
  if (context->typeParameters())
    declaration.parameters = names(context->typeParameters()->name());
  const auto fieldType = [&](P::TypeContext* written) -> const TypeExpr* {
    const TypeExpr* own = type(written);
    if (own->kind != TypeExpr::Named || own->name.text != declaration.name.text)
      return own;
    if (!std::ranges::equal(own->parts, declaration.parameters, {}, &TypeExpr::written,
                            &Name::text))
      reporter_.fail(own->at, "within a datatype, its own name must have its own type parameters");
    return &make(TypeExpr::Self, own->at);
  };
  std::vector<Name> labels;
  std::vector<const TypeExpr*> records;
  for (P::ConstructorContext* constructor : context->constructor()) {
    const std::vector<Name> all = names(constructor->name());
    std::vector<const TypeExpr*> fields;
    for (P::TypeContext* field : constructor->type())
      fields.push_back(fieldType(field));
    TypeExpr& record = make(TypeExpr::Record, labels.emplace_back(all[0]).at);
    record.names = keep(llvm::ArrayRef(all).drop_front());
    record.parts = keep(fields);
    records.push_back(&record);
  }
  TypeExpr& result = make(TypeExpr::Data, declaration.name.at);
  result.name = declaration.name;
  result.names = keep(labels);
  result.parts = keep(records);
  declaration.type = &result;
  into.push_back(std::move(declaration));
}

const Expr* Builder::pattern(P::PatternContext* context) {
  Exprs fields;
  for (P::PatternContext* field : context->pattern())
    fields.push_back(pattern(field));
  Expr& result = make(Expr::Pattern, at(context->name()), at(context), fields);
  result.names = keep(name(context->name()));
  return &result;
}

const Expr* Builder::match(P::PrimaryContext* context) {
  Exprs operands{expression(context->expression(0))};
  for (const auto [left, right] : llvm::zip(context->pattern(), context->arm()))
    operands.append({pattern(left), expression(right)});
  return &make(Expr::Match, at(context->start), at(context), operands);
}

} // namespace lusv::lustre
