#include "tools/formats/provenance.h"

#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

namespace lusv::formats {

llvm::json::Value Provenance::json() const {
  llvm::json::Array sources;
  for (const File& file : files)
    sources.push_back(llvm::json::Object{{"path", jsonText(file.path)}, {"sha256", file.sha256}});
  llvm::json::Object run{{"version", versionNumber()},
                         {"z3", z3VersionNumber()},
                         {"arguments", llvm::json::Array(llvm::map_range(arguments, jsonText))},
                         {"files", std::move(sources)}};
  if (!dialect.empty())
    run["dialect"] = jsonText(dialect);
  return run;
}

std::vector<std::pair<std::string, std::string>> Provenance::facts() const {
  std::string line;
  llvm::raw_string_ostream out(line);
  llvm::interleave(
      arguments, out, [&](const std::string& each) { llvm::sys::printArg(out, each, false); }, " ");
  std::vector<std::pair<std::string, std::string>> all{
      {"lusv", versionNumber()}, {"z3", z3VersionNumber()}, {"arguments", line}};
  if (!dialect.empty())
    all.emplace_back("dialect", dialect);
  for (const File& file : files)
    all.emplace_back("sha256 " + file.path, file.sha256);
  for (auto& [name, value] : all)
    std::tie(name, value) = std::pair(printable(jsonText(name)), printable(jsonText(value)));
  return all;
}

std::string Provenance::stamp(const std::string& certificate) const {
  std::string comments;
  for (const auto& [name, value] : facts())
    comments += llvm::join_items("", "; ", name, ": ", value, "\n");
  return certificate.empty()
             ? ""
             : std::string(certificate).insert(certificate.find('\n') + 1, comments);
}

} // namespace lusv::formats
