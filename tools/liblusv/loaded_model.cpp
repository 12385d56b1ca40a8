// Each question is with the code that answers it.
#include <lusv/loaded_model.h>

#include "tools/liblusv/defaults.h"
#include "tools/liblusv/loaded.h"

namespace lusv {

LoadedModel::LoadedModel(const LoadRequest& request) {
  const backend::Limits limits{.deadline = detail::deadlineIn(request.timeoutSeconds),
                               .interrupt = request.interrupt};
  const ir::Cancellation cancellation = detail::cancelsAt(limits);
  ir::Diagnostics diagnostics;
  try {
    loaded_ = std::make_shared<detail::Loaded>(
        request.text ? ir::makeSource(request.path, *request.text)
                     : detail::readFile(request.path, diagnostics, cancellation),
        request.model, diagnostics, cancellation);
  } catch (const detail::Refusal& refusal) {
    failure_ = refusal.failure;
  } catch (const ir::Cancelled&) {
    diagnostics.error({}, "stopped while reading the model: " + toString(limitReached(limits)));
    failure_ = Failure::Other;
  }
  diagnostics_ = detail::publish(diagnostics);
}

std::vector<std::string> LoadedModel::nodes() const {
  return loaded_ ? loaded_->nodes() : std::vector<std::string>();
}

std::vector<std::string> LoadedModel::mainNodes() const {
  return loaded_ ? loaded_->mainNodes() : std::vector<std::string>();
}

} // namespace lusv
