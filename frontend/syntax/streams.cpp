#include "frontend/syntax/streams.h"

#include <llvm/Support/ConvertUTF.h>

namespace lusv::syntax {

void Utf8Stream::consume() {
  if (index_ < text_.size())
    index_ += text_.bytes_begin()[index_] < 0x80 ? 1 : ir::characterSize(text_.substr(index_));
}

size_t Utf8Stream::LA([[maybe_unused]] ssize_t ahead) {
  assert(ahead == 1);
  if (index_ >= text_.size())
    return EOF;
  const llvm::UTF8* next = text_.bytes_begin() + index_;
  llvm::UTF32 character = *next;
  if (character >= 0x80 && llvm::convertUTF8Sequence(&next, text_.bytes_end(), &character,
                                                     llvm::strictConversion) != llvm::conversionOK)
    return U'\uFFFD';
  return character;
}

std::string Utf8Stream::getText(const antlr4::misc::Interval& range) {
  return text_.slice(range.a, range.b + 1).str();
}

std::string wellFormed(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const unsigned size = ir::characterSize(text);
    result += size == 1 && *text.bytes_begin() >= 0x80 ? "\xEF\xBF\xBD" : text.take_front(size);
    text = text.drop_front(size);
  }
  return result;
}

antlr4::Token* TokenWindow::at(size_t index) {
  if (index < first_)
    return nullptr;
  while (index >= size()) {
    if (!tokens_.empty() && tokens_.back()->getType() == EOF)
      return tokens_.back().get();
    std::unique_ptr<antlr4::Token> token = source_.nextToken();
    if (token->getType() != EOF && !keeps_(*token))
      continue;
    static_cast<antlr4::WritableToken&>(*token).setTokenIndex(size());
    tokens_.push_back(std::move(token));
  }
  return tokens_[index - first_].get();
}

void TokenWindow::forget() {
  for (; first_ + 1 < index_ && tokens_.size() > 1; ++first_)
    tokens_.pop_front();
}

antlr4::Token* TokenWindow::LT(ssize_t ahead) {
  if (ahead == 1)
    return next_ = next_ ? next_ : at(index_);
  if (ahead > 0)
    return at(index_ + ahead - 1);
  return std::cmp_less(index_, -ahead) ? nullptr : at(index_ + ahead);
}

std::string TokenWindow::getText(const antlr4::misc::Interval& range) {
  std::string text;
  for (size_t i = std::max<size_t>(range.a, first_); std::cmp_less_equal(i, range.b); ++i)
    text += at(i)->getText();
  return text;
}

} // namespace lusv::syntax
