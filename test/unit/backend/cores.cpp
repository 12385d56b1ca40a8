// The CPU quota of a container, in both layouts of control groups.
#include "backend/portfolio/cores.h"

#include <catch2/catch_test_macros.hpp>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace {

std::optional<unsigned> quotaOf(const std::map<std::string, std::string>& files) {
  llvm::SmallString<64> folder;
  REQUIRE(!llvm::sys::fs::createUniqueDirectory("lusv-cores", folder));
  const std::filesystem::path root = folder.c_str();
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << "\n";
  }
  const std::optional<unsigned> quota = lusv::backend::cpuQuota(root);
  std::filesystem::remove_all(root);
  return quota;
}

} // namespace

TEST_CASE("the least quota on the way to the root counts, rounded up") {
  CHECK(quotaOf({}) == std::nullopt);
  CHECK(quotaOf({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/cpu.max", "max 100000"}}) ==
        std::nullopt);
  CHECK(quotaOf({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/cpu.max", "50000 100000"}}) == 1);
  CHECK(quotaOf({{"proc/self/cgroup", "0::/pod/job"},
                 {"sys/fs/cgroup/pod/cpu.max", "250000 100000"},
                 {"sys/fs/cgroup/pod/job/cpu.max", "800000 100000"}}) == 3);
  CHECK(quotaOf({{"proc/self/cgroup", "5:memory:/box\n4:cpu,cpuacct:/box"},
                 {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000"},
                 {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"}}) == 2);
}
