// Kind 2's `-json` and `-xml` documents.
#pragma once

#include <llvm/Support/raw_ostream.h>
#include <lusv/check.h>

namespace lusv::formats::kind2 {

void writeJson(llvm::raw_ostream& out, const CheckRequest& request, const Report& report,
               const std::vector<Diagnostic>& log);
void writeXml(llvm::raw_ostream& out, const CheckRequest& request, const Report& report,
              const std::vector<Diagnostic>& log);

} // namespace lusv::formats::kind2
