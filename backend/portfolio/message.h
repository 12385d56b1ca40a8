// What the scheduler and its workers say to each other. Both ends are the same build, so the
// encoding is private and has no version.
#pragma once

#include "backend/outcome.h"
#include "ir/proof.h"

#include <cstring>

namespace lusv::backend {

/// One problem, as a worker gets it.
struct Job {
  enum Task : uint8_t {
    Verify,
    Invariant, ///< Of `proof`, the lemmas that the one target needs.
    Core,      ///< Of the `switches`, those that it needs.
    WriteChc,
    WriteVmt,
  };

  ir::System system; ///< Unoptimised: each worker runs the passes, and gets the same result.
  std::vector<std::string> passes, engines;
  Settings settings;
  Task task = Verify;
  std::vector<std::string> proof;
  uint32_t switches = 0;
};

class Message {
public:
  enum Kind : uint8_t {
    Start,    ///< To a worker: a Job.
    Closed,   ///< To a worker: a target and its verdict.
    Lemma,    ///< Both ways: a claim about the simplified system.
    Progress, ///< Both ways: a target and its safe steps.
    Result,   ///< From a worker: a target and its Outcome.
    Warning,  ///< From a worker: text.
    Idle,     ///< From a worker: it has nothing to do after reading this many messages.
  };

  explicit Message(Kind kind) : bytes_(1, static_cast<char>(kind)) {}
  explicit Message(std::string bytes) : bytes_(std::move(bytes)) {}

  Kind kind() const { return static_cast<Kind>(bytes_[0]); }
  const std::string& bytes() const { return bytes_; }

  template <class... Parts>
  static Message of(Kind kind, const Parts&... parts) {
    Message message(kind);
    (message.put(parts), ...);
    return message;
  }
  template <class T>
  T take() {
    T value{};
    get(value);
    return value;
  }

  static Message lemma(const ir::System& system, const ir::Claim& claim);
  ir::Claim takeLemma(ir::System& system);

private:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void put(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void get(T& value) {
    std::memcpy(&value, bytes_.data() + std::exchange(read_, read_ + sizeof value), sizeof value);
  }
  template <class T>
  void put(const std::vector<T>& values) {
    put(values.size());
    for (const T& value : values)
      put(value);
  }
  template <class T>
  void get(std::vector<T>& values) {
    values.resize(take<size_t>());
    for (T& value : values)
      get(value);
  }
  void put(const std::string& text);
  void get(std::string& text);
  void put(const ir::Scalar& scalar);
  void get(ir::Scalar& scalar);
  void put(const ir::FunctionTable& table);
  void get(ir::FunctionTable& table);
  void put(const TreeLine& branch);
  void get(TreeLine& branch);
  void put(const Outcome& outcome);
  void get(Outcome& outcome);
  void put(const Job& job);
  void get(Job& job);

  /// Values of a system, with all that they read. Where the reader lacks the variables too,
  /// `withVariables` sends them.
  void putValues(const ir::System& system, const std::vector<ir::Value>& roots, bool withVariables);
  std::vector<ir::Value> takeValues(ir::System& system, bool withVariables);

  std::string bytes_;
  size_t read_ = 1;
};

} // namespace lusv::backend
