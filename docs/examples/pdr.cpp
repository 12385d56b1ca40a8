// PDR proves that the counter is never -1, and the certificate is saved as never.smt2.
#include "counter.h"

#include <fstream>
#include <iostream>

int main() {
  lusv::Context context;
  const lusv::Net count = counter(context);
  const lusv::Net target = context.make(lusv::Op::Eq, {count, context.number("-1", count.type())});
  lusv::Pdr pdr(context);
  pdr.addTarget(target);
  pdr.solve();
  const lusv::Result<std::string> certificate = pdr.certificate(target);
  if (!certificate) {
    std::cerr << certificate.error() << "\n";
    return 1;
  }
  std::ofstream("never.smt2") << *certificate;
  std::cout << "the counter is never -1\n";
}
