#include "ir/scalar.h"

#include "ir/arrays.h"

#include "ir/floats.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/SmallVector.h>

#include <set>

namespace lusv::ir {

struct Scalar::Compound {
  uint32_t constructor, depth;
  std::vector<Scalar> parts;
  size_t hash;
};

bool Scalar::Shared::operator==(const Shared& other) const {
  return compound == other.compound || (compound->hash == other.compound->hash &&
                                        compound->constructor == other.compound->constructor &&
                                        compound->parts == other.compound->parts);
}

Scalar Scalar::compound(Type type, uint32_t constructor, std::vector<Scalar> parts) {
  size_t hash = constructor;
  unsigned depth = 1;
  for (const Scalar& part : parts) {
    hash = llvm::hash_combine(hash, part.hash());
    depth = std::max(depth, part.depth() + 1);
  }
  return {type,
          Shared{std::make_shared<const Compound>(constructor, depth, std::move(parts), hash)}};
}

uint32_t Scalar::constructor() const { return std::get<Shared>(data_).compound->constructor; }
llvm::ArrayRef<Scalar> Scalar::parts() const { return std::get<Shared>(data_).compound->parts; }

unsigned Scalar::depth() const {
  const Shared* shared = std::get_if<Shared>(&data_);
  return shared ? shared->compound->depth : 0;
}

Scalar Scalar::real(mpq_class value) {
  value.canonicalize();
  return {Type::real(), std::move(value)};
}

Scalar Scalar::bitVec(llvm::APInt bits) {
  const Type type = Type::bitVec(bits.getBitWidth());
  return {type, std::move(bits)};
}

Scalar Scalar::floatFromBits(Type type, uint64_t bits) {
  const unsigned size = type.exponent + type.width;
  const uint64_t infinity = ((uint64_t{1} << type.exponent) - 1) << (type.width - 1);
  const uint64_t magnitude = bits & ((uint64_t{1} << (size - 1)) - 1);
  if (magnitude > infinity)
    bits = infinity | uint64_t{1} << (type.width - 2);
  return {type, llvm::APInt(size, bits)};
}

Scalar Scalar::ofInteger(Type type, const mpz_class& value) {
  switch (type.kind) {
  case Type::Bool: return boolean(value != 0);
  case Type::Int: return integer(value);
  case Type::Real: return real(value);
  case Type::BitVec: return bitVec(toBits(value, type.width));
  case Type::Float: return roundToFloat(type, value);
  case Type::Sort: return {type, value};
  case Type::Array: return compound(type, 0, {ofInteger(type.element(), value)});
  case Type::Data: break;
  }
  const std::vector<Datatype::Constructor>& constructors = type.datatype().constructors;
  uint32_t chosen = mpz_fdiv_ui(value.get_mpz_t(), constructors.size());
  while (constructors[chosen].isRecursive())
    chosen = (chosen + 1) % constructors.size();
  std::vector<Scalar> parts;
  for (const Datatype::Field& field : constructors[chosen].fields)
    parts.push_back(ofInteger(field.type.value_or(type), value));
  return compound(type, chosen, std::move(parts));
}

std::optional<std::vector<Scalar>> allValues(Type type, size_t most) {
  std::vector<Scalar> values;
  if (type.isBool() || (type.isBitVec() && type.width < 32)) {
    const size_t count = size_t{1} << std::max<unsigned>(type.width, 1);
    for (size_t i = 0; i < count && count <= most; ++i)
      values.push_back(Scalar::ofInteger(type, i));
    return values.empty() ? std::nullopt : std::optional(values);
  }
  if (type == Type::float16() && most >> 15 != 0) {
    std::set<Scalar> distinct;
    for (uint64_t bits = 0; bits <= UINT16_MAX; ++bits)
      distinct.insert(Scalar::floatFromBits(type, bits));
    return distinct.size() > most ? std::nullopt
                                  : std::optional(std::vector(distinct.begin(), distinct.end()));
  }
  if (type.isArray())
    return allArrays(type, most);
  if (!type.isData())
    return std::nullopt;
  for (const auto [number, constructor] : llvm::enumerate(type.datatype().constructors)) {
    std::vector<std::vector<Scalar>> rows(1);
    for (const Datatype::Field& field : constructor.fields) {
      const auto own = field.type ? allValues(*field.type, most / rows.size()) : std::nullopt;
      if (!own)
        return std::nullopt;
      for (const std::vector<Scalar>& shorter : std::exchange(rows, {}))
        for (const Scalar& value : *own)
          rows.emplace_back(shorter).push_back(value);
    }
    for (std::vector<Scalar>& row : rows)
      values.push_back(Scalar::compound(type, number, std::move(row)));
    if (values.size() > most)
      return std::nullopt;
  }
  return values;
}

bool operator<(const Scalar& a, const Scalar& b) {
  if (!a.isKnown() || !b.isKnown())
    return !b.isKnown() && (a.isKnown() || a.term() < b.term());
  switch (a.type().kind) {
  case Type::Bool: return !a.asBool() && b.asBool();
  case Type::Sort:
  case Type::Int: return a.asInt() < b.asInt();
  case Type::Array:
  case Type::Data:
    return a.constructor() != b.constructor()
               ? a.constructor() < b.constructor()
               : std::ranges::lexicographical_compare(a.parts(), b.parts(), std::less());
  case Type::Real: return a.asReal() < b.asReal();
  default: return a.bits().ult(b.bits());
  }
}

size_t Scalar::hash() const {
  const auto digest = [](const mpz_class& n) { return mpz_fdiv_ui(n.get_mpz_t(), 4294967291U); };
  switch (type_.kind) {
  case Type::Bool: return asBool() ? 1 : 0;
  case Type::Sort:
  case Type::Int: return digest(asInt());
  case Type::Array:
  case Type::Data: return std::get<Shared>(data_).compound->hash;
  case Type::Real:
    return llvm::hash_combine(digest(asReal().get_num()), digest(asReal().get_den()));
  default: return llvm::hash_value(bits());
  }
}

mpq_class numberOf(const Scalar& scalar) {
  if (scalar.type().isReal())
    return scalar.asReal();
  return scalar.type().isInt() ? scalar.asInt() : toInteger(scalar.bits(), true);
}

Scalar scalarOf(Type type, const mpq_class& number) {
  return type.isReal() ? Scalar::real(number) : Scalar::ofInteger(type, number.get_num());
}

mpz_class toInteger(const llvm::APInt& bits, bool isSigned) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), bits.getNumWords(), -1, sizeof(uint64_t), 0, 0, bits.getRawData());
  if (isSigned && bits.isNegative())
    value -= mpz_class(1) << bits.getBitWidth();
  return value;
}

llvm::APInt toBits(const mpz_class& value, unsigned width) {
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), value.get_mpz_t(), width);
  llvm::SmallVector<uint64_t, 2> words(llvm::APInt::getNumWords(width), 0);
  mpz_export(words.data(), nullptr, -1, sizeof(uint64_t), 0, 0, low.get_mpz_t());
  return {width, words};
}

} // namespace lusv::ir
