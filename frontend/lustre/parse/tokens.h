// One file's tokens, asked about by position: what a parser's driver needs to see ahead and behind.
#pragma once

#include "frontend/syntax/streams.h"

#include <LustreLexer.h>
#include <llvm/ADT/STLExtras.h>

namespace lusv::lustre {

class Tokens {
public:
  Tokens(const ir::SourceFile& source, syntax::TokenWindow::Filter keeps);
  /// Of a part of a file alone.
  Tokens(ir::Span part, syntax::TokenWindow::Filter keeps);

  /// A token that is forgotten, or before the first, has no place, no text and no type.
  ir::Span at(size_t i);
  llvm::StringRef text(size_t i) { return at(i).text(); }
  size_t type(size_t i);
  bool isOneOf(size_t i, std::initializer_list<llvm::StringRef> words) {
    return llvm::is_contained(words, text(i));
  }
  /// Whether the grammar's rule `name` takes it.
  bool isName(size_t i);
  /// Whether the file ends here, or something starts that cannot be inside a node.
  bool startsDeclaration(size_t i);
  bool startsConstants(size_t i);
  /// The first `var`, `let` or start of a declaration from here on.
  size_t nextLandmark(size_t i);

private:
  const ir::SourceFile& source_;
  syntax::Utf8Stream characters_;
  LustreLexer lexer_;

public:
  syntax::TokenWindow window;
};

} // namespace lusv::lustre
