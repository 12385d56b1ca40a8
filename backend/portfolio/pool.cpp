#include "backend/portfolio/pool.h"

#include "ir/tuning.h"

namespace lusv::backend {

using std::chrono::steady_clock;

WorkerPool::WorkerPool() {
  // A failure here is reported when a worker is needed.
  if (auto first = llvm::expectedToOptional(WorkerProcess::spawn()))
    ready_.push_back(std::move(*first));
}

WorkerPool::~WorkerPool() {
  for (const std::unique_ptr<WorkerProcess>& worker : ready_)
    worker->kill();
  for (const Leaving& each : dismissed_)
    each.worker->kill();
}

llvm::Expected<std::unique_ptr<WorkerProcess>> WorkerPool::take() {
  if (ready_.empty())
    return WorkerProcess::spawn();
  std::unique_ptr<WorkerProcess> worker = std::move(ready_.back());
  ready_.pop_back();
  return worker;
}

void WorkerPool::dismiss(std::unique_ptr<WorkerProcess> worker) {
  worker->channel.send(WorkerUpdate(Dismissed()), Channel::DoNotWait);
  dismissed_.push_back({std::move(worker), steady_clock::now() + std::chrono::milliseconds(
                                                                     tuning::dismissMilliseconds)});
}

void WorkerPool::listen() {
  std::erase_if(dismissed_, [&](Leaving& each) {
    Channel& channel = each.worker->channel;
    channel.flush(Channel::DoNotWait);
    while (const auto event = channel.receive<WorkerEvent>(Channel::DoNotWait)) {
      if (std::holds_alternative<Dismissed>(*event)) {
        ready_.push_back(std::move(each.worker));
        return true;
      }
    }
    return channel.isClosed() || steady_clock::now() > each.until;
  });
}

std::vector<int> WorkerPool::sockets() const {
  std::vector<int> all;
  all.reserve(dismissed_.size());
  for (const Leaving& each : dismissed_)
    all.push_back(each.worker->channel.socket());
  return all;
}

uint64_t WorkerPool::residentBytes() const {
  uint64_t total = 0;
  for (const std::unique_ptr<WorkerProcess>& worker : ready_)
    total += worker->residentBytes();
  return total;
}

} // namespace lusv::backend
