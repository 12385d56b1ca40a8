#include "backend/portfolio/request.h"

#include "passes/pass_manager.h"

namespace lusv::backend {

std::vector<std::string> defaultPassNames() {
  std::vector<std::string> names;
  for (const passes::Pass& pass : passes::defaultPipeline())
    names.push_back(pass.name.str());
  return names;
}

} // namespace lusv::backend
