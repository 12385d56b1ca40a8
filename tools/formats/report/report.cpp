#include "tools/formats/report/report.h"

#include "tools/formats/exit_code.h"
#include "tools/formats/json.h"
#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/JSON.h>
#include <report_assets.h>

#include <llvm/Support/SHA256.h>

namespace lusv::formats {
namespace {

using llvm::json::OStream;

/// With `<` escaped, no text can end the element or open a comment in it.
std::string dataElement(const std::string& id, const std::string& json) {
  std::string text = R"(<script type="application/json" id=")" + id + "\">";
  for (const char c : json)
    c == '<' ? text += "\\u003c" : text += c;
  return text + "</script>\n";
}

std::string dataElement(const std::string& id, llvm::function_ref<void(OStream&)> fields) {
  std::string text;
  llvm::raw_string_ostream out(text);
  OStream json(out);
  json.object([&] { fields(json); });
  return dataElement(id, text);
}

/// Each stream's values, as pairs of a position and the value from there on. Returns false if a
/// limit cut that short.
bool writeChanges(OStream& json, const Trace& trace, llvm::function_ref<bool()> isPastLimits) {
  constexpr size_t rowsPerLook = 64;
  size_t rows = 0;
  bool goesOn = !isPastLimits();
  const auto write = [&](const Trace::Row& row) {
    json.attributeArray(jsonText(row.name), [&] {
      for (const auto [i, value] : llvm::enumerate(row.values)) {
        if (i != 0 && value == row.values[i - 1])
          continue;
        json.value(i);
        json.value(value);
      }
    });
    return goesOn = ++rows % rowsPerLook != 0 || !isPastLimits();
  };
  if (goesOn)
    trace.forEachRow(write);
  return goesOn;
}

/// For each node, the name, instance, file and line of each stream. Files go by their position.
void writeStreams(OStream& json, const Report& report) {
  for (const auto& [node, streams] : report.streams)
    json.attributeArray(jsonText(node), [&] {
      for (const Stream& stream : streams) {
        const Place& shown =
            stream.isParameter || stream.defined.line == 0 ? stream.declared : stream.defined;
        json.value({jsonText(stream.name), jsonText(stream.instance),
                    std::distance(report.sources.begin(), report.sources.find(shown.file)),
                    shown.line});
      }
    });
}

/// For each node, the instance, the caller's instance and the name of each call.
void writeCalls(OStream& json, const Report& report) {
  for (const auto& [node, streams] : report.streams)
    json.attributeArray(jsonText(node), [&] {
      llvm::StringSet<> seen;
      for (const Stream& stream : streams) {
        if (seen.contains(stream.instance))
          continue;
        std::string caller;
        for (const Stream::Call& call : stream.calls) {
          std::string instance = caller.empty() ? call.name : caller + "." + call.name;
          if (seen.insert(instance).second)
            json.value({jsonText(instance), jsonText(caller), jsonText(call.name)});
          caller = std::move(instance);
        }
      }
    });
}

std::string htmlText(const std::string& text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(printable(jsonText(text)), out);
  return escaped;
}

} // namespace

std::string htmlReport(const std::string& title, const std::string& document, const Report& report,
                       const Provenance& run, bool* isCut) {
  const auto isPastLimits = [&] { return report.isPastLimits && report.isPastLimits(); };
  std::string text = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>)" + htmlText(title) +
                     "</title>\n<style>\n" + assets::style + "</style></head>\n" +
                     "<body><noscript>This report needs JavaScript.</noscript>\n" +
                     dataElement("results", document);
  text += dataElement("model", [&](OStream& json) {
    json.attributeArray("files", [&] {
      for (const auto& [name, source] : report.sources)
        json.value({jsonText(name), jsonText(source)});
    });
    json.attributeObject("streams", [&] { writeStreams(json, report); });
    json.attributeObject("calls", [&] { writeCalls(json, report); });
  });
  // The page parses one of these only when its property is chosen.
  for (const auto [i, result] : llvm::enumerate(report.properties))
    text += dataElement("detail-" + std::to_string(i), [&](OStream& json) {
      json.attribute("certificate", jsonText(run.stamp(result.certificate)));
      if (const auto& trace = result.trace ? result.trace : result.counterexampleToInduction)
        json.attributeObject("changes", [&] {
          if (!writeChanges(json, *trace, isPastLimits) && isCut)
            *isCut = true;
        });
    });
  return text + "<script>\n" + assets::script + "</script></body></html>\n";
}

std::string htmlReport(const std::string& title, const Report& report,
                       const std::vector<Diagnostic>& diagnostics, Provenance run) {
  for (const auto& [name, text] : report.sources)
    run.files.push_back(
        {name, llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)), true)});
  std::string document;
  llvm::raw_string_ostream out(document);
  writeDocument(out, 0, diagnostics, run, [&](llvm::json::OStream& json) {
    writeResults(json, report.properties, [](const PropertyResult&) { return ""; });
    writeObjections(json, report.objections);
    json.attribute("exit_code", static_cast<int>(exitCode(report)));
  });
  return htmlReport(title, document, report, run);
}

} // namespace lusv::formats
