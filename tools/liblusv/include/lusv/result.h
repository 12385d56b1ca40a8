// Errors as values.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <variant>

namespace lusv {

struct Error {
  std::string message;
};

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

  explicit operator bool() const { return value_.has_value(); }
  /// Empty on success.
  const std::string& error() const { return error_; }

  const T& value() const& { return value_ ? *value_ : throw std::runtime_error(error_); }
  T value() && { return value_ ? std::move(*value_) : throw std::runtime_error(error_); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(*this).value(); }
  const T* operator->() const { return &value(); }

private:
  std::optional<T> value_;
  std::string error_;
};

using Status = Result<std::monostate>;

} // namespace lusv
