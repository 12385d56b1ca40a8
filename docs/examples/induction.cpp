// The same loop with induction, which can also show that a target is never reached.
#include "counter.h"

#include <iostream>

int main() {
  lusv::Context context;
  const lusv::Net count = counter(context);
  const lusv::Net five = context.make(lusv::Op::Eq, {count, context.number("5", count.type())});
  const lusv::Net negative = context.make(lusv::Op::Lt, {count, context.number("0", count.type())});
  for (const lusv::Net& target : {five, negative}) {
    lusv::Bmc bmc(context);
    bmc.addTarget(target);
    bmc.setInduction(true);
    for (unsigned depth = 0; depth < 10; ++depth) {
      bmc.setDepth(depth);
      if (const lusv::Answer answer = *bmc.solve(); answer != lusv::Answer::Unknown) {
        std::cout << (answer == lusv::Answer::Reachable ? "reachable" : "unreachable")
                  << " at depth " << depth << "\n";
        break;
      }
    }
  }
}
