// The circuit that several examples share.
#pragma once

#include <lusv/lusv.h>

/// A latch that counts 0, 1, 2, ...
inline lusv::Net counter(lusv::Context& context) {
  const lusv::Type integer = lusv::Context::intType();
  lusv::Net count = context.latch("count", integer);
  context.setInitial(count, context.number("0", integer));
  context.setNext(count, context.make(lusv::Op::Add, {count, context.number("1", integer)}));
  return count;
}
