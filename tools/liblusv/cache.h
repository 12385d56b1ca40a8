// A folder of what earlier runs found, with a file for each set of properties of a node. A file is
// replaced in one step, so runs may share the folder.
#pragma once

#include "backend/portfolio/request.h"
#include "backend/portfolio/verification.h"
#include "ir/diagnostics.h"
#include "ir/inlined.h"

#include <filesystem>

namespace lusv::detail {

class Cache {
public:
  using Say = std::function<void(const ir::Diagnostic&)>;
  /// Makes the folder if it is missing.
  static llvm::Expected<Cache> open(const std::string& folder, const std::string& modelPath,
                                    Say say);

  /// Gives the request its hints, and listens to what is found. The model must stay until save().
  void attend(const ir::Inlined& model, backend::VerifyRequest& request,
              backend::VerifyCallbacks& callbacks);
  /// Stores what is new, and then makes room.
  void save();

private:
  struct File {
    std::filesystem::file_time_type used;
    uintmax_t bytes = 0;
  };
  struct Findings {
    const ir::System* system = nullptr;
    backend::DetachedProof claims;
    std::map<uint32_t, ir::Trace> traces;
    bool isNews = false, wasCut = false;
  };

  void list();
  std::vector<std::string> standIns(const std::string& name) const;
  void load(const std::string& name, backend::VerifyRequest& request);
  void prune();

  std::filesystem::path folder_;
  std::string modelPath_;
  Say say_;
  std::map<std::string, File> files_;
  std::multimap<std::string, Findings> findings_;
};

} // namespace lusv::detail
