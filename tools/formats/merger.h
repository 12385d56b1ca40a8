// Reads the JSON documents of several runs back into one report.
#pragma once

#include "tools/formats/json.h"

#include <map>
#include <set>

namespace lusv::formats {

class Merger {
public:
  explicit Merger(std::function<void(const Diagnostic&)> say) : say_(std::move(say)) {}

  void add(const std::string& path);
  void findMissing();

  Report report;
  std::vector<llvm::json::Value> runs;       ///< What each says of its own.
  std::vector<llvm::json::Value> properties; ///< As they were read, with their evidence.

private:
  void fail(Failure failure, const std::string& message);
  /// Returns false if the file does not belong with the others.
  bool noteShard(const std::string& path, const llvm::json::Object* shard);
  /// Each shard reads the whole model, so most come several times.
  void addDiagnostics(const llvm::json::Array& all);

  std::function<void(const Diagnostic&)> say_;
  std::map<int64_t, std::string> shards_;
  int64_t count_ = 0;
  std::string fingerprint_;
  std::set<std::string> said_;
};

} // namespace lusv::formats
