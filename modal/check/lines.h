// Walks a solver's output line by line and word by word.
#pragma once

#include "ir/diagnostics.h"

namespace lusv::modal {

/// Thrown once a fault in the text has been reported.
struct Malformed {};

class Lines {
public:
  Lines(ir::SourceRef source, ir::Diagnostics& diagnostics)
      : source_(std::move(source)), diagnostics_(diagnostics), rest_(source_->text) {
    rest_.consume_front("\xEF\xBB\xBF");
  }

  bool next() {
    if (rest_.empty())
      return false;
    std::tie(line_, rest_) = rest_.split('\n');
    start_ = line_.data();
    ++number_;
    return true;
  }

  /// Empty at the end of the line.
  llvm::StringRef word() {
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    line_ = line_.drop_while(isBlank);
    word_ = line_.take_until(isBlank);
    line_ = line_.drop_front(word_.size());
    return word_;
  }

  /// Reads a word that is this prefix and then a number.
  template <class T>
  T number(llvm::StringRef text, const char* what, llvm::StringRef prefix = "") {
    T value = 0;
    if (!text.consume_front_insensitive(prefix) || text.getAsInteger(10, value) ||
        (std::is_signed_v<T> && value == std::numeric_limits<T>::min()))
      fail(llvm::Twine("expected ") + what + " here");
    return value;
  }

  /// Of the word last read.
  ir::Location here() const {
    return {source_, number_, static_cast<uint32_t>(word_.data() - start_ + 1),
            static_cast<uint32_t>(word_.size())};
  }
  uint32_t line() const { return number_; }
  [[noreturn]] void fail(const llvm::Twine& message) const { fail(here(), message); }
  [[noreturn]] void fail(const ir::Location& at, const llvm::Twine& message) const {
    diagnostics_.error(at, message);
    throw Malformed();
  }

private:
  ir::SourceRef source_;
  ir::Diagnostics& diagnostics_;
  llvm::StringRef rest_, line_, word_;
  const char* start_ = nullptr;
  uint32_t number_ = 0;
};

} // namespace lusv::modal
