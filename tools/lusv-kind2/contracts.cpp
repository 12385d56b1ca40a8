// `--enable CONTRACTCK`.
#include "tools/lusv-kind2/elements.h"
#include "tools/lusv-kind2/tasks.h"

#include <llvm/ADT/STLExtras.h>
#include <lusv/realize.h>

namespace lusv::kind2 {
namespace {

/// A type is realizable if a node can give its values.
bool askAboutType(Session& session, RealizeRequest& request) {
  const auto isTaken = [&](const std::string& name) {
    return llvm::any_of(session.index.files, [&](const Index::File& file) {
      return llvm::StringRef(file.text).contains(name);
    });
  };
  const std::string& type = session.call.mainType;
  if (session.index.hasErrors)
    return true;
  if (llvm::none_of(session.index.symbols, [&](const Symbol& each) {
        return each.kind == Symbol::Type && each.name == type;
      })) {
    session.say("error", "no type is named '" + type + "'");
    return false;
  }
  std::string& name = request.model.node = type + "_value";
  while (isTaken(name))
    name += "_";
  request.text = session.index.files[0].text + "\nnode imported " + name + "() returns (" + name +
                 ": " + type + ");\n";
  return true;
}

} // namespace

Report checkContracts(Session& session) {
  const Call& call = session.call;
  const CheckRequest& common = call.request;
  RealizeRequest request{.path = common.path,
                         .text = common.text,
                         .model = common.model,
                         .timeoutSeconds = common.timeoutSeconds,
                         .interrupt = common.interrupt,
                         .onDiagnostic = common.onDiagnostic};
  if (!call.mainType.empty() && !askAboutType(session, request))
    return {Failure::Request};
  const Elements elements(call, session.index);
  const auto write = [&](PropertyResult result) {
    const bool isType = !call.mainType.empty();
    result.node = isType ? call.mainType : result.node;
    formats::kind2::ElementSet conflict{"conflicting constraints", &result};
    for (const Conflict& each : result.conflicts) {
      conflict.isApproximate = !each.isMinimal;
      for (const Conflict::Guarantee& guarantee : each.guarantees)
        conflict.elements.push_back(elements.named(result.node, guarantee));
    }
    session.document.startAnalysis({.top = result.node, .context = isType ? "type" : "contract"});
    session.document.realizability(result, conflict);
    session.document.stopAnalysis();
    if (result.verdict == Verdict::Unknown && call.format != Call::Text)
      session.say("warning",
                  "it is unknown whether '" + result.node + "' is realizable: " + result.reason);
    if (const auto gaps = result.trace ? formats::gapsIn(result.node, *result.trace) : std::nullopt)
      session.say("warning", *gaps);
  };
  request.onContract = [&](const PropertyResult&) { session.files.addSourcesRead(); };
  if (call.format != Call::Json)
    request.onResult = write;
  Report report = realize(request);
  if (call.format == Call::Json)
    std::ranges::for_each(report.properties, write);
  return report;
}

} // namespace lusv::kind2
