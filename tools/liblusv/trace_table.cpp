// A trace as text for a terminal.
#include "ir/scalar_text.h"
#include "tools/liblusv/circuit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Locale.h>

namespace lusv {
namespace {

size_t widthOf(const std::string& text) {
  const int width = llvm::sys::locale::columnWidth(text);
  return width < 0 ? text.size() : width;
}

/// Whether the middle one of three values is like its neighbours, or halfway between them.
bool isAlike(llvm::ArrayRef<std::string> three) {
  if (llvm::all_equal(three))
    return true;
  mpq_class bend;
  for (const auto [text, weight] : llvm::zip(three, std::array{1, -2, 1})) {
    const std::optional<ir::Scalar> number = llvm::expectedToOptional(
        ir::parseScalar(llvm::StringRef(text).ltrim('*'), ir::Type::real(), true));
    if (!number)
      return false;
    bend += weight * number->asReal();
  }
  return bend == 0;
}

/// The columns that lie well inside a long stretch of alike ones.
std::vector<bool> foldable(const std::vector<Trace::Row>& rows) {
  constexpr size_t fewestFolded = 10;
  const size_t count = rows[0].values.size();
  std::vector<bool> isFolded(count);
  for (size_t begin = 1, end = 1; end < count; ++end) {
    if (end + 1 < count && llvm::all_of(rows, [&](const Trace::Row& row) {
          return isAlike(llvm::ArrayRef(row.values).slice(end - 1, 3));
        }))
      continue;
    for (size_t i = begin + 1; end - begin >= fewestFolded + 2 && i + 1 < end; ++i)
      isFolded[i] = true;
    begin = end + 1;
  }
  return isFolded;
}

} // namespace

std::string Trace::table(size_t width, bool marksCauses, bool folds) const {
  std::vector<Row> all{{"step"}};
  for (const uint64_t step : steps())
    all[0].values.push_back(std::to_string(step));
  llvm::append_range(all, rows());
  for (Row& row : all)
    for (const size_t cause : marksCauses ? row.causes : std::vector<size_t>())
      row.values[cause].insert(0, "*");
  const std::vector<bool> isFolded =
      folds ? foldable(all) : std::vector<bool>(all[0].values.size());
  for (Row& row : all) {
    std::vector<std::string> kept;
    for (size_t i = 0; i < isFolded.size(); ++i) {
      if (isFolded[i])
        continue;
      kept.push_back(std::move(row.values[i]));
      if (run_->trace.steps(i) > 1 || (i + 1 < isFolded.size() && isFolded[i + 1]))
        kept.emplace_back("...");
    }
    row.values = std::move(kept);
  }
  size_t nameWidth = 0;
  std::vector<size_t> widths(all[0].values.size());
  for (Row& row : all) {
    std::ranges::replace_if(
        row.name, [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }, ' ');
    nameWidth = std::max(nameWidth, widthOf(row.name));
    for (const auto [widest, value] : llvm::zip(widths, row.values))
      widest = std::max(widest, value.size() + 2);
  }

  std::string text;
  for (size_t begin = 0, end = 0; begin < widths.size(); begin = end) {
    // However long the names, a block gets half of the width for its steps.
    for (size_t used = std::min(nameWidth, width / 2);
         end < widths.size() && (end == begin || used + widths[end] <= width);)
      used += widths[end++];
    text += begin == 0 ? "" : "\n";
    for (const Row& row : all) {
      text.append(row.name).append(nameWidth - widthOf(row.name), ' ');
      for (size_t step = begin; step < end; ++step)
        text.append(widths[step] - row.values[step].size(), ' ').append(row.values[step]);
      text += '\n';
    }
  }
  return text;
}

} // namespace lusv
