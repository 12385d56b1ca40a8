#include "frontend/lustre/parse/refusals.h"

namespace lusv::lustre {
namespace {

/// A construct that starts with a word which is otherwise a name.
std::optional<Refusal> startingAt(Tokens& tokens, size_t i, bool isUnexpected) {
  const llvm::StringRef word = tokens.text(i);
  const llvm::StringRef next = tokens.text(i + 1);
  const bool named = tokens.type(i + 1) == LustreLexer::Name;
  if (word == "automaton" && (named || next == "initial"))
    return Refusal{i, "automata are", Refusal::Declaration,
                   "keep the state in an enum, and choose by it with 'merge' or an 'if' block"};
  if (((word == "package" || word == "model") && named) ||
      (isUnexpected && word == "::" && tokens.type(i - 1) == LustreLexer::Name))
    return Refusal{i, "Lustre V6 packages are", word == "::" ? Refusal::Part : Refusal::File,
                   "put the declarations in a file of their own, 'include' it, and give a "
                   "model's needs as static parameters"};
  if (word == "#" && next == "open")
    return Refusal{i, "'#open' is", Refusal::File,
                   "declare what it brings in as 'extern', or 'include' a file that does"};
  if (tokens.type(i) == LustreLexer::ContractOpen && named && tokens.text(i + 2) == "(")
    return Refusal{i, "a named contract in a comment is", Refusal::File,
                   "write 'contract Name (...) returns (...); let ... tel', and 'import' it in "
                   "the node's contract"};
  if (word == "assuming")
    return Refusal{i, "'assuming' is"};
  if (word.starts_with("\"") && word.ends_with("\\\""))
    return Refusal{i, "a quotation mark inside a label is", Refusal::File};
  return std::nullopt;
}

/// A construct that only the unexpected token gives away.
const char* endingAt(Tokens& tokens, size_t i) {
  const llvm::StringRef word = tokens.text(i);
  if (word == "<" && tokens.text(i - 2) == "=" && tokens.text(i - 4) == "node")
    return "an alias with type arguments in single '< >' is";
  if (word == "}" && tokens.text(i - 1) == "{")
    return "a record with no field is";
  if (word == "!" && tokens.isName(i + 1) && tokens.at(i).end == tokens.at(i + 1).begin)
    return "a name that starts with '!' is";
  if (word == "assert" && tokens.text(i - 1) == ";")
    return "an assertion before 'let' is";
  const size_t label = word == "include" ? i + 1 : i;
  if (tokens.text(label - 1) == "include" && tokens.type(label) == LustreLexer::String)
    return "'include' inside a declaration is";
  return nullptr;
}

} // namespace

std::optional<Refusal> findRefusal(Tokens& tokens, size_t unexpected) {
  for (const size_t back : {2, 1, 0})
    if (auto found = startingAt(tokens, unexpected - back, back == 0))
      return found;
  if (const char* what = endingAt(tokens, unexpected))
    return Refusal{unexpected, what};
  return std::nullopt;
}

} // namespace lusv::lustre
