// Exact text for scalars: what traces show, and what literals and CSV cells are read with.
#pragma once

#include "ir/scalar.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace lusv::ir {

/// The most digits, and the largest decimal exponent, that a number in text may have.
constexpr unsigned maxLiteralDigits = 100000;

/// Text that parseScalar reads back to the same value: `true`, `-3`, `0.25`, `1/3`, `nan`, `-inf`.
std::string toString(const Scalar& value, bool isSigned = true);

/// Reads `12`, `-0x1F`, `1.5`, `.5`, `1e-3`, `0x1.8p3` or `1/3` exactly.
llvm::Expected<mpq_class> parseNumber(llvm::StringRef text);

/// Reads a value of the type. A float is rounded; a machine integer must fit.
llvm::Expected<Scalar> parseScalar(llvm::StringRef text, Type type, bool isSigned = true);

/// Whether a bit-vector of that width and signedness can hold the number.
bool fits(const mpz_class& value, unsigned width, bool isSigned);

} // namespace lusv::ir
