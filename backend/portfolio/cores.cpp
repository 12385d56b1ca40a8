#include "backend/portfolio/cores.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Threading.h>

#include <filesystem>
#include <fstream>

namespace lusv::backend {

std::optional<unsigned> cpuQuota(const std::string& root) {
  namespace fs = std::filesystem;
  std::optional<unsigned> least;
  std::ifstream groups(fs::path(root) / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto [controllers, path] = llvm::StringRef(line).split(':').second.split(':');
    const fs::path top = fs::path(root) / "sys/fs/cgroup" / controllers.str();
    for (fs::path group = path.str();; group = group.parent_path()) {
      const fs::path folder = top / group.relative_path();
      int64_t quota = 0, period = 0;
      // Version 2 has both numbers in one file, and version 1 a file for each.
      if (controllers.empty()) {
        std::ifstream(folder / "cpu.max") >> quota >> period;
      } else {
        std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
        std::ifstream(folder / "cpu.cfs_period_us") >> period;
      }
      if (quota > 0 && period > 0)
        least = std::min<int64_t>(least.value_or(UINT32_MAX), (quota + period - 1) / period);
      if (!group.has_relative_path())
        break;
    }
  }
  return least;
}

unsigned usableCores() {
  return std::min(llvm::hardware_concurrency().compute_thread_count(),
                  cpuQuota().value_or(UINT32_MAX));
}

} // namespace lusv::backend
