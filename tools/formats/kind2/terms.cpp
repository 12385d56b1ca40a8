#include "tools/formats/kind2/terms.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>

namespace lusv::formats::kind2 {
namespace {

/// Kind 2's schemas have no other widths, no floats, and no values that are a text of their own.
std::string typeOf(const Trace::Row& row) {
  const llvm::StringRef type = row.stream.type;
  if (llvm::is_contained({"array", "set", "datatype"}, type))
    return "abstr";
  if (!type.contains("int"))
    return type.starts_with("float") ? "real" : type.str();
  return llvm::is_contained({"8", "16", "32", "64"}, type.ltrim("uint")) ? type.str() : "int";
}

/// The name without the indices at its end, and those.
std::pair<llvm::StringRef, std::vector<size_t>> splitIndices(llvm::StringRef name) {
  std::vector<size_t> indices;
  for (size_t index = 0;
       name.ends_with("]") && !name.drop_back().rsplit('[').second.getAsInteger(10, index);) {
    indices.insert(indices.begin(), index);
    name = name.rsplit('[').first;
  }
  return {name, indices};
}

} // namespace

std::vector<Signal> signalsOf(const Scope& scope) {
  llvm::MapVector<llvm::StringRef, std::map<std::vector<size_t>, const Trace::Row*>> arrays;
  for (const Trace::Row& row : scope.rows)
    if (const auto [name, indices] = splitIndices(row.name); !row.stream.name.empty())
      arrays[name][indices] = &row;

  std::vector<Signal> signals;
  for (const auto& [name, rows] : arrays) {
    const Trace::Row& last = *rows.rbegin()->second;
    const char* role = last.stream.role == "input" || last.stream.isParameter ? "input"
                       : last.stream.role == "output"                         ? "output"
                                                                              : "local";
    Signal whole{name.str(), role, typeOf(last), rows.rbegin()->first};
    for (size_t& size : whole.sizes)
      ++size;
    for (const auto& [indices, row] : rows)
      if (indices.size() == whole.sizes.size() && typeOf(*row) == whole.type)
        whole.elements.push_back(row);
    if (whole.elements.size() == rows.size() &&
        rows.size() ==
            std::reduce(whole.sizes.begin(), whole.sizes.end(), size_t{1}, std::multiplies())) {
      signals.push_back(std::move(whole));
      continue;
    }
    for (const auto& [indices, row] : rows)
      signals.push_back({row->name, role, typeOf(*row), {}, {row}});
  }
  return signals;
}

llvm::MapVector<llvm::StringRef, std::vector<const Element*>> byNode(const ElementSet& set) {
  llvm::MapVector<llvm::StringRef, std::vector<const Element*>> nodes;
  for (const Element& each : set.elements)
    nodes[each.node].push_back(&each);
  return nodes;
}

const char* sourceOf(const PropertyResult& result) {
  return std::array{"PropAnnot", "Generated",     "Assumption",      "Guarantee",
                    "Ensure",    "OneModeActive", "NonVacuityCheck", "PropAnnot"}[static_cast<int>(
      result.origin)];
}

const char* levelOf(const Diagnostic& diagnostic) {
  return diagnostic.severity == "error"     ? "error"
         : diagnostic.severity == "warning" ? "warn"
                                            : "note";
}

std::optional<size_t> depthOf(const PropertyResult& result) {
  if (result.trace)
    return result.trace->length() - 1;
  return result.verdict == Verdict::Unknown ? std::nullopt : std::optional(result.k);
}

std::optional<std::pair<std::string, size_t>> boundOf(const PropertyResult& result) {
  if (result.trace)
    return std::pair(result.isToBeReached ? "reachableAt" : "falseAt", result.trace->length() - 1);
  if (result.verdict == Verdict::Unknown && result.holdsFor > 0)
    return std::pair(result.isToBeReached ? "unreachableFor" : "trueFor", result.holdsFor - 1);
  return std::nullopt;
}

} // namespace lusv::formats::kind2
