#include "tools/liblusv/element_columns.h"

#include "ir/arrays.h"

namespace lusv::detail {

std::optional<std::vector<ir::Scalar>> indicesIn(llvm::StringRef heading, llvm::StringRef stream,
                                                 ir::Type type) {
  std::vector<ir::Scalar> indices;
  for (; type.isArray(); type = type.element()) {
    const auto [before, after] = stream.split("[]");
    unsigned long index = 0;
    if (!type.index().isInt() || !heading.consume_front_insensitive(before) ||
        !heading.consume_front("[") || heading.consumeInteger(10, index) ||
        !heading.consume_front("]"))
      return std::nullopt;
    indices.push_back(ir::Scalar::integer(index));
    stream = after;
  }
  return !indices.empty() && heading.equals_insensitive(stream) ? std::optional(indices)
                                                                : std::nullopt;
}

std::vector<std::pair<std::string, std::vector<ir::Scalar>>> arraysOf(llvm::StringRef element) {
  std::vector<std::pair<std::string, std::vector<ir::Scalar>>> arrays;
  std::vector<ir::Scalar> indices;
  for (std::string start; element.contains('[');) {
    const auto [before, after] = element.split('[');
    element = after;
    unsigned long index = 0;
    if (element.consumeInteger(10, index) || !element.consume_front("]"))
      break;
    indices.push_back(ir::Scalar::integer(index));
    start += before.str() + "[]";
    std::string name = start + element.str();
    while (name.ends_with("[]"))
      name.resize(name.size() - 2);
    arrays.emplace_back(name, indices);
  }
  return arrays;
}

ir::Scalar withElement(const ir::Scalar& array, llvm::ArrayRef<ir::Scalar> indices,
                       const ir::Scalar& element) {
  return indices.empty() ? element
                         : ir::writeArray(array, indices[0],
                                          withElement(ir::readArray(array, indices[0]),
                                                      indices.drop_front(), element));
}

} // namespace lusv::detail
