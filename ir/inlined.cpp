#include "ir/inlined.h"

namespace lusv::ir {

std::vector<Id> identity(const CallRef& call, Id id) {
  std::vector<Id> ids{id};
  for (const Call* each = call.get(); each; each = each->caller.get())
    ids.push_back(each->id);
  return ids;
}

} // namespace lusv::ir
