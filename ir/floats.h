// Conversions between float scalars, LLVM's software floats and exact rationals.
#pragma once

#include "ir/scalar.h"

#include <llvm/ADT/APFloat.h>

namespace lusv::ir {

const llvm::fltSemantics& floatFormat(Type type);
llvm::APFloat toAPFloat(const Scalar& value);
Scalar fromAPFloat(Type type, const llvm::APFloat& value);

/// The nearest float, ties to even.
Scalar roundToFloat(Type type, const mpq_class& value);
/// The exact value of a finite float; zero for NaN and the infinities.
mpq_class toRational(const Scalar& value);

} // namespace lusv::ir
