#include "tools/formats/merger.h"

#include "tools/formats/exit_code.h"
#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace lusv::formats {

using llvm::json::Object;

void Merger::add(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return fail(Failure::Request, "cannot read '" + path + "': " + buffer.getError().message());
  llvm::Expected<llvm::json::Value> parsed = parseJson((*buffer)->getBuffer());
  if (!parsed)
    return fail(Failure::Input,
                "'" + path + "' is not JSON: " + llvm::toString(parsed.takeError()));
  const Object* document = parsed->getAsObject();
  if (!document || document->getInteger("format") != 1 || !document->getArray("properties") ||
      !document->getArray("diagnostics"))
    return fail(Failure::Input,
                "'" + path + "' is not what 'lusv check --json' prints, in format 1");
  if (!noteShard(path, document->getObject("shard")))
    return;
  addDiagnostics(*document->getArray("diagnostics"));
  if (const llvm::json::Value* run = document->get("run"))
    runs.push_back(*run);
  if (const llvm::json::Array* objections = document->getArray("objections"))
    for (const llvm::json::Value& each : *objections)
      if (const std::string text = each.getAsString().value_or("").str();
          !llvm::is_contained(report.objections, text))
        report.objections.push_back(text);
  for (const llvm::json::Value& property : *document->getArray("properties")) {
    llvm::Expected<PropertyResult> result = readResult(property);
    if (!result)
      return fail(Failure::Input, "in '" + path + "': " + llvm::toString(result.takeError()));
    report.properties.push_back(std::move(*result));
    properties.push_back(property);
  }
  const int64_t code = document->getInteger("exit_code").value_or(Usage);
  if (code == Unknown)
    report.isIncomplete |= document->getArray("properties")->empty();
  else if (code != Success && code != Violated)
    fail(code == BadInput ? Failure::Input
         : code == Usage  ? Failure::Request
                          : Failure::Other,
         "the run that wrote '" + path + "' failed");
}

void Merger::findMissing() {
  constexpr size_t mostNamed = 20;
  std::vector<std::string> missing;
  for (int64_t index = 1; index <= count_ && missing.size() < mostNamed; ++index)
    if (!shards_.contains(index))
      missing.push_back(std::to_string(index) + "/" + std::to_string(count_));
  if (missing.empty())
    return;
  say_(placeless("error", "missing " + count(count_ - shards_.size(), "shard") + ": " +
                              llvm::join(missing, ", ")));
  report.isIncomplete = true;
}

void Merger::fail(Failure failure, const std::string& message) {
  say_(placeless("error", message));
  report.failure = std::max(report.failure, failure);
}

bool Merger::noteShard(const std::string& path, const Object* shard) {
  if (!shard)
    return true;
  const int64_t index = shard->getInteger("index").value_or(0);
  const int64_t total = shard->getInteger("count").value_or(0);
  const std::string fingerprint = shard->getString("fingerprint").value_or(fingerprint_).str();
  std::string fault;
  if (index < 1 || index > total || (count_ != 0 && total != count_))
    fault = "is shard " + std::to_string(index) + "/" + std::to_string(total) +
            ", which does not fit the others";
  else if (!fingerprint_.empty() && fingerprint != fingerprint_)
    fault = "is a shard of another model, or was run with other options";
  else if (!shards_.emplace(index, path).second)
    fault = "is the same shard as '" + shards_[index] + "'";
  if (!fault.empty()) {
    fail(Failure::Input, "'" + path + "' " + fault);
    return false;
  }
  count_ = total;
  fingerprint_ = fingerprint;
  return true;
}

void Merger::addDiagnostics(const llvm::json::Array& all) {
  for (const llvm::json::Value& each : all) {
    const Object fields = each.getAsObject() ? *each.getAsObject() : Object();
    const auto text = [&](const char* name) { return fields.getString(name).value_or("").str(); };
    Diagnostic said{text("severity"), text("file"),
                    static_cast<unsigned>(fields.getInteger("line").value_or(0)),
                    static_cast<unsigned>(fields.getInteger("column").value_or(0)),
                    text("message")};
    const std::string place = said.file.empty() ? "lusv"
                                                : said.file + ":" + std::to_string(said.line) +
                                                      ":" + std::to_string(said.column);
    said.text = said.colouredText =
        printable(place + ": " + said.severity + ": " + said.message) + "\n";
    if (said_.insert(said.text).second)
      say_(said);
  }
}

} // namespace lusv::formats
