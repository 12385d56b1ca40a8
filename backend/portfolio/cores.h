// How many workers can run at once.
#pragma once

#include <optional>
#include <string>

namespace lusv::backend {

/// The least CPU quota of this process's control group and of those above it, in cores rounded up.
/// `root` stands for `/`.
std::optional<unsigned> cpuQuota(const std::string& root = "/");

/// Those that the process may run on, within its quota.
unsigned usableCores();

} // namespace lusv::backend
