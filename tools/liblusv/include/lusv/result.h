// Errors as values.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>

namespace lusv {

struct Error {
  std::string message;
};

namespace detail {
class UnseenFailures;
} // namespace detail

/// A value, or why there is none. Taking a value that is not there throws std::runtime_error with
/// that reason.
template <class T>
class Result {
public:
  Result()
    requires std::is_same_v<T, std::monostate>
      : value_(T()) {}
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error.message)) {}

  explicit operator bool() const {
    see();
    return value_.has_value();
  }
  /// Empty on success.
  const std::string& error() const {
    see();
    return error_;
  }

  const T& value() const& { return value_ ? *value_ : throw std::runtime_error(error()); }
  T value() && { return value_ ? std::move(*value_) : throw std::runtime_error(error()); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(*this).value(); }
  const T* operator->() const { return &value(); }

private:
  friend class detail::UnseenFailures;
  void see() const {
    if (isSeen_)
      *isSeen_ = true;
  }

  std::optional<T> value_;
  std::string error_;
  std::shared_ptr<std::atomic<bool>> isSeen_; ///< Only for a failure that must not pass unseen.
};

/// If a call that changes the question fails, and nothing looks at its status or at a copy of it,
/// then Engine::solve and Simulator::step fail with that reason.
using Status = Result<std::monostate>;

} // namespace lusv
