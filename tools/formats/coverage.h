// Coverage as text and as JSON.
#pragma once

#include <llvm/Support/JSON.h>
#include <lusv/coverage.h>

namespace lusv::formats {

/// A line for each obligation that is not covered, and then the totals.
std::string coverageText(const Coverage& coverage);
/// The fields of the JSON document. `tests` are the paths of the files.
void writeCoverage(llvm::json::OStream& json, const Coverage& coverage,
                   const std::string& criterion, const std::vector<std::string>& tests);

} // namespace lusv::formats
