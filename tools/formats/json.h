// The JSON document that docs/usage.md describes.
#pragma once

#include "tools/formats/provenance.h"

#include <lusv/check.h>

namespace lusv::formats {

/// Writes some fields of the object that is open.
using JsonFields = llvm::function_ref<void(llvm::json::OStream&)>;

/// The whole document: the format, the run, `fields`, and the diagnostics.
void writeDocument(llvm::raw_ostream& to, unsigned indent,
                   const std::vector<Diagnostic>& diagnostics, const Provenance& run,
                   JsonFields fields);

/// Writes `file`, `line` and `column`, so far as the place has them.
void writePlace(llvm::json::OStream& json, const Place& place);

/// Writes one as a list: its line and column, and those of its end.
llvm::json::Value toJson(const Range& range);

/// A field whose value stays on one line, however the document is indented.
void onOneLine(llvm::json::OStream& json, const std::string& name, const llvm::json::Value& value);

/// Which share of the properties a run has checked.
struct Shard {
  unsigned index = 0, count = 0; ///< Shards count from 1.
};
/// The fingerprint is empty if the model could not be read.
void writeShard(llvm::json::OStream& json, Shard shard, const std::string& fingerprint);

/// Where a result's trace or certificate was written; empty if it was not.
using EvidencePath = llvm::function_ref<std::string(const PropertyResult&)>;
void writeResults(llvm::json::OStream& json, const std::vector<PropertyResult>& results,
                  EvidencePath pathOf);
/// What --strict holds against the run as a whole, if anything.
void writeObjections(llvm::json::OStream& json, const std::vector<std::string>& objections);
/// Only the names of the properties.
void writeList(llvm::json::OStream& json, const std::vector<PropertyResult>& properties);

/// All but the evidence and the explanations. The error names the field at fault.
llvm::Expected<PropertyResult> readResult(const llvm::json::Value& value);

} // namespace lusv::formats
