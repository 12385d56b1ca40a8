// ANTLR takes a lock and searches a hash table for each character and each decision. These keep
// what it has found in plain tables of their own, which makes a large file about a third faster to
// parse.
#pragma once

#include <antlr4-runtime.h>

namespace lusv::syntax {

/// For a lexer with one mode, that skips blanks.
void speedUp(antlr4::Lexer& lexer);
/// Also chooses SLL prediction. The grammar must have no predicates and no left recursion.
void speedUp(antlr4::Parser& parser);

} // namespace lusv::syntax
