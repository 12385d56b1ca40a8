// Stepwise BMC: deepens the search until the counter equals 5.
#include "counter.h"

#include <iostream>

int main() {
  lusv::Context context;
  const lusv::Net count = counter(context);
  lusv::Bmc bmc(context);
  bmc.addTarget(context.make(lusv::Op::Eq, {count, context.number("5", count.type())}), "five");
  bmc.addWatch(count);
  for (unsigned depth = 0; depth < 10; ++depth) {
    bmc.setDepth(depth);
    if (*bmc.solve() == lusv::Answer::Reachable) {
      std::cout << "reached at depth " << depth << "\n" << bmc.trace()->table();
      return 0;
    }
  }
  return 1;
}
