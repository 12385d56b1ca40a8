// The HTML report: one file that holds its data, its style and its script.
#pragma once

#include "tools/formats/provenance.h"

#include <lusv/check.h>

namespace lusv::formats {

/// `document` is the JSON of `--json`. The report's results, which are in the same order, add the
/// certificates, the sources and all other streams where it has them. `isCut` is set if a limit
/// left some streams without values.
std::string htmlReport(const std::string& title, const std::string& document, const Report& report,
                       const Provenance& run, bool* isCut = nullptr);

/// The same for a run that wrote no document. The files of `run` are the report's sources.
std::string htmlReport(const std::string& title, const Report& report,
                       const std::vector<Diagnostic>& diagnostics, Provenance run);

} // namespace lusv::formats
