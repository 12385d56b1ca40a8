#include "backend/smt/interruption.h"

#include "ir/cancellation.h"

#include <llvm/ADT/ScopeExit.h>
#include <z3++.h>

namespace lusv::backend {
namespace {

thread_local Interruption* current = nullptr;

} // namespace

Interruption::Interruption(const std::atomic<bool>& flag) : flag_(flag) { current = this; }

Interruption::~Interruption() {
  current = nullptr;
  {
    const std::scoped_lock held(lock_);
    isOver_ = true;
  }
  ends_.notify_one();
  watcher_.join();
}

bool Interruption::isDue() { return current && current->flag_; }

void Interruption::during(Smt& smt, llvm::function_ref<void()> query) {
  const auto ask = [](Smt* asked) {
    if (!current)
      return;
    const std::scoped_lock held(current->lock_);
    current->asked_ = asked;
  };
  ask(&smt);
  const llvm::scope_exit over([&] { ask(nullptr); });
  query();
  if (isDue())
    throw ir::Cancelled();
}

void Interruption::watch() {
  constexpr std::chrono::milliseconds period(20);
  for (std::unique_lock held(lock_); !ends_.wait_for(held, period, [&] { return isOver_; });)
    if (flag_ && asked_)
      asked_->z3().interrupt();
}

} // namespace lusv::backend
