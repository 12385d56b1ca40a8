#include "frontend/lustre/lower/shape.h"

#include "frontend/lustre/check/type.h"
#include "frontend/lustre/lower/context.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre::lowering {
namespace {

/// Equal only for trees that are the same, whatever their spacing and comments.
template <class Tree>
std::string structure(const Tree* tree) {
  if (!tree)
    return "_";
  std::string text = "(" + std::to_string(tree->kind) + " ";
  for (const Name& name : tree->names)
    text += name.text.str() + ",";
  if constexpr (std::is_same_v<Tree, Expr>) {
    text += std::to_string(static_cast<int>(tree->op)) + " " + tree->text.str();
    for (const TypeExpr* type : tree->types)
      text += structure(type);
    for (const Expr* operand : tree->operands)
      text += structure(operand);
  } else {
    text += tree->name.text.str() + structure(tree->first) + structure(tree->second);
    for (const TypeExpr* part : tree->parts)
      text += structure(part);
  }
  return text + ")";
}

} // namespace

bool Shape::has(llvm::function_ref<bool(const Shape&)> isSo) const {
  llvm::SmallSetVector<const Shape*, 8> seen;
  seen.insert(this);
  for (size_t i = 0; i < seen.size(); ++i) {
    if (isSo(*seen[i]))
      return true;
    seen.insert_range(seen[i]->parts);
  }
  return false;
}

bool agree(const Shape& a, const Shape& b) {
  return &a == &b ||
         (a.kind == b.kind && a.scalar == b.scalar && a.isUnsigned == b.isUnsigned &&
          a.name == b.name && a.parameter == b.parameter && a.count == b.count &&
          a.size == b.size && std::ranges::equal(a.names, b.names, {}, &Name::text, &Name::text) &&
          std::ranges::equal(a.parts, b.parts,
                             [](const Shape* x, const Shape* y) { return agree(*x, *y); }));
}

std::string toString(const Shape& shape) {
  const auto list = [](const std::vector<const Shape*>& shapes) {
    return llvm::join(
        llvm::map_to_vector<4>(shapes, [](const Shape* each) { return toString(*each); }), ", ");
  };
  switch (shape.kind) {
  case Shape::Bool: return "bool";
  case Shape::Real: return "real";
  case Shape::Integer: return integerName(shape.scalar, shape.isUnsigned);
  case Shape::Tuple: return "[" + list(shape.parts) + "]";
  case Shape::List: return "(" + list(shape.parts) + ")";
  case Shape::Array:
    return toString(shape.part(0)) + "^" +
           (shape.length ? shape.length->get_str() : "(an unknown size)");
  case Shape::Set: return "set<" + list(shape.parts) + ">";
  case Shape::Map: return "map<" + list(shape.parts) + ">";
  default:
    if (shape.name.empty())
      return shape.kind == Shape::Enum ? "enum" : "struct";
    return shape.name.str() + (shape.arguments.empty() ? "" : "<" + list(shape.arguments) + ">");
  }
}

std::string identity(const Shape& shape) {
  std::string text = std::to_string(shape.kind) +
                     (shape.isScalar() ? toString(shape) : shape.name.str()) + "^" +
                     std::to_string(shape.count) + " " + std::to_string(shape.parameter) + "{";
  for (const Name& name : shape.names)
    text += name.text.str() + " ";
  for (const Value value : {shape.low, shape.high, shape.size})
    text += std::to_string(value.id) + " ";
  for (const auto& [written, scope] : shape.refinements)
    text += scope->identity + ":" + structure(written);
  for (const Shape* part : shape.parts)
    text += identity(*part);
  for (const Shape* argument : shape.arguments)
    text += "<" + identity(*argument);
  return text + "}";
}

void forEachScalar(const Shape& shape, const std::string& path,
                   llvm::function_ref<void(const Shape&, const std::string&)> visit) {
  static const Shape rest{Shape::Rest, ir::Type::integer()};
  if (shape.isScalar())
    visit(shape, path);
  for (size_t i = 0; i < shape.count && shape.scalars != 0; ++i)
    forEachScalar(shape.part(i),
                  shape.kind == Shape::Record ? path + "." + shape.names[i].text.str()
                                              : path + "[" + std::to_string(i) + "]",
                  visit);
  for (const auto& [selectors, leaf] : shape.leaves)
    visit(*leaf, path + selectors);
  if (shape.kind == Shape::Array)
    visit(rest, path + "[rest]");
}

Term Term::part(size_t i) const {
  const auto* begin = values.begin() + shape->offset(i);
  return {&shape->part(i), {begin, begin + shape->part(i).scalars}};
}

std::vector<Term> Term::spread() const {
  if (shape->kind != Shape::List)
    return {*this};
  std::vector<Term> terms;
  terms.reserve(shape->count);
  for (size_t i = 0; i < shape->count; ++i)
    terms.push_back(part(i));
  return terms;
}

} // namespace lusv::lustre::lowering
