// What subranges, enums and refinement types ask of their values.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// Enums are in range by construction, so only a value that comes from outside needs `enumsToo`.
Value conforms(const Shape& shape, const Term& term, const Context& context, bool enumsToo = false);
/// That the variable has its type, unless that is plain to see. The item has no guard.
std::optional<ir::Item> typeItem(ir::Item::Kind kind, const Variable& variable, const Term& term,
                                 const Context& context);
/// Checks that of a local, a ghost or a constant.
void checkType(const Variable& variable, const Term& term, const Context& context);
/// Maps each unknown that should be an enum, and is out of range, to the enum's first value.
Term intoEnums(Term term, const Context& context);

} // namespace lusv::lustre::lowering
