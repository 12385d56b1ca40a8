#include "tools/python/work.h"

#include <pthread.h>
#include <unistd.h>

namespace lusv::python {

void Work::start() {
  // A solver recurses as deep as a term nests.
  constexpr size_t stackBytes = size_t{512} << 20;
  const auto body = [](void* given) -> void* {
    const std::unique_ptr<std::shared_ptr<Work>> owner(static_cast<std::shared_ptr<Work>*>(given));
    Work& work = **owner;
    try {
      std::exchange(work.job_, {})(work);
    } catch (...) {
      work.failure_ = std::current_exception();
    }
    const std::scoped_lock held(work.lock_);
    work.isOver_ = true;
    work.changed_.notify_one();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  auto* owner = new std::shared_ptr<Work>(shared_from_this());
  const int error = pthread_create(&thread_, &attributes, body, owner);
  pthread_attr_destroy(&attributes);
  if (error == 0)
    return;
  delete owner;
  throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

bool Work::wait(std::chrono::milliseconds most, std::deque<std::function<void()>>* due) {
  PyThreadState* state = PyEval_SaveThread();
  std::unique_lock held(lock_);
  changed_.wait_for(held, most, [&] { return isOver_ || (due && !posted_.empty()); });
  if (due)
    *due = std::exchange(posted_, {});
  const bool isOver = isOver_;
  held.unlock();
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    // An interpreter that is exiting ends a daemon thread here, by unwinding it. That would free
    // Python's objects without the lock, so the thread sleeps until the process ends.
    interrupt = true;
    for (;;)
      pause();
  }
  return isOver;
}

void Work::post(std::function<void()> callback) {
  const std::scoped_lock held(lock_);
  posted_.push_back(std::move(callback));
  changed_.notify_one();
}

void Work::run(std::function<void(Work&)> job) {
  constexpr std::chrono::milliseconds period(50), patience(700);
  const auto work = std::make_shared<Work>();
  work->job_ = std::move(job);
  work->start();
  std::exception_ptr stop;
  bool isOver = false;
  while (!isOver && !stop) {
    std::deque<std::function<void()>> due;
    isOver = work->wait(period, &due);
    try {
      for (const std::function<void()>& callback : due)
        callback();
      if (PyErr_CheckSignals() != 0)
        throw nb::python_error();
    } catch (const std::exception&) {
      stop = std::current_exception();
    }
  }
  work->interrupt = true;
  if (isOver || work->wait(patience, nullptr))
    pthread_join(work->thread_, nullptr);
  else
    pthread_detach(work->thread_);
  if (stop || work->failure_)
    std::rethrow_exception(stop ? stop : work->failure_);
}

} // namespace lusv::python
