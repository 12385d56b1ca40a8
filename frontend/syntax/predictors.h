// ANTLR takes a lock and searches a hash table for each character and each decision. These keep
// what it has found in plain tables of their own, which makes a large file about a third faster to
// parse.
#pragma once

#include <antlr4-runtime.h>

namespace lusv::syntax {

/// For a lexer with one mode, that skips blanks.
void speedUp(antlr4::Lexer& lexer);
/// Also chooses SLL prediction. The grammar must have no predicates and no left recursion.
/// Only a decision at a token of type `contextual` looks at the rules that enclose it.
void speedUp(antlr4::Parser& parser, size_t contextual = antlr4::Token::INVALID_TYPE);

} // namespace lusv::syntax
