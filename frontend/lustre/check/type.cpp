#include "frontend/lustre/check/type.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {

Fit fit(const Type& a, const Type& b) {
  if (&a == &b || a.kind == Type::Unknown || b.kind == Type::Unknown)
    return Fit::Yes;
  if (a.kind != b.kind || a.scalar != b.scalar || a.isUnsigned != b.isUnsigned ||
      a.name != b.name || a.parameter != b.parameter || a.parts.size() != b.parts.size() ||
      !std::ranges::equal(a.names, b.names, {}, &Name::text, &Name::text) ||
      (a.size.known && b.size.known && *a.size.known != *b.size.known))
    return Fit::No;
  const auto isStated = [](const Size& size) { return size.known || size.symbol != noDecl; };
  Fit result = isStated(a.size) && isStated(b.size) && a.size.symbol != b.size.symbol
                   ? Fit::ForSomeSizes
                   : Fit::Yes;
  for (const auto [x, y] : llvm::zip(a.parts, b.parts))
    result = std::min(result, fit(*x, *y));
  return result;
}

std::string integerName(ir::Type scalar, bool isUnsigned) {
  const std::string width = std::to_string(scalar.width);
  if (!scalar.isBitVec())
    return "int";
  if (llvm::is_contained({8, 16, 32, 64}, scalar.width))
    return (isUnsigned ? "uint" : "int") + width;
  return (isUnsigned ? "uint<" : "sint<") + width + ">";
}

std::string toString(const Type& type) {
  const auto list = [](const std::vector<const Type*>& types) {
    return llvm::join(
        llvm::map_to_vector<4>(types, [](const Type* each) { return toString(*each); }), ", ");
  };
  switch (type.kind) {
  case Type::Unknown: return "?";
  case Type::Bool: return "bool";
  case Type::Real: return "real";
  case Type::Integer: return integerName(type.scalar, type.isUnsigned);
  case Type::Tuple: return "[" + list(type.parts) + "]";
  case Type::List: return "(" + list(type.parts) + ")";
  case Type::Set: return "set<" + list(type.parts) + ">";
  case Type::Map: return "map<" + list(type.parts) + ">";
  case Type::Array:
    return toString(*type.parts[0]) + "^" +
           (type.size.known ? type.size.known->get_str() : "(an unknown size)");
  default: break;
  }
  if (type.name.empty())
    return (type.kind == Type::Enum ? "enum {" : "struct {") +
           llvm::join(llvm::map_range(type.names, [](const Name& each) { return each.text; }),
                      ", ") +
           "}";
  return type.name.str() + (type.arguments.empty() ? "" : "<" + list(type.arguments) + ">");
}

bool takes(Operator op, bool isInteger, bool isReal, bool isMachine) {
  switch (op) {
  case Operator::Equal:
  case Operator::Unequal: return true;
  case Operator::IntegerDivide:
  case Operator::Modulo: return isInteger;
  case Operator::BitNot:
  case Operator::BitOr:
  case Operator::BitAnd:
  case Operator::ShiftLeft:
  case Operator::ShiftRight: return isMachine;
  default: return isInteger || isReal;
  }
}

Types::Types(const Options& options)
    : unknown(keep({})), boolean(keep({Type::Bool})),
      integer(keep({Type::Integer, options.intType})), real(keep({Type::Real, options.realType})) {}

const Type* Types::keep(Type type) {
  type.weight = 1;
  type.hasSubrange |= type.low || type.high;
  type.hasUnknown = type.kind == Type::Unknown;
  type.hasAbstract = type.kind == Type::Abstract;
  type.isGeneric = type.kind == Type::Parameter;
  type.isSymbolic = type.isGeneric || type.size.symbol != noDecl;
  for (const Type* part : llvm::concat<const Type*>(type.parts, type.arguments)) {
    type.hasUnknown |= part->hasUnknown;
    type.hasAbstract |= part->hasAbstract;
    type.isGeneric |= part->isGeneric;
    type.isSymbolic |= part->isSymbolic;
  }
  for (const Type* part : type.parts) {
    type.weight += part->weight;
    type.hasSubrange |= part->hasSubrange;
    type.needsProof |= part->needsProof;
  }
  // What is read from one of these need not be among its members, so no range is plain to see.
  if (type.kind >= Type::Set)
    type.needsProof |= std::exchange(type.hasSubrange, false);
  return &all_.emplace_back(std::move(type));
}

const Type* Types::list(llvm::ArrayRef<const Type*> parts) {
  return parts.size() == 1 ? parts[0] : keep({.kind = Type::List, .parts = parts});
}

const Type* Types::arrayOf(const Type* element, Size size) {
  return keep({.kind = Type::Array, .parts = {element}, .size = std::move(size)});
}

const Type* Types::unconstrained(const Type* type) {
  if (!type->hasSubrange && !type->needsProof)
    return type;
  if (type->kind == Type::Integer && type->scalar == integer->scalar && !type->isUnsigned)
    return integer;
  Type plain = *type;
  plain.low = plain.high = {};
  plain.hasSubrange = plain.needsProof = false;
  for (const Type*& each : llvm::concat<const Type*>(plain.parts, plain.arguments))
    each = unconstrained(each);
  return keep(std::move(plain));
}

const Type* Types::join(const Type* a, const Type* b) {
  if (a == b || b->kind == Type::Unknown || (a->kind != Type::Unknown && !a->hasSubrange))
    return a;
  if (a->kind == Type::Unknown || !b->hasSubrange)
    return b;
  Type both = *a;
  both.low = std::min(a->low, b->low);
  both.high = a->high && b->high ? std::max(a->high, b->high) : std::nullopt;
  for (const auto [part, other] : llvm::zip(both.parts, b->parts))
    part = join(part, other);
  return keep(std::move(both));
}

const Type* Types::substitute(const Type* type, const llvm::DenseMap<DeclId, const Type*>& types,
                              const llvm::DenseMap<DeclId, Size>& sizes) {
  if (!type->isSymbolic)
    return type;
  if (type->kind == Type::Parameter) {
    Type given = *types.lookup_or(type->parameter, type);
    given.needsProof |= type->needsProof;
    return keep(std::move(given));
  }
  Type result = *type;
  result.size = sizes.lookup_or(type->size.symbol, type->size);
  for (const Type*& each : llvm::concat<const Type*>(result.parts, result.arguments))
    each = substitute(each, types, sizes);
  return keep(std::move(result));
}

bool isWithin(const Type& value, const Type& wanted) {
  if (!wanted.hasSubrange || value.kind == Type::Unknown || &value == &wanted)
    return true;
  return (!wanted.low || (value.low && *wanted.low <= *value.low)) &&
         (!wanted.high || (value.high && *value.high <= *wanted.high)) &&
         llvm::all_of(llvm::zip(value.parts, wanted.parts), [](const auto& pair) {
           return isWithin(*std::get<0>(pair), *std::get<1>(pair));
         });
}

} // namespace lusv::lustre
