// What `=` sees of a value: neither what lies outside an array, nor a map's absent keys.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

Value equal(const Term& a, const Term& b, const Context& context);
/// Appends values that are the same exactly where two terms are `=`, but for NaN and the zeros.
void identify(const Term& term, std::vector<Value>& into, const Context& context);

} // namespace lusv::lustre::lowering
