#include "backend/portfolio/channel.h"

#include <llvm/Support/Errno.h>

#include <cstring>
#include <sys/socket.h>
#include <unistd.h>

namespace lusv::backend {

Channel::~Channel() { ::close(socket_); }

void Channel::sendBytes(const std::string& bytes, Blocking mode) {
  const size_t size = bytes.size();
  outbox_.append(reinterpret_cast<const char*>(&size), sizeof size).append(bytes);
  if (mode != Later)
    flush(mode);
}

void Channel::flush(Blocking mode) {
  while (hasUnsent()) {
    const ssize_t count = llvm::sys::RetryAfterSignal(
        -1, ::send, socket_, outbox_.data() + written_, outbox_.size() - written_,
        MSG_NOSIGNAL | (mode == Wait ? 0 : MSG_DONTWAIT));
    if (count < 0 && errno == EAGAIN)
      return;
    if (count < 0)
      break; // The other end has gone, which reading will show.
    written_ += count;
  }
  outbox_.clear();
  written_ = 0;
}

std::optional<llvm::StringRef> Channel::receiveBytes(Blocking mode) {
  while (true) {
    size_t size = 0;
    if (inbox_.size() - read_ >= sizeof size) {
      std::memcpy(&size, inbox_.data() + read_, sizeof size);
      if (inbox_.size() - read_ - sizeof size >= size) {
        read_ += sizeof size + size;
        return llvm::StringRef(inbox_).substr(read_ - size, size);
      }
    }
    inbox_.erase(0, std::exchange(read_, 0));
    char buffer[1 << 16];
    const ssize_t count = llvm::sys::RetryAfterSignal(-1, ::recv, socket_, +buffer, sizeof buffer,
                                                      mode == Wait ? 0 : MSG_DONTWAIT);
    if (count <= 0) {
      closed_ = count == 0 || errno != EAGAIN;
      return std::nullopt;
    }
    inbox_.append(buffer, count);
  }
}

} // namespace lusv::backend
