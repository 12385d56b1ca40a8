// What a call can ask for. Each task writes its part of the document.
#pragma once

#include "tools/cli/files.h"
#include "tools/formats/kind2/documents.h"
#include "tools/lusv-kind2/flags.h"

namespace lusv::kind2 {

using formats::kind2::Document;

struct Session {
  Call call;
  cli::Files& files;
  Document& document;
  Index index = {}; ///< Empty unless the call needs it.

  void say(const char* severity, const std::string& message) const {
    document.log(formats::placeless(severity, message));
  }
};

/// With cores or cut sets, if they are asked for.
Report checkProperties(Session& session);
Report checkContracts(Session& session);
Report interpret(Session& session);

/// lusv's own text, for a call that asks for no other format.
std::unique_ptr<Document> textDocument(cli::Console& console);

} // namespace lusv::kind2
