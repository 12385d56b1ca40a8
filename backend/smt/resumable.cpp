#include "backend/smt/resumable.h"

namespace lusv::backend {

Resumable::~Resumable() {
  isAbandoned_ = true;
  bodysTurn_.release();
}

bool Resumable::resume() {
  if (hasEnded_)
    return true;
  if (thread_.joinable())
    bodysTurn_.release();
  else
    thread_ = std::jthread([this] {
      body_();
      hasEnded_ = true;
      callersTurn_.release();
    });
  callersTurn_.acquire();
  return hasEnded_;
}

void Resumable::pause() {
  if (isAbandoned_)
    return;
  callersTurn_.release();
  bodysTurn_.acquire();
}

} // namespace lusv::backend
