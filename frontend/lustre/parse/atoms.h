// The expressions in braces that modal formulas have for propositions.
#pragma once

#include "frontend/lustre/ast.h"

namespace lusv::lustre {

/// Gives the atom's node a Boolean local, with the expression as its equation.
void readAtom(const ModalAtom& atom, Reporter& reporter, Ast& ast);

} // namespace lusv::lustre
