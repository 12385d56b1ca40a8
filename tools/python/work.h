// Runs the library without the interpreter lock, and stops it on Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace lusv::python {

namespace nb = nanobind;

/// The job runs on a thread of its own, while the caller's thread takes signals and runs callbacks.
/// A job that does not stop when it is told is left behind, so it must own all that it uses, and
/// that includes no Python object.
class Work : public std::enable_shared_from_this<Work> {
public:
  std::atomic<bool> interrupt = false;

  /// Throws what the job, a callback or a signal handler threw.
  static void run(std::function<void(Work&)> job);
  /// From the job. It runs on the caller's thread, unless that has stopped waiting.
  void post(std::function<void()> callback);

  template <class T>
  static T get(std::function<T(Work&)> job) {
    const auto result = std::make_shared<std::optional<T>>();
    run([result, job = std::move(job)](Work& work) { result->emplace(job(work)); });
    return std::move(result->value());
  }

private:
  void start();
  /// Says whether the job is over, and hands over the callbacks that are due.
  bool wait(std::chrono::milliseconds most, std::deque<std::function<void()>>* due);

  std::function<void(Work&)> job_;
  pthread_t thread_{};
  std::mutex lock_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> posted_;
  std::exception_ptr failure_;
  bool isOver_ = false;
};

} // namespace lusv::python
