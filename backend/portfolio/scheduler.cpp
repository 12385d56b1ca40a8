#include "backend/portfolio/scheduler.h"

#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/process.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringExtras.h>

#include <poll.h>

namespace lusv::backend {

using std::chrono::steady_clock;
constexpr auto turn = std::chrono::milliseconds(tuning::turnMilliseconds);

namespace {

/// The progress of a VerifyRequest.
struct Verification {
  VerifyCallbacks callbacks;
  std::vector<Outcome> outcomes;
  std::vector<bool> isSettled;

  bool isOpen() const { return llvm::is_contained(isSettled, false); }
  void settle(uint32_t target, Stop why) {
    if (isSettled[target])
      return;
    isSettled[target] = true;
    callbacks.settled(target, outcomes[target], why);
  }
  void finish(Stop why) {
    for (uint32_t target = 0; target < outcomes.size(); ++target)
      settle(target, why);
  }
};

/// The progress of a request that has one reply.
struct Question {
  std::function<void(std::optional<WorkerReply>)> done;
  std::optional<WorkerReply> best;
  bool isAnswered = false;

  bool isOpen() const { return !isAnswered; }
  void finish(Stop) { done(std::move(best)); }
};

} // namespace

struct Scheduler::Job {
  WorkerRequest request;
  WarningCallback warning;
  std::variant<Verification, Question> progress;
  Deadline deadline;
  std::vector<WorkerUpdate> backlog; ///< Lemmas and verdicts, for workers that start late.
  Stop stop = Stop::Exhausted;

  void warn(const std::string& text) const {
    if (warning)
      warning(text);
  }
};

/// One worker's part in a job. It gets its process when its turn first comes.
struct Scheduler::Assignment {
  Job* job;
  std::vector<std::string> engines;
  bool isFirst;
  std::unique_ptr<WorkerProcess> process;
  uint64_t updates = 0;
  bool isIdle = false, isPaused = false, isLost = false;

  void send(const WorkerUpdate& update) {
    process->channel.send(update, Channel::DoNotWait);
    ++updates;
    isIdle = false;
  }
};

Scheduler::Scheduler(Limits limits) : limits_(limits) {
  // A failure here is reported when a worker is needed.
  if (auto spare = llvm::expectedToOptional(WorkerProcess::spawn()))
    spare_ = std::move(*spare);
}

Scheduler::~Scheduler() = default;

void Scheduler::submit(VerifyRequest request, VerifyCallbacks callbacks, Deadline deadline) {
  const size_t targets = request.system.targets.size();
  auto workers = distributeEngines(request.engines, request.settings.budget ? 1 : limits_.jobs);
  WarningCallback warning = callbacks.warning;
  assign(jobs_.emplace_back(std::move(request), std::move(warning),
                            Verification{std::move(callbacks), std::vector<Outcome>(targets),
                                         std::vector<bool>(targets)},
                            deadline),
         std::move(workers));
}

void Scheduler::submitQuestion(WorkerRequest request,
                               std::function<void(std::optional<WorkerReply>)> done,
                               WarningCallback warning, Deadline deadline) {
  assign(jobs_.emplace_back(std::move(request), std::move(warning), Question{std::move(done)},
                            deadline),
         distributeEngines({}, 1));
}

/// Most jobs are easy, so each gets its first worker before any gets its second.
void Scheduler::assign(Job& job, std::vector<std::vector<std::string>> workers) {
  bool isFirst = true;
  for (std::vector<std::string>& engines : workers) {
    const auto place = llvm::find_if(assignments_, [&](const Assignment& other) {
      return isFirst && !other.isFirst && !other.process;
    });
    assignments_.insert(place, {&job, std::move(engines), std::exchange(isFirst, false)});
  }
}

/// With more assignments than may run at once, they take turns, so that a hard job starves no
/// other.
llvm::Error Scheduler::schedule(bool rotate) {
  const auto hasWork = [](const Assignment& assignment) {
    return !assignment.isIdle && !assignment.isLost;
  };
  if (rotate && static_cast<size_t>(llvm::count_if(assignments_, hasWork)) > limits_.jobs)
    for (unsigned i = 0; i < limits_.jobs; ++i)
      assignments_.splice(assignments_.end(), assignments_, llvm::find_if(assignments_, hasWork));
  const size_t mostAlive = std::max(tuning::mostLiveWorkers, 2 * limits_.jobs);
  size_t alive = llvm::count_if(
      assignments_, [](const Assignment& assignment) { return assignment.process != nullptr; });
  unsigned running = 0;
  for (Assignment& assignment : llvm::make_filter_range(assignments_, hasWork)) {
    const bool runs =
        running < limits_.jobs && (assignment.process || alive < mostAlive || running == 0);
    running += runs ? 1 : 0;
    if (assignment.process && std::exchange(assignment.isPaused, !runs) == runs)
      assignment.process->pause(!runs);
    if (assignment.process || !runs)
      continue;
    auto process = spare_ ? std::move(spare_) : WorkerProcess::spawn();
    if (!process)
      return process.takeError();
    ++alive;
    assignment.process = std::move(*process);
    if (auto* verify = std::get_if<VerifyRequest>(&assignment.job->request))
      verify->engines = assignment.engines;
    assignment.process->channel.send(assignment.job->request, Channel::DoNotWait);
    for (const WorkerUpdate& update : assignment.job->backlog)
      assignment.send(update);
  }
  return llvm::Error::success();
}

void Scheduler::relay(const Assignment& from, const WorkerUpdate& update) {
  if (!std::holds_alternative<DepthReached>(update))
    from.job->backlog.push_back(update);
  for (Assignment& other : assignments_)
    if (other.job == from.job && &other != &from && other.process)
      other.send(update);
}

llvm::Error Scheduler::handle(Assignment& from, WorkerEvent event) {
  Job& job = *from.job;
  if (const auto* idle = std::get_if<WorkerIdle>(&event)) {
    from.isIdle = idle->updates == from.updates;
  } else if (const auto* warning = std::get_if<WorkerWarning>(&event)) {
    job.warn(warning->text);
  } else if (auto* lemma = std::get_if<LemmaFound>(&event)) {
    relay(from, std::move(*lemma));
  } else if (const auto* depth = std::get_if<DepthReached>(&event)) {
    auto& verification = std::get<Verification>(job.progress);
    if (uint32_t& known = verification.outcomes[depth->target].safeSteps;
        depth->safeSteps > known) {
      known = depth->safeSteps;
      if (verification.callbacks.progress)
        verification.callbacks.progress(depth->target, known);
      relay(from, *depth);
    }
  } else if (auto* reply = std::get_if<ReplyFound>(&event)) {
    auto& question = std::get<Question>(job.progress);
    question.best = std::move(reply->reply);
    question.isAnswered = reply->isFinal;
  } else {
    auto& [target, outcome] = std::get<OutcomeFound>(event);
    return record(from, target, std::move(outcome));
  }
  return llvm::Error::success();
}

llvm::Error Scheduler::record(const Assignment& from, uint32_t target, Outcome outcome) {
  auto& verification = std::get<Verification>(from.job->progress);
  Outcome& known = verification.outcomes[target];
  if (known.verdict != Reachability::Unknown && known.verdict != outcome.verdict)
    return llvm::createStringError(
        "internal error: " + known.engine + " and " + outcome.engine +
        " gave checked results for '" +
        std::get<VerifyRequest>(from.job->request).system.targets[target].name +
        "' that contradict each other");
  const bool isNews = known.verdict == Reachability::Unknown || known.isProvisional;
  if (isNews && !outcome.isProvisional)
    relay(from, TargetClosed{target, outcome.verdict});
  if (isNews || !outcome.isProvisional)
    known = std::move(outcome);
  if (known.optimum != Optimum::Unfinished && !known.isProvisional)
    verification.settle(target, Stop::None);
  return llvm::Error::success();
}

void Scheduler::lose(Assignment& assignment, Stop why) {
  assignment.process.reset();
  assignment.isLost = true;
  assignment.job->stop = why;
  assignment.job->warn("the worker for " + llvm::join(assignment.engines, ", ") +
                       (why == Stop::Memory ? " was stopped at the memory limit" : " crashed"));
}

llvm::Error Scheduler::listen() {
  std::vector<pollfd> sockets;
  for (const Assignment& assignment : assignments_)
    if (assignment.process)
      sockets.push_back(
          {assignment.process->channel.socket(),
           static_cast<short>(POLLIN | (assignment.process->channel.hasUnsent() ? POLLOUT : 0)),
           0});
  auto wait = turn;
  if (limits_.deadline)
    wait = std::clamp(std::chrono::ceil<decltype(wait)>(*limits_.deadline - steady_clock::now()),
                      {}, turn);
  ::poll(sockets.data(), sockets.size(), wait.count());
  for (Assignment& assignment : assignments_) {
    if (!assignment.process)
      continue;
    Channel& channel = assignment.process->channel;
    channel.flush(Channel::DoNotWait);
    // A worker that talks without a pause must not hold off the limits.
    for (const auto until = steady_clock::now() + turn / 10;
         auto event = channel.receive<WorkerEvent>(Channel::DoNotWait);) {
      if (llvm::Error error = handle(assignment, std::move(*event)))
        return error;
      if (steady_clock::now() > until)
        break;
    }
    if (channel.isClosed())
      lose(assignment, Stop::Crashed);
  }
  return llvm::Error::success();
}

void Scheduler::capMemory() {
  uint64_t total = residentBytes();
  std::pair<uint64_t, Assignment*> largest{0, nullptr};
  for (Assignment& assignment : assignments_) {
    const uint64_t bytes = assignment.process ? assignment.process->residentBytes() : 0;
    total += bytes;
    if (bytes > largest.first)
      largest = {bytes, &assignment};
  }
  if (total > *limits_.memoryBytes && largest.second)
    lose(*largest.second, Stop::Memory);
}

/// Ends each job that is decided or can get no further, or all of them for the given reason.
void Scheduler::retire(Stop everything) {
  for (auto job = jobs_.begin(); job != jobs_.end();) {
    const auto serves = [&](const Assignment& assignment) { return assignment.job == &*job; };
    const bool isWorkedOn = llvm::any_of(assignments_, [&](const Assignment& assignment) {
      return serves(assignment) && !assignment.isIdle && !assignment.isLost;
    });
    const bool isLate = job->deadline && steady_clock::now() >= *job->deadline;
    if (everything == Stop::None && isWorkedOn && !isLate &&
        std::visit([](const auto& progress) { return progress.isOpen(); }, job->progress)) {
      ++job;
      continue;
    }
    for (const Assignment& assignment : llvm::make_filter_range(assignments_, serves))
      if (assignment.process)
        assignment.process->kill();
    const Stop why = everything == Stop::None ? job->stop : everything;
    std::visit([&](auto& progress) { progress.finish(why); }, job->progress);
    assignments_.remove_if(serves);
    job = jobs_.erase(job);
  }
}

llvm::Error Scheduler::run(llvm::function_ref<void()> tick) {
  for (auto nextTurn = steady_clock::now() + turn;;) {
    retire(limitReached(limits_));
    if (jobs_.empty())
      return llvm::Error::success();
    const bool isNewTurn = steady_clock::now() >= nextTurn;
    if (isNewTurn) {
      nextTurn = steady_clock::now() + turn;
      if (limits_.memoryBytes)
        capMemory();
      if (tick)
        tick();
    }
    if (llvm::Error error = schedule(isNewTurn))
      return error;
    if (llvm::Error error = listen())
      return error;
  }
}

} // namespace lusv::backend
