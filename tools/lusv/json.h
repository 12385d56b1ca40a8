// A property's result in the JSON that docs/usage.md describes, and back.
#pragma once

#include "tools/cli/console.h"

namespace lusv::cli {

/// The fields after `node` and `name`. `file` is where the trace or the certificate was written.
void writeResult(llvm::json::OStream& json, const PropertyResult& result, const std::string& file);

/// All but the evidence and the explanations. The error names the field at fault.
llvm::Expected<PropertyResult> readResult(const llvm::json::Value& value);

} // namespace lusv::cli
