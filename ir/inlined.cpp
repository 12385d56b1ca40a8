#include "ir/inlined.h"

namespace lusv::ir {

void Inlined::restrict() {
  for (const Value condition : exactWhile)
    system.assumptions.push_back({condition});
  isRestricted = !exactWhile.empty();
}

std::vector<Id> identity(const CallRef& call, Id id) {
  std::vector<Id> ids{id};
  for (const Call* each = call.get(); each; each = each->caller.get())
    ids.push_back(each->id);
  return ids;
}

} // namespace lusv::ir
