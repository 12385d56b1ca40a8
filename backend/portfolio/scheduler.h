// Runs requests on worker processes, relays lemmas and bounds between them, and enforces the limits
// from outside the solver. It needs no solver itself.
#pragma once

#include "backend/portfolio/message.h"
#include "backend/portfolio/verification.h"

#include <deque>
#include <list>

namespace lusv::backend {

class Turns;

/// Callbacks run within run(), and may submit further requests. A request may have a deadline of
/// its own.
class Scheduler {
public:
  /// Starts one worker at once, so that it is ready by the time that there is a request.
  explicit Scheduler(Limits limits);
  ~Scheduler();

  /// Settles a target as it stands, if it is still open.
  using Withdraw = std::function<void(uint32_t target)>;
  Withdraw submit(VerifyRequest request, VerifyCallbacks callbacks, Deadline deadline = {});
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

  /// Work for this process, which run() does while the workers are busy.
  void defer(std::function<void()> chore) { chores_.push_back(std::move(chore)); }

  void setDeadline(Deadline deadline) { limits_.deadline = deadline; }
  /// Returns when every request is settled, and calls `tick` about ten times a second. Fails if no
  /// worker starts, or if two checked results contradict each other.
  llvm::Error run(llvm::function_ref<void()> tick = {});

private:
  struct Job;
  struct Lane;
  struct Assignment;

  void submitQuestion(WorkerRequest request, std::function<void(std::optional<WorkerReply>)> done,
                      WarningCallback warning, Deadline deadline);
  Job& add(std::shared_ptr<Job> job);
  void assign(Job& job, Lane& lane, std::vector<std::string> engines, uint32_t seed, bool isSecond);
  void start(Assignment& assignment);
  llvm::Error listen();
  llvm::Error handle(Assignment& from, WorkerEvent event);
  llvm::Error record(const Assignment& from, uint32_t target, Outcome outcome);
  void relayClosed(Job& job, uint32_t target, const Assignment* from = nullptr);
  void lose(Assignment& assignment, Stop why);
  void capMemory();
  void watchClocks();
  void retire(Stop everything);

  Limits limits_;
  std::map<uint64_t, std::shared_ptr<Job>> jobs_; ///< By number.
  uint64_t submitted_ = 0;
  std::deque<uint64_t> touched_; ///< The jobs that may have come to an end.
  std::deque<std::function<void()>> chores_;
  std::unique_ptr<Turns> turns_;
  bool hasUnread_ = false; ///< Some channel holds a message that no socket shows.
};

} // namespace lusv::backend
