#include "backend/portfolio/scheduler.h"

#include "backend/portfolio/engine_table.h"

#include <llvm/ADT/StringExtras.h>

#include <poll.h>

namespace lusv::backend {

using Clock = std::chrono::steady_clock;
constexpr auto turn = std::chrono::milliseconds(100);

struct Scheduler::Problem {
  Job job;
  Listeners listeners;
  std::vector<Outcome> outcomes;
  std::vector<bool> isSettled;
  Deadline deadline;
  std::vector<Message> backlog; ///< Lemmas and verdicts, for workers that start late.
  Stop stop = Stop::Exhausted;

  void settle(uint32_t target, Stop why) {
    if (isSettled[target])
      return;
    isSettled[target] = true;
    listeners.settled(target, outcomes[target], why);
  }
};

struct Scheduler::Assignment {
  Problem* problem;
  std::vector<std::string> engines;
  bool isFirst;
  std::unique_ptr<WorkerProcess> process;
  uint64_t told = 0;
  bool isIdle = false, isPaused = false, isLost = false;

  void tell(const Message& message) {
    process->channel.send(message, Channel::DoNotWait);
    ++told;
    isIdle = false;
  }
};

std::string toString(Stop stop) {
  return std::array{"",       "the engines gave up", "timeout",
                    "memory", "interrupted",         "a worker crashed"}[static_cast<int>(stop)];
}

Stop limitReached(const Limits& limits) {
  if (limits.interrupt && *limits.interrupt)
    return Stop::Interrupted;
  if (limits.deadline && Clock::now() >= *limits.deadline)
    return Stop::Timeout;
  return limits.memoryBytes && residentBytes() > *limits.memoryBytes ? Stop::Memory : Stop::None;
}

Scheduler::Scheduler(Limits limits) : limits_(limits) {
  // A failure here is reported when a worker is needed.
  if (auto spare = llvm::expectedToOptional(WorkerProcess::spawn()))
    spare_ = std::move(*spare);
}

Scheduler::~Scheduler() = default;

void Scheduler::add(Job job, Listeners listeners, Deadline deadline) {
  const unsigned workers = job.task == Job::Verify && !job.settings.budget ? limits_.jobs : 1;
  const size_t targets = job.system.targets.size();
  Problem& problem =
      problems_.emplace_back(std::move(job), std::move(listeners), std::vector<Outcome>(targets),
                             std::vector<bool>(targets), deadline);
  // Most problems are easy, so each gets its first worker before any gets its second.
  bool isFirst = true;
  for (std::vector<std::string>& engines : distributeEngines(problem.job.engines, workers)) {
    const auto place = llvm::find_if(assignments_, [&](const Assignment& assignment) {
      return isFirst && !assignment.isFirst && !assignment.process;
    });
    assignments_.insert(place, {&problem, std::move(engines), std::exchange(isFirst, false)});
  }
}

/// With more assignments than jobs, they take turns, so that a hard problem starves no other.
llvm::Error Scheduler::schedule(bool rotate) {
  const auto hasWork = [](const Assignment& assignment) {
    return !assignment.isIdle && !assignment.isLost;
  };
  if (rotate && static_cast<size_t>(llvm::count_if(assignments_, hasWork)) > limits_.jobs)
    for (unsigned i = 0; i < limits_.jobs; ++i)
      assignments_.splice(assignments_.end(), assignments_, llvm::find_if(assignments_, hasWork));
  const size_t mostAlive = std::max(32U, 2 * limits_.jobs);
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
    assignment.problem->job.engines = assignment.engines;
    assignment.tell(Message::of(Message::Start, assignment.problem->job));
    for (const Message& message : assignment.problem->backlog)
      assignment.tell(message);
  }
  return llvm::Error::success();
}

void Scheduler::relay(const Assignment& from, const Message& message) {
  if (message.kind() != Message::Progress)
    from.problem->backlog.push_back(message);
  for (Assignment& assignment : assignments_)
    if (assignment.problem == from.problem && &assignment != &from && assignment.process)
      assignment.tell(message);
}

llvm::Error Scheduler::hear(Assignment& from, Message message) {
  Problem& problem = *from.problem;
  if (message.kind() == Message::Idle) {
    from.isIdle = message.take<uint64_t>() == from.told;
  } else if (message.kind() == Message::Warning) {
    problem.listeners.warning(message.take<std::string>());
  } else if (message.kind() == Message::Lemma) {
    relay(from, message);
  } else if (const auto target = message.take<uint32_t>(); message.kind() == Message::Progress) {
    const auto steps = message.take<uint32_t>();
    if (steps > problem.outcomes[target].safeSteps) {
      problem.outcomes[target].safeSteps = steps;
      problem.listeners.progress(target, steps);
      relay(from, message);
    }
  } else {
    Outcome& known = problem.outcomes[target];
    auto outcome = message.take<Outcome>();
    if (known.verdict != Reachability::Unknown && known.verdict != outcome.verdict)
      return llvm::createStringError("internal error: " + known.engine + " and " + outcome.engine +
                                     " gave checked results for '" +
                                     problem.job.system.targets[target].name +
                                     "' that contradict each other");
    const bool isNews = known.verdict == Reachability::Unknown || known.isProvisional;
    if (isNews && !outcome.isProvisional)
      relay(from, Message::of(Message::Closed, target, outcome.verdict));
    if (isNews || !outcome.isProvisional)
      known = std::move(outcome);
    if (known.optimum != Optimum::Unfinished && !known.isProvisional)
      problem.settle(target, Stop::None);
  }
  return llvm::Error::success();
}

void Scheduler::lose(Assignment& assignment, Stop why) {
  assignment.process.reset();
  assignment.isLost = true;
  assignment.problem->stop = why;
  assignment.problem->listeners.warning(
      "the worker for " + llvm::join(assignment.engines, ", ") +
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
    wait =
        std::clamp(std::chrono::ceil<decltype(wait)>(*limits_.deadline - Clock::now()), {}, turn);
  ::poll(sockets.data(), sockets.size(), wait.count());
  for (Assignment& assignment : assignments_) {
    if (!assignment.process)
      continue;
    Channel& channel = assignment.process->channel;
    channel.flush(Channel::DoNotWait);
    // A worker that talks without a pause must not hold off the limits.
    for (const auto until = Clock::now() + turn / 10;
         auto message = channel.receive(Channel::DoNotWait);) {
      if (llvm::Error error = hear(assignment, std::move(*message)))
        return error;
      if (Clock::now() > until)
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

/// Ends each problem that is decided or can get no further, or all of them for the given reason.
void Scheduler::retire(Stop everything) {
  for (auto problem = problems_.begin(); problem != problems_.end();) {
    const auto serves = [&](const Assignment& assignment) {
      return assignment.problem == &*problem;
    };
    const bool isWorkedOn = llvm::any_of(assignments_, [&](const Assignment& assignment) {
      return serves(assignment) && !assignment.isIdle && !assignment.isLost;
    });
    const bool isLate = problem->deadline && Clock::now() >= *problem->deadline;
    if (everything == Stop::None && isWorkedOn && !isLate &&
        llvm::is_contained(problem->isSettled, false)) {
      ++problem;
      continue;
    }
    for (const Assignment& assignment : llvm::make_filter_range(assignments_, serves))
      if (assignment.process)
        assignment.process->kill();
    for (uint32_t target = 0; target < problem->outcomes.size(); ++target)
      problem->settle(target, everything == Stop::None ? problem->stop : everything);
    assignments_.remove_if(serves);
    problem = problems_.erase(problem);
  }
}

llvm::Error Scheduler::run(llvm::function_ref<void()> tick) {
  for (auto nextTurn = Clock::now() + turn;;) {
    retire(limitReached(limits_));
    if (problems_.empty())
      return llvm::Error::success();
    const bool isNewTurn = Clock::now() >= nextTurn;
    if (isNewTurn) {
      nextTurn = Clock::now() + turn;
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
