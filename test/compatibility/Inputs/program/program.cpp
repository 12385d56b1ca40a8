// A program against the headers of release 0.1. Later releases must build and run it unchanged.
#include <lusv/lusv.h>

#include <iostream>

int main(int, char** argv) {
  lusv::Context context;
  const lusv::Type integer = lusv::Context::intType();
  const lusv::Net count = context.latch("count", integer);
  context.setInitial(count, context.number("0", integer));
  context.setNext(count, context.make(lusv::Op::Add, {count, context.number("1", integer)}));

  lusv::Pdr pdr(context);
  pdr.addTarget(context.make(lusv::Op::Lt, {count, context.number("0", integer)}));
  std::cout << "proved: " << (*pdr.solve() == lusv::Answer::Unreachable) << "\n";

  lusv::Bmc bmc(context);
  bmc.addTarget(context.make(lusv::Op::Eq, {count, context.number("2", integer)}));
  bmc.setDepth(2);
  bmc.solve();
  std::cout << "last: " << bmc.trace()->values(count)->back() << "\n";

  lusv::Simulator simulator(context);
  simulator.step();
  std::cout << "first: " << *simulator.value(count) << "\n";

  lusv::CheckRequest request;
  request.path = argv[1];
  for (const lusv::PropertyResult& result : lusv::check(request).properties)
    std::cout << result.name << ": " << lusv::toString(result.verdict) << "\n";

  lusv::ExportRequest graph;
  graph.path = argv[1];
  graph.format = "dot";
  std::cout << lusv::exportModel(graph).text.substr(0, 7) << "\n";
  std::cout << lusv::solveModal({"formula", "<r1>p1 & [r1]~p1"}).text;
}
