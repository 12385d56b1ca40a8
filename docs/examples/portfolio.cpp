// The portfolio on every property of a Lustre file.
#include <lusv/lusv.h>

#include <iostream>

int main(int argc, char** argv) {
  const lusv::Result<lusv::Context> context = lusv::Context::load(argc > 1 ? argv[1] : "lift.lus");
  if (!context) {
    std::cerr << context.error();
    return 1;
  }
  lusv::Portfolio portfolio(*context);
  for (const lusv::Goal& goal : context->goals())
    portfolio.addTarget(goal.target, goal.name + " fails");
  portfolio.setTimeLimit(60);
  portfolio.solve();
  for (const lusv::Goal& goal : context->goals()) {
    if (const lusv::Result<lusv::Trace> trace = portfolio.trace(goal.target))
      std::cout << goal.name << " fails after " << trace->length() << " steps\n";
    else
      std::cout << goal.name
                << (portfolio.certificate(goal.target) ? " is proved\n" : " is open\n");
  }
}
