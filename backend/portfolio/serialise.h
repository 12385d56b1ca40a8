// Messages as bytes, for the channel alone. Both ends are the same build, so the encoding has no
// version.
#pragma once

#include "backend/portfolio/message.h"

namespace lusv::backend {

/// A message is a WorkerRequest, a WorkerUpdate or a WorkerEvent.
template <class Message>
std::string serialise(const Message& message);
template <class Message>
Message deserialise(llvm::StringRef bytes);

} // namespace lusv::backend
