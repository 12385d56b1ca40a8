#include "backend/portfolio/scheduler.h"

#include "backend/portfolio/cones.h"
#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/turns.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringExtras.h>

#include <poll.h>

namespace lusv::backend {

using std::chrono::steady_clock;
constexpr auto tickTime = std::chrono::milliseconds(tuning::tickMilliseconds);

namespace {

/// The progress of a request that has one reply.
struct Question {
  std::function<void(std::optional<WorkerReply>)> done;
  std::optional<WorkerReply> best;
  bool isAnswered = false;
  const Task* author = nullptr; ///< The first to reply goes on alone.

  bool isOpen() const { return !isAnswered; }
  void finish(Stop) { done(std::move(best)); }
};

} // namespace

/// Some of a job's targets. Its workers simplify the system alike, and so can share lemmas.
struct Scheduler::Lane {
  std::vector<uint32_t> targets; ///< In rising order. A worker knows each by its position here.
  std::vector<LemmaFound> lemmas{};
};

/// One worker's part in a job.
struct Scheduler::Assignment : Task {
  Job* job = nullptr;
  Lane* lane = nullptr;
  std::vector<std::string> engines;
  uint32_t seed = 0;
  uint64_t updates = 0;
  bool isLost = false;

  void send(const WorkerUpdate& update) {
    if (!process)
      return;
    process->channel.send(update, Channel::Later);
    ++updates;
    isIdle = false;
  }
};

struct Scheduler::Job {
  WorkerRequest request;
  WarningCallback warning;
  std::variant<Verification, Question> progress;
  Deadline deadline;
  uint64_t number = 0;
  std::list<Lane> lanes{};
  std::list<Assignment> assignments{};
  Stop stop = Stop::Exhausted;

  void warn(const std::string& text) const {
    if (warning)
      warning(text);
  }
  void relay(const Assignment& from, const WorkerUpdate& update) {
    for (Assignment& other : assignments)
      if (other.lane == from.lane && &other != &from)
        other.send(update);
  }
};

Scheduler::Scheduler(Limits limits)
    : limits_(limits), turns_(std::make_unique<Turns>(limits.jobs)) {}

Scheduler::~Scheduler() = default;

Scheduler::Job& Scheduler::add(std::shared_ptr<Job> job) {
  job->number = touched_.emplace_back(++submitted_);
  return *(jobs_[submitted_] = std::move(job));
}

Scheduler::Withdraw Scheduler::submit(VerifyRequest request, VerifyCallbacks callbacks,
                                      Deadline deadline) {
  const unsigned jobs = request.settings.budget ? 1 : limits_.jobs;
  request.settings.sharesTime = jobs > 1;
  const auto workers = distributeEngines(request.engines, jobs);
  request.portfolio = distributeEngines(request.engines, 1)[0].engines;
  const auto lanes = separateTheories(
      request.system, jobs > 1 && request.settings.techniques.uses(Technique::Cones));
  WarningCallback warning = callbacks.warning;
  Verification progress(std::move(callbacks), request.system.targets.size());
  Job& job = add(
      std::make_shared<Job>(std::move(request), std::move(warning), std::move(progress), deadline));
  for (const std::vector<uint32_t>& targets : lanes) {
    Lane& lane = job.lanes.emplace_back(targets);
    for (const auto [i, worker] : llvm::enumerate(workers))
      assign(job, lane, worker.engines, worker.seed, i != 0);
  }
  return [this, number = job.number](uint32_t target) {
    const auto found = jobs_.find(number);
    if (found == jobs_.end() || !std::get<Verification>(found->second->progress).isOpen(target))
      return;
    std::get<Verification>(found->second->progress).close(target, Stop::Interrupted);
    relayClosed(*found->second, target);
    touched_.push_back(number);
  };
}

void Scheduler::submitQuestion(WorkerRequest request,
                               std::function<void(std::optional<WorkerReply>)> done,
                               WarningCallback warning, Deadline deadline) {
  Job& job = add(std::make_shared<Job>(std::move(request), std::move(warning),
                                       Question{std::move(done)}, deadline));
  Lane& lane = job.lanes.emplace_back();
  const auto* game = std::get_if<GameRequest>(&job.request);
  if (!game)
    return assign(job, lane, distributeEngines({}, 1)[0].engines, 0, false);
  if (game->settings.budget || limits_.jobs == 1)
    return assign(job, lane, {"realizability"}, 0, false);
  assign(job, lane, {"realizability"}, 2, false);
  assign(job, lane, {"realizability"}, 1, true);
}

void Scheduler::assign(Job& job, Lane& lane, std::vector<std::string> engines, uint32_t seed,
                       bool isSecond) {
  Assignment& made = job.assignments.emplace_back();
  const auto* verify = std::get_if<VerifyRequest>(&job.request);
  made.start = [this, &made] { start(made); };
  made.isSecond = isSecond;
  const auto* game = std::get_if<GameRequest>(&job.request);
  made.isLight = (verify && verify->settings.budget) || (game && game->settings.budget);
  made.job = &job;
  made.lane = &lane;
  made.engines = std::move(engines);
  made.seed = seed;
  turns_->add(made);
}

void Scheduler::start(Assignment& assignment) {
  Job& job = *assignment.job;
  Channel& channel = assignment.process->channel;
  assignment.updates = 0;
  auto* verify = std::get_if<VerifyRequest>(&job.request);
  if (auto* game = std::get_if<GameRequest>(&job.request))
    game->settings.seed = assignment.seed;
  if (!verify)
    return channel.send(job.request, Channel::DoNotWait);

  std::vector<ir::Target> all = std::exchange(verify->system.targets, {});
  Hints hints = assignment.isSecond ? std::exchange(verify->hints, {}) : verify->hints;
  for (const uint32_t target : assignment.lane->targets)
    verify->system.targets.push_back(all[target]);
  verify->engines = assignment.engines;
  verify->settings.seed = assignment.seed;
  channel.send(job.request, Channel::DoNotWait);
  verify->system.targets = std::move(all);
  verify->hints = std::move(hints);

  const auto& verification = std::get<Verification>(job.progress);
  for (const LemmaFound& lemma : assignment.lane->lemmas)
    assignment.send(lemma);
  for (const auto [position, target] : llvm::enumerate(assignment.lane->targets)) {
    const auto own = static_cast<uint32_t>(position);
    if (!verification.isOpen(target))
      assignment.send(TargetClosed{own});
    else if (const uint32_t steps = verification.outcome(target).safeSteps; steps != 0)
      assignment.send(DepthReached{own, steps});
  }
}

void Scheduler::relayClosed(Job& job, uint32_t target, const Assignment* from) {
  for (Assignment& other : job.assignments) {
    const std::vector<uint32_t>& targets = other.lane->targets;
    if (const auto found = llvm::lower_bound(targets, target);
        &other != from && found != targets.end() && *found == target)
      other.send(TargetClosed{static_cast<uint32_t>(found - targets.begin())});
  }
}

llvm::Error Scheduler::handle(Assignment& from, WorkerEvent event) {
  Job& job = *from.job;
  if (const auto* idle = std::get_if<WorkerIdle>(&event)) {
    from.isIdle = idle->updates == from.updates;
  } else if (const auto* warning = std::get_if<WorkerWarning>(&event)) {
    job.warn(warning->text);
  } else if (auto* lemma = std::get_if<LemmaFound>(&event)) {
    job.relay(from, from.lane->lemmas.emplace_back(std::move(*lemma)));
  } else if (const auto* depth = std::get_if<DepthReached>(&event)) {
    if (std::get<Verification>(job.progress)
            .noteSafe(from.lane->targets[depth->target], depth->safeSteps))
      job.relay(from, *depth);
  } else if (auto* checked = std::get_if<ClaimsChecked>(&event)) {
    std::get<Verification>(job.progress).callbacks.checked(std::move(checked->claims));
  } else if (auto* reply = std::get_if<ReplyFound>(&event)) {
    auto& question = std::get<Question>(job.progress);
    if (question.author && question.author != &from)
      return llvm::Error::success();
    question.author = &from;
    question.best = std::move(reply->reply);
    question.isAnswered = reply->isFinal;
  } else {
    auto& [position, outcome] = std::get<OutcomeFound>(event);
    return record(from, from.lane->targets[position], std::move(outcome));
  }
  return llvm::Error::success();
}

llvm::Error Scheduler::record(const Assignment& from, uint32_t target, Outcome outcome) {
  auto& verification = std::get<Verification>(from.job->progress);
  const Outcome& known = verification.outcome(target);
  if (known.verdict != Reachability::Unknown && known.verdict != outcome.verdict)
    return llvm::createStringError(
        "internal error: " + known.engine + " and " + outcome.engine +
        " gave checked results for '" +
        std::get<VerifyRequest>(from.job->request).system.targets[target].name +
        "' that contradict each other");
  if (verification.isOpen(target) && outcome.shortening == Shortening::Over)
    relayClosed(*from.job, target, &from);
  verification.record(target, std::move(outcome));
  return llvm::Error::success();
}

/// One engine's fault must not cost the others, so each goes on in a worker of its own.
void Scheduler::lose(Assignment& assignment, Stop why) {
  Job& job = *assignment.job;
  const bool goesOn = why == Stop::Crashed && assignment.engines.size() > 1 &&
                      std::holds_alternative<VerifyRequest>(job.request) &&
                      assignment.process->hasFaulted();
  turns_->remove(assignment, true);
  assignment.isLost = true;
  touched_.push_back(job.number);
  for (const std::string& engine : goesOn ? assignment.engines : std::vector<std::string>())
    assign(job, *assignment.lane, {engine}, assignment.seed, true);
  job.stop = goesOn ? job.stop : why;
  job.warn("the worker for " + llvm::join(assignment.engines, ", ") +
           (why == Stop::Memory ? " was stopped at the memory limit" : " crashed"));
}

llvm::Error Scheduler::listen() {
  std::vector<pollfd> sockets;
  for (const Task* task : turns_->live()) {
    Channel& channel = task->process->channel;
    channel.flush(Channel::DoNotWait);
    sockets.push_back(
        {channel.socket(), static_cast<short>(POLLIN | (channel.hasUnsent() ? POLLOUT : 0)), 0});
  }
  for (const int socket : turns_->pool.sockets())
    sockets.push_back({socket, POLLIN, 0});
  auto wait =
      turns_->isContended() ? std::chrono::milliseconds(tuning::turnMilliseconds) / 4 : tickTime;
  if (limits_.deadline)
    wait = std::clamp(std::chrono::ceil<decltype(wait)>(*limits_.deadline - steady_clock::now()),
                      {}, wait);
  ::poll(sockets.data(), sockets.size(),
         chores_.empty() && !std::exchange(hasUnread_, false) ? wait.count() : 0);
  turns_->pool.listen();
  for (Task* task : std::vector(turns_->live())) {
    auto& assignment = static_cast<Assignment&>(*task);
    Channel& channel = assignment.process->channel;
    touched_.push_back(assignment.job->number);
    // A worker that talks without a pause must not hold off the limits.
    const auto until = steady_clock::now() + tickTime / 10;
    bool isLate = false;
    while (!isLate) {
      auto event = channel.receive<WorkerEvent>(Channel::DoNotWait);
      if (!event)
        break;
      if (llvm::Error error = handle(assignment, std::move(*event)))
        return error;
      isLate = steady_clock::now() > until;
    }
    hasUnread_ |= isLate;
    if (channel.isClosed())
      lose(assignment, Stop::Crashed);
  }
  return llvm::Error::success();
}

void Scheduler::capMemory() {
  uint64_t total = residentBytes() + turns_->pool.residentBytes();
  std::pair<uint64_t, Task*> largest{0, nullptr};
  for (Task* task : turns_->live()) {
    const uint64_t bytes = task->process->residentBytes();
    total += bytes;
    if (bytes > largest.first)
      largest = {bytes, task};
  }
  if (total > *limits_.memoryBytes && largest.second)
    lose(static_cast<Assignment&>(*largest.second), Stop::Memory);
}

void Scheduler::watchClocks() {
  for (const auto& [number, job] : jobs_) {
    if (auto* verification = std::get_if<Verification>(&job->progress))
      for (const uint32_t target : verification->endWaits())
        relayClosed(*job, target);
    touched_.push_back(number);
  }
}

/// Ends each job that is decided or can get no further, or all of them for the given reason.
void Scheduler::retire(Stop everything) {
  if (everything != Stop::None)
    llvm::append_range(touched_, llvm::make_first_range(jobs_));
  for (; !touched_.empty(); touched_.pop_front()) {
    const auto found = jobs_.find(touched_.front());
    if (found == jobs_.end())
      continue;
    const std::shared_ptr<Job> job = found->second;
    if (const auto* question = std::get_if<Question>(&job->progress); question && question->author)
      for (Assignment& other : job->assignments)
        if (&other != question->author && !std::exchange(other.isLost, true))
          turns_->remove(other, true);
    const bool isWorkedOn = llvm::any_of(job->assignments, [](const Assignment& assignment) {
      return !assignment.isIdle && !assignment.isLost;
    });
    const bool isLate = job->deadline && steady_clock::now() >= *job->deadline;
    if (everything == Stop::None && isWorkedOn && !isLate &&
        std::visit([](const auto& progress) { return progress.isOpen(); }, job->progress))
      continue;
    jobs_.erase(found);
    const bool isLast = everything != Stop::None || (jobs_.empty() && chores_.empty());
    for (const Assignment& assignment : job->assignments)
      if (assignment.process && isLast)
        assignment.process->kill();
    std::visit(
        [&](auto& progress) { progress.finish(everything == Stop::None ? job->stop : everything); },
        job->progress);
    for (Assignment& assignment : job->assignments)
      turns_->remove(assignment, isLast);
  }
}

llvm::Error Scheduler::run(llvm::function_ref<void()> tick) {
  for (auto nextTick = steady_clock::now() + tickTime;;) {
    if (steady_clock::now() >= nextTick) {
      nextTick = steady_clock::now() + tickTime;
      if (limits_.memoryBytes)
        capMemory();
      watchClocks();
      if (tick)
        tick();
    }
    const Stop stop = limitReached(limits_);
    if (stop != Stop::None)
      chores_.clear();
    retire(stop);
    if (jobs_.empty() && chores_.empty())
      return llvm::Error::success();
    if (llvm::Error error = turns_->schedule())
      return error;
    if (llvm::Error error = listen())
      return error;
    if (!chores_.empty()) {
      const std::function<void()> chore = std::move(chores_.front());
      chores_.pop_front();
      chore();
    }
  }
}

} // namespace lusv::backend
