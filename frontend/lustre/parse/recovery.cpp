#include "frontend/lustre/parse/recovery.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/refusals.h"

namespace lusv::lustre {

bool Recovery::recover(size_t start, const syntax::SyntaxError& error, bool whole) {
  ir::Diagnostics& diagnostics = reporter_.diagnostics;
  const std::optional<Refusal> refusal = findRefusal(tokens_, error.token);
  if (refusal && refused_.insert(refusal->what).second)
    diagnostics.error(tokens_.at(refusal->token),
                      llvm::Twine(refusal->what) + " not supported" +
                          (refusal->instead ? std::string("; ") + refusal->instead : ""));
  if (!refusal && error.token != quietAt_ && tokens_.type(error.token) != LustreLexer::Unclosed)
    diagnostics.error(tokens_.at(error.token), error.message);
  if (refusal && refusal->reach == Refusal::File)
    throw syntax::GaveUp();
  if (++errors_ == limits::syntaxErrors) {
    diagnostics.note(tokens_.at(error.token), "too many syntax errors; the rest is not read");
    throw syntax::GaveUp();
  }

  const bool isRefusedWhole = refusal && refusal->reach == Refusal::Declaration;
  if (!whole && !isRefusedWhole) {
    const size_t end = endOfPart(start, error.token);
    skipTo(end);
    if (end > error.token && tokens_.text(end - 1) == ";")
      quietAt_.reset();
    return false;
  }
  const size_t end = endOfDeclaration(isRefusedWhole ? refusal->token + 2 : error.token + 1);
  // Nothing says which of its names it declares.
  for (size_t i = start; i < end && tokens_.text(i) != ";"; ++i)
    if (tokens_.isName(i))
      lose(i);
  skipTo(end);
  return true;
}

void Recovery::skipTo(size_t end) {
  for (; tokens_.window.index() < end && tokens_.window.LA(1) != antlr4::Token::EOF;
       tokens_.window.consume())
    if (tokens_.window.LA(1) == LustreLexer::Unclosed) {
      reporter_.diagnostics.error(tokens_.at(tokens_.window.index()),
                                  "this comment is never closed");
      throw syntax::GaveUp();
    }
  quietAt_ = tokens_.window.index();
}

/// After the next `;` outside brackets. If the brackets are never closed, after the next of all.
size_t Recovery::endOfPart(size_t start, size_t error) {
  std::optional<size_t> firstEnd;
  int depth = 0;
  for (size_t i = start;; ++i) {
    const bool isBorder = tokens_.isOneOf(i, {"let", "tel", "var", "noc"}) ||
                          tokens_.type(i) == LustreLexer::ContractOpen ||
                          tokens_.type(i) == LustreLexer::Close;
    if (i >= error && (tokens_.startsDeclaration(i) || (isBorder && i > start)))
      return firstEnd.value_or(i);
    depth += tokens_.isOneOf(i, {"(", "[", "{"}) ? 1 : tokens_.isOneOf(i, {")", "]", "}"}) ? -1 : 0;
    if (i < error || tokens_.text(i) != ";")
      continue;
    if (depth <= 0)
      return i + 1;
    firstEnd = firstEnd.value_or(i + 1);
  }
}

size_t Recovery::endOfDeclaration(size_t from) {
  size_t i = from;
  for (; !tokens_.startsDeclaration(i); ++i) {
    if (!tokens_.startsConstants(i) || !tokens_.isOneOf(i - 1, {";", "tel", "."}))
      continue;
    // Constants are a node's own if its body comes after them.
    const size_t landmark = tokens_.nextLandmark(i);
    if (tokens_.startsDeclaration(landmark))
      break;
    i = landmark;
  }
  return i;
}

void Recovery::lose(size_t token) {
  ast_.broken.push_back({tokens_.text(token), tokens_.at(token), ast_.nameCount++});
}

void Recovery::loseDeclared(size_t start) {
  bool isLeading = true;
  for (size_t i = start; i < tokens_.window.index(); ++i) {
    isLeading &= tokens_.isName(i) || tokens_.text(i) == ",";
    // With its `;` missing, a declaration has swallowed the next.
    if (tokens_.isName(i) && (isLeading || tokens_.isOneOf(i + 1, {":", "="})))
      lose(i);
  }
}

void Recovery::loseNames(size_t start) {
  for (size_t i = start + 1; i < tokens_.window.index(); ++i)
    if (tokens_.isName(i) && (i == start + 1 || tokens_.isOneOf(i - 1, {"=", "|"})))
      lose(i);
}

void Recovery::loseEnumValues(size_t start) {
  bool isInEnum = false;
  for (size_t i = start; i < tokens_.window.index(); ++i) {
    isInEnum = tokens_.text(i) == "enum" || (isInEnum && tokens_.text(i) != "}");
    if (isInEnum && tokens_.isName(i))
      lose(i);
  }
}

} // namespace lusv::lustre
