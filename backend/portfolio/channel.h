// Whole messages over a socket. Nothing else sees them as bytes.
#pragma once

#include "backend/portfolio/serialise.h"

namespace lusv::backend {

class Channel {
public:
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// `Later` leaves a message queued until the next one, or a flush.
  enum Blocking : uint8_t { Wait, DoNotWait, Later };

  /// Queues the message, and writes what the socket takes.
  template <class Message>
  void send(const Message& message, Blocking mode) {
    sendBytes(serialise(message), mode);
  }
  void flush(Blocking mode);
  bool hasUnsent() const { return written_ < outbox_.size(); }
  /// Nothing if no whole message has come, or none ever will.
  template <class Message>
  std::optional<Message> receive(Blocking mode) {
    const std::optional<llvm::StringRef> bytes = receiveBytes(mode);
    return bytes ? std::optional(deserialise<Message>(*bytes)) : std::nullopt;
  }
  bool isClosed() const { return closed_; }
  int socket() const { return socket_; }

private:
  void sendBytes(const std::string& bytes, Blocking mode);
  /// Valid until the next call.
  std::optional<llvm::StringRef> receiveBytes(Blocking mode);

  int socket_;
  bool closed_ = false;
  std::string inbox_, outbox_;
  size_t read_ = 0, written_ = 0;
};

} // namespace lusv::backend
