// A thread that does jobs one at a time, each about one file.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

namespace lusv::lsp {

class Background {
public:
  /// It is to end soon once the flag is set, and then to say nothing.
  using Job = std::function<void(const std::atomic<bool>& isCancelled)>;

  Background() = default;
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  /// Cancels all, and waits.
  ~Background();

  /// In place of any other job about that file.
  void start(const std::string& path, Job job);
  void cancel(const std::string& path);

private:
  void work();

  std::mutex lock_;
  std::condition_variable wakes_;
  std::list<std::pair<std::string, Job>> waiting_;
  std::string running_;
  std::atomic<bool> isCancelled_ = false;
  bool isOver_ = false;
  std::thread thread_{[this] { work(); }};
};

} // namespace lusv::lsp
