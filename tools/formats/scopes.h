// A trace's streams, grouped by the calls that they are in.
#pragma once

#include <lusv/trace.h>

namespace lusv::formats {

struct Scope {
  std::string name;             ///< The main node's, or a call's, such as `filter~0`.
  std::string node;             ///< The node that it runs.
  std::vector<Trace::Row> rows; ///< Named without the path of calls.
  std::vector<Scope> calls;
};

/// The trace's own rows first, and then every other stream.
Scope scopesOf(const std::string& node, const Trace& trace);

} // namespace lusv::formats
