// ANTLR's streams for large files: characters are read in place, and tokens are let go once used.
#pragma once

#include "ir/source.h"

#include <antlr4-runtime.h>

#include <deque>

namespace lusv::syntax {

/// The characters of a UTF-8 text. Its indices, and so those of its tokens, count bytes.
class Utf8Stream final : public antlr4::CharStream {
public:
  explicit Utf8Stream(llvm::StringRef text)
      : text_(text), index_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  void consume() override;
  /// A lexer asks only for the next character.
  size_t LA(ssize_t ahead) override;
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  size_t index() override { return index_; }
  void seek(size_t index) override { index_ = index; }
  size_t size() override { return text_.size(); }
  std::string getSourceName() const override { return UNKNOWN_SOURCE_NAME; }
  std::string getText(const antlr4::misc::Interval& range) override;
  std::string toString() const override { return text_.str(); }

private:
  llvm::StringRef text_;
  size_t index_;
};

/// The place of a token that was read from a Utf8Stream.
inline ir::Span span(const ir::SourceFile& file, const antlr4::Token& token) {
  return {&file, static_cast<uint32_t>(token.getStartIndex()),
          static_cast<uint32_t>(token.getStopIndex() + 1)};
}

/// The text, with a replacement character for each byte that is not UTF-8.
std::string wellFormed(llvm::StringRef text);

/// The tokens that a filter lets through, from where `forget` was last called.
class TokenWindow final : public antlr4::TokenStream {
public:
  using Filter = std::function<bool(const antlr4::Token&)>;
  TokenWindow(antlr4::TokenSource& source, Filter keeps)
      : source_(source), keeps_(std::move(keeps)) {}

  /// Reads on as far as needed. Past the end it gives the last token, and null for a forgotten one.
  antlr4::Token* at(size_t index);
  /// Frees the tokens that have been consumed, all but the last.
  void forget();

  antlr4::Token* LT(ssize_t ahead) override;
  size_t LA(ssize_t ahead) override { return LT(ahead)->getType(); }
  void consume() override { seek(index_ + (LA(1) == EOF ? 0 : 1)); }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  size_t index() override { return index_; }
  void seek(size_t index) override {
    index_ = index;
    next_ = nullptr;
  }
  size_t size() override { return first_ + tokens_.size(); }
  antlr4::Token* get(size_t index) const override { return tokens_.at(index - first_).get(); }
  antlr4::TokenSource* getTokenSource() const override { return &source_; }
  std::string getSourceName() const override { return UNKNOWN_SOURCE_NAME; }
  std::string getText(const antlr4::misc::Interval& range) override;
  std::string getText() override { return getText(antlr4::misc::Interval(first_, size() - 1)); }
  std::string getText(antlr4::RuleContext* rule) override {
    return getText(rule->getSourceInterval());
  }
  std::string getText(antlr4::Token* start, antlr4::Token* stop) override {
    return getText(antlr4::misc::Interval(start->getTokenIndex(), stop->getTokenIndex()));
  }

private:
  antlr4::TokenSource& source_;
  Filter keeps_;
  std::deque<std::unique_ptr<antlr4::Token>> tokens_;
  size_t first_ = 0, index_ = 0;
  antlr4::Token* next_ = nullptr; ///< The one at `index_`, which a parser asks for many times.
};

} // namespace lusv::syntax
