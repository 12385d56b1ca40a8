#include "backend/portfolio/turns.h"

#include "ir/tuning.h"

namespace lusv::backend {
namespace {

constexpr Task::Duration turn = std::chrono::milliseconds(tuning::turnMilliseconds);

bool wantsCore(const Task* task) { return !task->isRunning && !task->isIdle; }

} // namespace

bool Turns::GoesFirst::operator()(const Task* a, const Task* b) const {
  const auto rank = [](const Task* task) {
    return std::pair(task->used + (task->isSecond || task->isLight ? turn / 2 : 0 * turn),
                     task->number);
  };
  return rank(a) < rank(b);
}

void Turns::add(Task& task) {
  task.number = ++added_;
  waiting_.insert(&task);
}

void Turns::remove(Task& task, bool isLost) {
  waiting_.erase(&task);
  std::erase(live_, &task);
  if (task.process && !isLost && !task.isPaused && pool.size() < jobs_ &&
      task.used - task.usedAtStart < tuning::reusedMostTurns * turn)
    pool.dismiss(std::move(task.process));
  task.process.reset();
  task.isRunning = task.isPaused = false;
}

size_t Turns::mostAlive() const { return size_t{tuning::liveWorkersPerJob} * jobs_; }

bool Turns::isContended() const { return !waiting_.empty() || llvm::any_of(live_, wantsCore); }

void Turns::account() {
  const auto now = std::chrono::steady_clock::now();
  for (Task* task : live_) {
    task->used += task->isRunning ? now - last_ : Task::Duration();
    task->isRunning &= !task->isIdle && task->used - task->usedAtTurn < turn;
  }
  last_ = now;
}

/// One that loses its process loses its work, so it first gets as long again as it has had before.
Task* Turns::victim(const Task& waiting) const {
  Task* worst = nullptr;
  for (Task* task : live_) {
    if (task->isIdle)
      return task;
    const bool isDue = task->used >= std::max(turn, 2 * task->usedAtStart);
    if (!task->isRunning && (isDue || waiting.used == Task::Duration()) &&
        (!worst || GoesFirst()(worst, task)))
      worst = task;
  }
  return worst;
}

Task* Turns::choose(bool onlyLight) {
  Task* best = nullptr;
  for (Task* task : live_)
    if (wantsCore(task) && (task->isLight || !onlyLight) && (!best || GoesFirst()(task, best)))
      best = task;
  size_t looked = 0;
  for (Task* task : waiting_) {
    if ((best && GoesFirst()(best, task)) || ++looked > mostAlive())
      break;
    if (onlyLight && !task->isLight)
      continue;
    // A worker that has been dismissed is ready sooner than a new one.
    const bool hasRoom =
        pool.hasReady() || (pool.size() == 0 && (live_.size() < mostAlive() || victim(*task)));
    return hasRoom ? task : best;
  }
  return best;
}

llvm::Error Turns::begin(Task& task) {
  if (live_.size() >= mostAlive() && !pool.hasReady()) {
    Task& evicted = *victim(task);
    remove(evicted, true);
    if (!evicted.isIdle)
      waiting_.insert(&evicted);
  }
  if (llvm::Error error = pool.take().moveInto(task.process))
    return error;
  waiting_.erase(&task);
  live_.push_back(&task);
  task.usedAtStart = task.used;
  task.start();
  return llvm::Error::success();
}

llvm::Error Turns::schedule() {
  account();
  for (;;) {
    const size_t running = llvm::count_if(live_, std::mem_fn(&Task::isRunning));
    const bool hasLight =
        llvm::any_of(live_, [](const Task* task) { return task->isRunning && task->isLight; });
    const bool isFull = running - (hasLight && jobs_ > 1 ? 1 : 0) >= jobs_;
    Task* task = isFull && (hasLight || jobs_ == 1) ? nullptr : choose(isFull);
    if (!task)
      break;
    if (llvm::Error error = task->process ? llvm::Error::success() : begin(*task))
      return error;
    task->isRunning = true;
    task->usedAtTurn = task->used;
  }
  for (Task* task : live_)
    if (const bool waits = wantsCore(task); std::exchange(task->isPaused, waits) != waits)
      task->process->pause(waits);
  return llvm::Error::success();
}

} // namespace lusv::backend
