#include "tools/lusv-jkind/names.h"

#include <llvm/ADT/StringRef.h>

namespace lusv::jkind {
namespace {

std::string parentOf(const std::string& path) {
  const size_t dot = path.rfind('.');
  return dot == std::string::npos ? "" : path.substr(0, dot);
}

} // namespace

Names::Names(const Index& index, std::vector<Instance> instances) {
  std::map<std::tuple<std::string, std::string, unsigned, unsigned>, Index::Call> calls;
  for (const Index::Call& call : index.calls) {
    const Place at = index.placeOf(call.at);
    calls[{index.symbols[call.callee].name, at.file, at.line, at.column}] = call;
  }
  const auto callOf = [&](const Instance& each) {
    const auto found =
        calls.lower_bound({each.callee, each.place.file, each.place.line, each.place.column});
    return found == calls.end() ? Index::Call() : found->second;
  };
  // JKind numbers a node's calls breadth first, with a head start for those in assertions.
  std::ranges::stable_sort(instances, {}, [&](const Instance& each) {
    const Index::Call call = callOf(each);
    return std::tuple(std::ranges::count(each.path, '.'), call.depth + (call.isInAssertion ? 0 : 1),
                      !call.isInAssertion, each.place.line, each.place.column);
  });
  std::map<std::string, unsigned> counts;
  for (const Instance& each : instances) {
    const Prefix& parent = prefixes_[parentOf(each.path)];
    const bool isActivated = callOf(each).isActivated;
    const std::string stem = parent.text + each.callee +
                             (isActivated        ? "~condact"
                              : parent.isClocked ? "~clocked"
                                                 : "");
    prefixes_[each.path] = {stem + "~" + std::to_string(counts[stem]++) + ".",
                            isActivated || parent.isClocked};
  }
}

std::string Names::ofStream(const Stream& stream) const {
  const auto found = prefixes_.find(stream.instance);
  if (stream.instance.empty() || found == prefixes_.end())
    return stream.name;
  return found->second.text + llvm::StringRef(stream.name).substr(stream.instance.size() + 1).str();
}

std::string Names::ofProperty(const std::string& name) const {
  for (std::string path = parentOf(name); !path.empty(); path = parentOf(path))
    if (const auto found = prefixes_.find(path); found != prefixes_.end())
      return found->second.text + name.substr(path.size() + 1) +
             (found->second.isClocked ? "~clocked_property" : "");
  return name;
}

} // namespace lusv::jkind
