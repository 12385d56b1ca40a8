// Among the shortest ways to fill a tank, the cheapest.
#include <lusv/lusv.h>

#include <iostream>

int main() {
  const lusv::Context context = *lusv::Context::parse(R"(
    node tank(pump: subrange [0, 4] of int) returns (level, cost: int; full: bool);
    let
      level = pump + (0 -> pre level);
      cost = (if pump = 4 then 9 else pump) + (0 -> pre cost);
      full = level >= 10;
    tel)");
  lusv::Bmc bmc(context);
  bmc.addTarget(context.find("full"));
  bmc.minimize(context.find("cost"));
  bmc.setDepth(10);
  bmc.setUpToDepth(true);
  bmc.solve();
  std::cout << bmc.trace()->csv();
}
