#include "frontend/lustre/lower/type.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {

std::string Type::selector(size_t i) const {
  if (kind == Record)
    return "." + names[i];
  return generic && i + 1 == count ? "[*]" : "[" + std::to_string(i) + "]";
}

bool compatible(const Type& a, const Type& b) {
  const auto same = [](const Type* x, const Type* y) { return compatible(*x, *y); };
  return &a == &b || (a.kind == b.kind && a.scalar == b.scalar && a.isUnsigned == b.isUnsigned &&
                      a.name == b.name && a.names == b.names && a.count == b.count &&
                      a.size == b.size && std::ranges::equal(a.parts, b.parts, same));
}

std::string toString(const Type& type) {
  const auto list = [](const std::vector<const Type*>& types) {
    return llvm::join(llvm::map_range(types, [](const Type* each) { return toString(*each); }),
                      ", ");
  };
  const std::string width = std::to_string(type.scalar.width);
  switch (type.kind) {
  case Type::Bool: return "bool";
  case Type::Real: return "real";
  case Type::Integer:
    if (!type.isMachine())
      return "int";
    if (llvm::is_contained({8, 16, 32, 64}, type.scalar.width))
      return (type.isUnsigned ? "uint" : "int") + width;
    return (type.isUnsigned ? "uint<" : "sint<") + width + ">";
  case Type::Tuple: return "[" + list(type.parts) + "]";
  case Type::List: return "(" + list(type.parts) + ")";
  case Type::Array:
    return toString(type.part(0)) + "^" +
           (type.size ? "(an unknown size)" : std::to_string(type.count));
  default: break;
  }
  if (type.name.empty())
    return (type.kind == Type::Enum ? "enum {" : "struct {") + llvm::join(type.names, ", ") + "}";
  return type.name + (type.arguments.empty() ? "" : "<" + list(type.arguments) + ">");
}

size_t unknownSizes(const Type& type) {
  size_t deepest = 0;
  for (const Type* part : type.parts)
    deepest = std::max(deepest, unknownSizes(*part));
  return deepest + (type.size ? 1 : 0);
}

void forEachScalar(const Type& type, const std::string& path,
                   llvm::function_ref<void(const Type&, const std::string&)> visit) {
  if (type.isScalar())
    visit(type, path);
  for (size_t i = 0; i < type.count && type.scalars != 0; ++i)
    forEachScalar(type.part(i), path + type.selector(i), visit);
}

Term Term::part(size_t i) const {
  const auto* begin = values.begin() + type->offset(i);
  return {&type->part(i), {begin, begin + type->part(i).scalars}};
}

std::vector<Term> Term::spread() const {
  if (type->kind != Type::List)
    return {*this};
  std::vector<Term> terms;
  const auto* next = values.begin();
  for (const Type* each : type->parts) {
    terms.push_back({each, {next, next + each->scalars}});
    next += each->scalars;
  }
  return terms;
}

} // namespace lusv::lustre
