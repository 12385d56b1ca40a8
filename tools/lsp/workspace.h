// The open files, and what is known of each. It is used under one lock, which its threads take.
#pragma once

#include "tools/lsp/background.h"
#include "tools/lsp/navigation.h"
#include "tools/lsp/server.h"
#include "tools/lsp/verification.h"

#include <set>

namespace lusv::lsp {

class Workspace {
public:
  struct Listener {
    std::function<void(llvm::json::Value)> diagnostics;
    std::function<void()> verificationChanged;
  };
  Workspace(const Settings& settings, std::mutex& lock, Listener listener)
      : settings_(settings), lock_(lock), listener_(std::move(listener)) {}

  const Buffers& buffers() const { return buffers_; }
  void put(const std::string& path, Buffers::Buffer buffer);
  void close(const std::string& path);
  /// What rests on that file is forgotten, and read again. A verdict never outlives its text.
  /// If it is new on the disk, so is each file with an error, which may have missed it.
  void changed(const std::string& path, bool isNewFile = false);

  /// Null if the file is not open.
  const Program* program(const std::string& path);
  const Verification* verification(const std::string& path) const;
  /// With no node, the file's main ones.
  void verify(const std::string& path, const std::string& node, bool isRealizability);
  /// The open files that include this one; or else itself.
  std::vector<std::string> rootsOf(const std::string& path) const;

private:
  using Marks = std::map<std::string, std::vector<wire::Diagnostic>>; ///< By file.
  struct Document {
    std::set<std::string> includes;
    std::optional<Program> program;
    std::optional<Verification> verification;
    Marks errors, verdicts;
  };

  void read(const std::string& path);
  Marks place(const std::string& path, const std::vector<Diagnostic>& diagnostics) const;
  void replace(const std::string& path, Marks& marks, Marks with);
  void publish(const std::string& path) const;
  LoadRequest request(const std::string& path, const std::atomic<bool>& isCancelled,
                      std::set<std::string>& includes);

  const Settings& settings_;
  std::mutex& lock_;
  Listener listener_;
  Buffers buffers_;
  std::map<std::string, Document> documents_;
  Background reader_, verifier_;
};

} // namespace lusv::lsp
