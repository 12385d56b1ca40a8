#include "tools/lsp/background.h"

namespace lusv::lsp {

Background::~Background() {
  {
    const std::scoped_lock held(lock_);
    isCancelled_ = isOver_ = true;
  }
  wakes_.notify_one();
  thread_.join();
}

void Background::start(const std::string& path, Job job) {
  cancel(path);
  const std::scoped_lock held(lock_);
  waiting_.emplace_back(path, std::move(job));
  wakes_.notify_one();
}

void Background::cancel(const std::string& path) {
  const std::scoped_lock held(lock_);
  waiting_.remove_if([&](const auto& each) { return each.first == path; });
  if (running_ == path)
    isCancelled_ = true;
}

void Background::work() {
  for (std::unique_lock held(lock_);; held.lock()) {
    wakes_.wait(held, [&] { return isOver_ || !waiting_.empty(); });
    if (isOver_)
      return;
    running_ = waiting_.front().first;
    const Job job = std::move(waiting_.front().second);
    waiting_.pop_front();
    isCancelled_ = false;
    held.unlock();
    job(isCancelled_);
  }
}

} // namespace lusv::lsp
