#include "tools/formats/coverage.h"

#include "tools/formats/json.h"
#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::formats {

std::string coverageText(const Coverage& coverage) {
  std::string text;
  std::map<Obligation::Status, size_t> totals;
  for (const Obligation& each : coverage.obligations) {
    ++totals[each.status];
    if (each.status != Obligation::Status::Covered)
      text += printable(llvm::formatv("{0}:{1}:{2}: {3}: '{4}' {5}", each.place.file,
                                      each.place.line, each.place.column, toString(each.status),
                                      each.text, each.value)) +
              "\n";
  }
  text += count(coverage.obligations.size(), "obligation");
  const char* before = ": ";
  for (const auto [status, total] : totals)
    text += std::exchange(before, ", ") + std::to_string(total) + " " + toString(status);
  return text + "\n";
}

void writeCoverage(llvm::json::OStream& json, const Coverage& coverage,
                   const std::string& criterion, const std::vector<std::string>& tests) {
  json.attribute("node", jsonText(coverage.node));
  json.attribute("coverage", jsonText(criterion));
  json.attribute("tests", llvm::json::Array(llvm::map_range(tests, jsonText)));
  json.attributeArray("obligations", [&] {
    for (const Obligation& each : coverage.obligations)
      json.object([&] {
        writePlace(json, each.place);
        onOneLine(json, "range", toJson(each.range));
        json.attribute("text", jsonText(each.text));
        json.attribute("value", each.value);
        json.attribute("status", toString(each.status));
        if (each.status != Obligation::Status::Covered)
          return;
        json.attribute("test", jsonText(tests[each.test]));
        json.attribute("step", each.step);
      });
  });
}

} // namespace lusv::formats
