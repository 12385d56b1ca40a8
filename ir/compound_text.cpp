#include "ir/compound_text.h"

#include "ir/arrays.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {
namespace {

struct BadText {
  std::string message;
};

[[noreturn]] void refuse(llvm::StringRef text, const llvm::Twine& why) {
  constexpr size_t shown = 40;
  throw BadText{
      ("'" + text.take_front(shown) + (text.size() > shown ? "..." : "") + "' " + why).str()};
}

int nesting(char c) {
  return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

/// A tuple of one field only says how that is written.
bool isWrapper(const Datatype::Constructor& constructor) {
  return constructor.name.empty() && constructor.fields.size() == 1;
}

void appendData(const Scalar& value, std::string& text) {
  const Datatype::Constructor& constructor =
      value.type().datatype().constructors[value.constructor()];
  const bool hasBrackets = !constructor.fields.empty() && !isWrapper(constructor);
  text += constructor.name + (hasBrackets ? "(" : "");
  llvm::ListSeparator comma;
  for (const auto [field, part] : llvm::zip(constructor.fields, value.parts())) {
    const SourceType own{.isUnsigned = field.isUnsigned};
    text += comma;
    if (part.type().isData())
      appendData(part, text);
    else
      text += display(part, &own);
  }
  text += hasBrackets ? ")" : "";
}

std::string arrayText(const Scalar& array, const SourceType* type) {
  const auto [otherwise, at] = entriesOf(array);
  const bool isSet = type && type->isSet && otherwise == Scalar::boolean(false);
  std::vector<std::string> items;
  for (const auto& [key, element] : at) {
    if (element == otherwise)
      continue;
    std::string& item = items.emplace_back(display(key, nullptr));
    if (key.type().isInt())
      if (const std::optional<mpz_class> last = endOfRun(array, key, true); last != key.asInt())
        item += ".." + (last ? last->get_str() : "");
    item += isSet ? "" : ": " + display(element, type);
  }
  if (isSet)
    return "{" + llvm::join(items, ", ") + "}";
  items.push_back("_: " + display(otherwise, type));
  return "[" + llvm::join(items, ", ") + "]";
}

Scalar read(llvm::StringRef text, Type wanted, const SourceType* type);

Scalar readData(llvm::StringRef text, Type wanted) {
  const std::vector<Datatype::Constructor>& constructors = wanted.datatype().constructors;
  const bool isWrapped = isWrapper(constructors[0]);
  auto [name, rest] = text.split('(');
  const auto isNamed = [&](const auto& each) { return name.trim() == each.name; };
  const auto inAnyCase = [&](const auto& each) {
    return name.trim().equals_insensitive(each.name);
  };
  auto found = isWrapped ? constructors.begin() : llvm::find_if(constructors, isNamed);
  if (found == constructors.end() && llvm::count_if(constructors, inAnyCase) == 1)
    found = llvm::find_if(constructors, inAnyCase);
  if (found == constructors.end() || (!isWrapped && text.contains('(') && !rest.consume_back(")")))
    refuse(text, "is not a value of " +
                     (constructors[0].name.empty() ? "this tuple" : wanted.datatype().name));
  const auto texts = splitOutsideBrackets(isWrapped ? text : rest, ',');
  if (texts.size() != found->fields.size())
    refuse(text, "needs " + llvm::Twine(found->fields.size()) + " value(s) in its brackets");
  std::vector<Scalar> parts;
  for (const auto [field, own] : llvm::zip(found->fields, texts)) {
    const SourceType described{.isUnsigned = field.isUnsigned};
    parts.push_back(read(own, field.type.value_or(wanted), &described));
  }
  return Scalar::compound(wanted, found - constructors.begin(), std::move(parts));
}

Scalar readArrayText(llvm::StringRef text, Type wanted, const SourceType* type) {
  const Type index = wanted.index();
  const Type element = wanted.element();
  llvm::StringRef inner = text;
  const bool isSet = element.isBool() && inner.consume_front("{");
  if (!isSet && !inner.consume_front("["))
    return makeArray(wanted, {read(text, element, type)});
  if (!inner.consume_back(isSet ? "}" : "]"))
    refuse(text, "lacks its closing bracket");
  std::optional<Scalar> otherwise;
  std::map<Scalar, std::pair<std::optional<Scalar>, Scalar>> runs; // First, last and element.
  for (const llvm::StringRef item : splitOutsideBrackets(inner, ',')) {
    auto sides = splitOutsideBrackets(item, ':');
    const std::string position = std::to_string(runs.size());
    if (sides.size() == 1 && (isSet || index.isInt()))
      sides = {isSet ? item : position, isSet ? "true" : item};
    if (sides.size() != 2)
      refuse(item, "is not of the form INDEX: VALUE");
    Scalar value = read(sides[1], element, type);
    if (sides[0] == "_" && !isSet) {
      if (std::exchange(otherwise, std::move(value)))
        refuse(text, "has two defaults");
      continue;
    }
    const bool isRun = index.isInt() && sides[0].contains("..");
    const auto [from, to] = isRun ? sides[0].split("..") : std::pair(sides[0], sides[0]);
    const Scalar first = read(from.trim(), index, nullptr);
    const auto last = to.empty() ? std::nullopt : std::optional(read(to.trim(), index, nullptr));
    if (last && *last < first)
      refuse(sides[0], "ends before it starts");
    if (!runs.try_emplace(first, last, std::move(value)).second)
      refuse(text, "gives index " + from + " twice");
  }
  Entries entries{otherwise.value_or(Scalar::zero(element))};
  for (auto run = runs.begin(); run != runs.end();) {
    const auto& [first, rest] = *run++;
    if (run != runs.end() && (!rest.first || !(*rest.first < run->first)))
      refuse(text, "gives index " + display(run->first, nullptr) + " twice");
    entries.at[first] = rest.second;
    if (index.isInt() && rest.first)
      entries.at[Scalar::integer(rest.first->asInt() + 1)] = entries.otherwise;
  }
  return makeArray(wanted, std::move(entries));
}

Scalar read(llvm::StringRef text, Type wanted, const SourceType* type) {
  if (wanted.isArray() || wanted.isData())
    return wanted.isArray() ? readArrayText(text, wanted, type) : readData(text, wanted);
  llvm::Expected<Scalar> value = parseDisplayed(text, wanted, type);
  if (!value)
    throw BadText{llvm::toString(value.takeError())};
  return *value;
}

} // namespace

std::string displayCompound(const Scalar& value, const SourceType* type) {
  if (value.type().isArray())
    return arrayText(value, type);
  std::string text;
  appendData(value, text);
  return text;
}

llvm::Expected<Scalar> parseCompound(llvm::StringRef text, Type compound,
                                     const SourceType* type) try {
  int depth = 0;
  for (const char c : text)
    if (depth += nesting(c); std::cmp_greater(depth, Scalar::deepest))
      refuse(text, "is nested over the limit of " + llvm::Twine(Scalar::deepest));
  return read(text.trim(), compound, type);
} catch (const BadText& bad) {
  return llvm::createStringError(bad.message);
}

llvm::SmallVector<llvm::StringRef> splitOutsideBrackets(llvm::StringRef text, char separator) {
  llvm::SmallVector<llvm::StringRef> parts;
  size_t start = 0;
  int depth = 0;
  for (const auto [i, c] : llvm::enumerate(text))
    if (depth += nesting(c); depth == 0 && c == separator)
      parts.push_back(text.slice(std::exchange(start, i + 1), i).trim());
  if (!text.trim().empty())
    parts.push_back(text.substr(start).trim());
  return parts;
}

} // namespace lusv::ir
