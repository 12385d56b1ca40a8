// Concrete arrays. Each has one form, so two are equal exactly if their parts are.
#pragma once

#include "ir/scalar.h"

#include <map>

namespace lusv::ir {

/// A default, and the entries that differ from it. With `int` as the index, the default holds below
/// the first entry and each entry up to the next, so that a long run is one entry.
struct Entries {
  Scalar otherwise;
  std::map<Scalar, Scalar> at;
};

Scalar makeArray(Type type, Entries entries);
Entries entriesOf(const Scalar& array);

/// As allValues.
std::optional<std::vector<Scalar>> allArrays(Type type, size_t most);

const Scalar& readArray(const Scalar& array, const Scalar& index);
Scalar writeArray(const Scalar& array, const Scalar& index, const Scalar& element);
/// The elements of `yes` where those of `condition` are true, and else those of `no`.
Scalar mergeArrays(const Scalar& condition, const Scalar& yes, const Scalar& no);

/// With `int` as the index: the last index, upwards or downwards, of the run that this one is in.
/// Nothing if the run has no end there.
std::optional<mpz_class> endOfRun(const Scalar& array, const Scalar& index, bool isUpwards);

} // namespace lusv::ir
