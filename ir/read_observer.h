// Lets a program learn which files it has read, so that it writes over none of them, and can
// name them.
#pragma once

#include <atomic>
#include <string>

namespace lusv::ir {

/// If set, readSource calls it with each path, on the thread that reads. Only a program sets it.
inline std::atomic<void (*)(const std::string& path)> readObserver = nullptr;
/// The same with the bytes, once they have all been read.
inline std::atomic<void (*)(const std::string& path, const std::string& bytes)> contentObserver =
    nullptr;

} // namespace lusv::ir
