#include "ir/stack.h"

#include <llvm/Support/thread.h>

#include <exception>

namespace lusv::ir {

void onLargeStack(llvm::function_ref<void()> work) {
  // It holds the deepest nesting several times over. Pages are touched only as they are needed.
  constexpr unsigned stackBytes = 512U << 20;
  std::exception_ptr failure;
  llvm::thread(std::optional(stackBytes), [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  if (failure)
    std::rethrow_exception(failure);
}

} // namespace lusv::ir
