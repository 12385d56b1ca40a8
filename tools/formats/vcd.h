// A trace as a value change dump (IEEE 1364), for waveform viewers.
#pragma once

#include <lusv/trace.h>

namespace lusv::formats {

/// Every stream, in a scope for each call. One unit of time is one step.
std::string vcd(const std::string& node, const Trace& trace);

} // namespace lusv::formats
