// Whole messages over a socket.
#pragma once

#include "backend/portfolio/message.h"

namespace lusv::backend {

class Channel {
public:
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  enum Mode : uint8_t { Wait, DoNotWait };

  /// Queues the message, and writes what the socket takes.
  void send(const Message& message, Mode mode);
  void flush(Mode mode);
  bool hasUnsent() const { return written_ < outbox_.size(); }
  /// Nothing if no whole message has come, or none ever will.
  std::optional<Message> receive(Mode mode);
  bool isClosed() const { return closed_; }
  int socket() const { return socket_; }

private:
  int socket_;
  bool closed_ = false;
  std::string inbox_, outbox_;
  size_t read_ = 0, written_ = 0;
};

} // namespace lusv::backend
