// Runs requests on worker processes, relays lemmas and bounds between them, and enforces the limits
// from outside the solver. It needs no solver itself.
#pragma once

#include "backend/portfolio/limits.h"
#include "backend/portfolio/message.h"

#include <functional>
#include <list>

namespace lusv::backend {

class WorkerProcess;

using WarningCallback = std::function<void(const std::string&)>;

struct VerifyCallbacks {
  /// Once for each target.
  std::function<void(uint32_t target, Outcome, Stop)> settled;
  /// These two may be left empty.
  std::function<void(uint32_t target, uint32_t safeSteps)> progress;
  WarningCallback warning;
};

/// Callbacks run within run(), and may submit further requests. A request may have a deadline of
/// its own.
class Scheduler {
public:
  /// Starts one worker at once, so that it is ready by the time that there is a request.
  explicit Scheduler(Limits limits);
  ~Scheduler();

  void submit(VerifyRequest request, VerifyCallbacks callbacks, Deadline deadline = {});
  /// For any other request, `done` is called once: with the best reply so far, if there is one.
  template <class Request>
  void submit(Request request, std::function<void(std::optional<typename Request::Reply>)> done,
              WarningCallback warning = {}, Deadline deadline = {}) {
    const auto narrow = [done = std::move(done)](std::optional<WorkerReply> reply) {
      done(reply ? std::optional(std::get<typename Request::Reply>(std::move(*reply)))
                 : std::nullopt);
    };
    submitQuestion(std::move(request), narrow, std::move(warning), deadline);
  }

  void setDeadline(Deadline deadline) { limits_.deadline = deadline; }
  /// Returns when every request is settled, and calls `tick` about ten times a second. Fails if no
  /// worker starts, or if two checked results contradict each other.
  llvm::Error run(llvm::function_ref<void()> tick = {});

private:
  struct Job;
  struct Assignment;

  void submitQuestion(WorkerRequest request, std::function<void(std::optional<WorkerReply>)> done,
                      WarningCallback warning, Deadline deadline);
  void assign(Job& job, std::vector<std::vector<std::string>> workers);
  llvm::Error schedule(bool rotate);
  llvm::Error listen();
  llvm::Error handle(Assignment& from, WorkerEvent event);
  llvm::Error record(const Assignment& from, uint32_t target, Outcome outcome);
  void relay(const Assignment& from, const WorkerUpdate& update);
  void lose(Assignment& assignment, Stop why);
  void capMemory();
  void retire(Stop everything);

  Limits limits_;
  std::unique_ptr<WorkerProcess> spare_;
  std::list<Job> jobs_;
  std::list<Assignment> assignments_; ///< The first `limits_.jobs` that have work are running.
};

} // namespace lusv::backend
