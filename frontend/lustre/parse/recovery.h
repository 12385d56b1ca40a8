// Reports a syntax error, and finds where reading can go on.
#pragma once

#include "frontend/lustre/ast.h"
#include "frontend/lustre/parse/tokens.h"
#include "frontend/syntax/parsing.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::lustre {

class Recovery {
public:
  Recovery(Tokens& tokens, Reporter& reporter, Ast& ast)
      : tokens_(tokens), reporter_(reporter), ast_(ast) {}

  /// Moves past the part that began at `start`, or with `whole` past all of its declaration.
  /// Returns whether the declaration is over. Throws syntax::GaveUp if the rest of the file is
  /// lost.
  bool recover(size_t start, const syntax::SyntaxError& error, bool whole = false);
  /// Moves on without a word. An error there is taken to follow from the last one.
  void skipTo(size_t end);
  /// Notes the names that a type or constant declaration, from `start` to here, may have declared.
  void loseDeclared(size_t start);
  /// The same for the values of enums, which any part may declare.
  void loseNames(size_t start); ///< Of a datatype and its constructors.
  void loseEnumValues(size_t start);

private:
  size_t endOfPart(size_t start, size_t error);
  size_t endOfDeclaration(size_t from);
  void lose(size_t token);

  Tokens& tokens_;
  Reporter& reporter_;
  Ast& ast_;
  llvm::StringSet<> refused_;
  std::optional<size_t> quietAt_;
  unsigned errors_ = 0;
};

} // namespace lusv::lustre
