// The parts of an array are its default, and then each index with its element, in rising order.
#include "ir/arrays.h"

#include <ranges>

namespace lusv::ir {
namespace {

/// How many entries have this index or a lower one.
size_t entriesUpTo(llvm::ArrayRef<Scalar> parts, const Scalar& index) {
  const auto positions = std::views::iota(size_t{0}, parts.size() / 2);
  return std::ranges::partition_point(positions,
                                      [&](size_t i) { return !(index < parts[2 * i + 1]); }) -
         positions.begin();
}

/// With few indices any element could be the default, so it is the least of the commonest.
void chooseDefault(Type index, Entries& entries) {
  const std::optional<std::vector<Scalar>> all = allValues(index, 2 * entries.at.size());
  if (!all)
    return;
  std::map<Scalar, size_t> counts;
  for (const Scalar& each : *all)
    ++counts[entries.at.try_emplace(each, entries.otherwise).first->second];
  entries.otherwise =
      std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

} // namespace

Scalar makeArray(Type type, Entries entries) {
  const Type index = type.index();
  chooseDefault(index, entries);
  std::vector<Scalar> parts{entries.otherwise};
  for (const auto& [key, element] : entries.at)
    if (element != (index.isInt() ? parts.back() : parts.front()))
      parts.insert(parts.end(), {key, element});
  return Scalar::compound(type, 0, std::move(parts));
}

Entries entriesOf(const Scalar& array) {
  const llvm::ArrayRef<Scalar> parts = array.parts();
  Entries entries{parts[0]};
  for (size_t i = 1; i < parts.size(); i += 2)
    entries.at.emplace_hint(entries.at.end(), parts[i], parts[i + 1]);
  return entries;
}

std::optional<std::vector<Scalar>> allArrays(Type type, size_t most) {
  const auto elements = allValues(type.element(), most);
  if (!elements)
    return std::nullopt;
  std::vector<Scalar> arrays{makeArray(type, {elements->front()})};
  const auto indices =
      elements->size() == 1 ? std::vector<Scalar>() : allValues(type.index(), most);
  if (!indices)
    return std::nullopt;
  for (const Scalar& index : *indices) {
    if (arrays.size() > most / elements->size())
      return std::nullopt;
    for (const Scalar& array : std::exchange(arrays, {}))
      for (const Scalar& element : *elements)
        arrays.push_back(writeArray(array, index, element));
  }
  return arrays;
}

const Scalar& readArray(const Scalar& array, const Scalar& index) {
  const llvm::ArrayRef<Scalar> parts = array.parts();
  const size_t count = entriesUpTo(parts, index);
  return parts[count > 0 && (index.type().isInt() || parts[2 * count - 1] == index) ? 2 * count
                                                                                    : 0];
}

Scalar writeArray(const Scalar& array, const Scalar& index, const Scalar& element) {
  Entries entries = entriesOf(array);
  if (index.type().isInt()) {
    const Scalar next = Scalar::integer(index.asInt() + 1);
    entries.at[next] = readArray(array, next);
  }
  entries.at[index] = element;
  return makeArray(array.type(), std::move(entries));
}

Scalar mergeArrays(const Scalar& condition, const Scalar& yes, const Scalar& no) {
  Entries entries{(condition.parts()[0].asBool() ? yes : no).parts()[0]};
  for (const Scalar* array : {&condition, &yes, &no})
    for (const auto& [key, unused] : entriesOf(*array).at)
      entries.at[key] = readArray(readArray(condition, key).asBool() ? yes : no, key);
  return makeArray(yes.type(), std::move(entries));
}

std::optional<mpz_class> endOfRun(const Scalar& array, const Scalar& index, bool isUpwards) {
  const llvm::ArrayRef<Scalar> parts = array.parts();
  const size_t count = entriesUpTo(parts, index);
  if (count == (isUpwards ? parts.size() / 2 : 0))
    return std::nullopt;
  return isUpwards ? mpz_class(parts[2 * count + 1].asInt() - 1) : parts[2 * count - 1].asInt();
}

} // namespace lusv::ir
