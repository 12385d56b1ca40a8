// Finds what a program asks about realizability.
#pragma once

#include "frontend/lustre/ast.h"
#include "frontend/lustre/program.h"

namespace lusv::lustre {

/// All but its index. `node` is the declaration; for an alias, `meant` is what it stands for.
Program::Component componentOf(const Node& node, const Node& meant, bool isCalled, bool isMain);

} // namespace lusv::lustre
