#include "ir/type.h"

#include "ir/text.h"

#include <llvm/ADT/StringExtras.h>

#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>

namespace lusv::ir {
namespace {

struct Description {
  Type index, element;
  Datatype datatype;
  uint8_t kinds = 0; ///< Of its parts, one bit each.
};

/// It only grows, so what it hands out stays valid.
struct Table {
  std::mutex mutex;
  std::deque<Description> rows;
  std::map<std::string, Type> byKey;
};

Table& table() {
  static Table instance;
  return instance;
}

uint32_t numberOf(Type type) { return uint32_t{type.exponent} << 16 | type.width; }

const Description& describe(Type type) {
  const std::scoped_lock lock(table().mutex);
  return table().rows[numberOf(type)];
}

uint8_t kindsOf(Type type) { return 1 << type.kind | (type.isBasic() ? 0 : describe(type).kinds); }

std::string spell(Type::Kind kind, const Description& row, std::string (*part)(Type)) {
  if (kind == Type::Array)
    return "array<" + part(row.index) + "," + part(row.element) + ">";
  std::string result = (kind == Type::Sort ? "sort<" : "data<") + text::inQuotes(row.datatype.name);
  for (const Datatype::Constructor& constructor : row.datatype.constructors) {
    std::vector<std::string> fields;
    fields.reserve(constructor.fields.size());
    for (const Datatype::Field& field : constructor.fields)
      fields.push_back(text::inQuotes(field.name) + (field.isUnsigned ? ":unsigned " : ":") +
                       (field.type ? part(*field.type) : "self"));
    result += "," + text::inQuotes(constructor.name) + "(" + llvm::join(fields, ",") + ")";
  }
  return result + ">";
}

Type intern(Type::Kind kind, Description row) {
  std::string key = spell(kind, row, [](Type part) {
    return part.isBasic() ? toString(part) : std::to_string(numberOf(part));
  });
  const std::scoped_lock lock(table().mutex);
  const size_t number = table().rows.size();
  if (number >> 24 != 0)
    throw std::length_error("there are too many types");
  const auto [entry, isNew] = table().byKey.try_emplace(
      std::move(key), kind, static_cast<uint8_t>(number >> 16), static_cast<uint16_t>(number));
  if (isNew)
    table().rows.push_back(std::move(row));
  return entry->second;
}

} // namespace

Type Type::array(Type index, Type element) {
  return intern(Array,
                {index, element, {}, static_cast<uint8_t>(kindsOf(index) | kindsOf(element))});
}

Type Type::data(const Datatype& description) {
  Description row{.datatype = description};
  for (const Datatype::Constructor& constructor : description.constructors)
    for (const Datatype::Field& field : constructor.fields)
      row.kinds |= field.type ? kindsOf(*field.type) : 0;
  return intern(Data, std::move(row));
}

Type Type::sort(const std::string& name) { return intern(Sort, {.datatype = {name}}); }

Type Type::index() const { return describe(*this).index; }
Type Type::element() const { return describe(*this).element; }
const Datatype& Type::datatype() const { return describe(*this).datatype; }
bool Type::has(Kind wanted) const { return (kindsOf(*this) >> wanted & 1) != 0; }

bool Type::isSupported() const {
  switch (kind) {
  case BitVec: return width >= 1 && width <= maxWidth;
  case Float: return *this == float16() || *this == float32() || *this == float64();
  case Data:
    return !std::ranges::all_of(datatype().constructors, &Datatype::Constructor::isRecursive);
  default: return true;
  }
}

bool Datatype::Constructor::isRecursive() const {
  return llvm::any_of(fields, [](const Field& field) { return !field.type; });
}

std::optional<std::pair<uint32_t, uint32_t>> Datatype::locate(uint32_t field) const {
  for (uint32_t i = 0; i < constructors.size(); field -= constructors[i++].fields.size())
    if (field < constructors[i].fields.size())
      return std::pair(i, field);
  return std::nullopt;
}

uint32_t Datatype::number(uint32_t constructor, uint32_t position) const {
  for (uint32_t i = 0; i < constructor; ++i)
    position += constructors[i].fields.size();
  return position;
}

std::string toString(Type type) {
  switch (type.kind) {
  case Type::Bool: return "bool";
  case Type::Int: return "int";
  case Type::Real: return "real";
  case Type::BitVec: return "bv<" + std::to_string(type.width) + ">";
  case Type::Float:
    return "float<" + std::to_string(type.exponent) + "," + std::to_string(type.width) + ">";
  default: return spell(type.kind, describe(type), toString);
  }
}

} // namespace lusv::ir
