// Backward reachability on a flag that stays false.
#include <lusv/lusv.h>

#include <iostream>

int main() {
  lusv::Context context;
  const lusv::Net flag = context.latch("flag", lusv::Context::boolType());
  context.setInitial(flag, context.boolean(false));
  context.setNext(flag, flag);
  lusv::BackwardReachability backward(context);
  backward.addTarget(flag);
  backward.setTimeLimit(60);
  std::cout << (*backward.solve() == lusv::Answer::Unreachable ? "the flag stays false\n"
                                                               : "no proof\n");
}
