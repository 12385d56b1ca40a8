// Failed calls whose status nobody has looked at. The caller then believes that it asks another
// question than it does, so it must get no answer.
#pragma once

#include <lusv/result.h>

#include <vector>

namespace lusv::detail {

class UnseenFailures {
public:
  /// Gives the status back, for the public function `call` to return.
  Status watch(const char* call, Status status) {
    if (status)
      return status;
    status.isSeen_ = std::make_shared<std::atomic<bool>>(false);
    failures_.push_back(
        {call + ("() failed, and its status was ignored: " + status.error_), status.isSeen_});
    return status;
  }

  /// Fails with the first failure that is still unseen.
  Status check() {
    std::erase_if(failures_, [](const Watched& each) { return each.isSeen->load(); });
    return failures_.empty() ? Status() : Error{failures_.front().message};
  }

private:
  struct Watched {
    std::string message;
    std::shared_ptr<const std::atomic<bool>> isSeen;
  };
  std::vector<Watched> failures_;
};

} // namespace lusv::detail
