// Kind 2 checks one node after another, and lusv all at once. So a long run may start the analysis
// of a node more than once, and its last one has the cores.
#include "tools/cli/outbox.h"
#include "tools/lusv-kind2/elements.h"
#include "tools/lusv-kind2/tasks.h"

#include <llvm/ADT/STLExtras.h>

namespace lusv::kind2 {
namespace {

/// A called node's own properties can be left out. What the caller owes always counts.
bool isSelected(const Call& call, const PropertyResult& result) {
  if (result.origin == Origin::SomeMode)
    return call.checksModes;
  if (!call.checksBodies || (call.task == Call::CutSets && result.isToBeReached))
    return false;
  if (result.origin == Origin::NonVacuity)
    return call.checksNonVacuity;
  if (result.isToBeReached && !call.checksReach)
    return false;
  return !result.isInCallee || result.origin != Origin::Annotation || call.checksCallees;
}

/// A property that fails as it stands has the empty one.
Cuts cutsOf(const PropertyResult& result) {
  return result.trace ? Cuts{{{}}, true} : result.cuts.value_or(Cuts());
}

class Analyses {
public:
  explicit Analyses(Session& session)
      : session_(session), call_(session.call), document_(session.document),
        elements_(call_, session.index) {}

  Report run() {
    CheckRequest request = call_.request;
    size_t left = 0;
    const std::set<std::string> below = elements_.uses.from(request.model.node, false);
    request.wantsK = call_.format != Call::Text;
    request.selects = [&](const PropertyResult& result) {
      session_.files.addSourcesRead();
      if (request.modular && !request.model.node.empty() && !session_.index.hasErrors &&
          !below.contains(declaredName(result.node)))
        return false;
      const bool isKept = isSelected(call_, result);
      left += isKept ? 0 : 1;
      if (isKept)
        tops_.insert(result.node);
      return isKept;
    };
    request.mayDrop = [&](const Core::Item& item) { return elements_.mayDrop(item); };
    request.onNode = std::bind_front(&Analyses::addNode, this);
    if (call_.format != Call::Json) {
      request.onResult = [&](const PropertyResult& result) {
        outbox_.add(result, nodes_.size() > 1);
        sendDue();
      };
      request.onShorterTrace = [&](const PropertyResult& result) { outbox_.replace(result); };
      if (call_.task == Call::CutSets)
        request.onCut = [&](const PropertyResult& result) {
          outbox_.add(result, nodes_.size() > 1);
          sendDue();
        };
      request.onTick = [&] { sendDue(); };
    }
    Report report = check(request);
    if (request.staticOnly)
      report.properties.clear();
    conclude(report);
    if (left != 0 && !request.staticOnly && call_.task == Call::Check)
      session_.say("note", "left out " + formats::count(left, "check") + ", as the flags ask");
    return report;
  }

private:
  struct Node {
    formats::kind2::Analysis analysis;
    std::vector<Instance> instances;
    std::map<std::string, size_t> written; ///< By property, with the number of its cut sets.
    unsigned starts = 0;
  };

  void addNode(const std::string& name, const std::vector<Instance>& instances) {
    if (!tops_.contains(name))
      return;
    positions_[name] = nodes_.size();
    auto& analysis = nodes_.emplace_back(Node{{name}, instances}).analysis;
    std::set<std::string> seen;
    for (const Instance& each : instances)
      if (seen.insert(each.callee).second)
        (each.isAbstract ? analysis.abstract : analysis.concrete).push_back(each.callee);
  }

  void stop() {
    if (std::exchange(open_, nullptr))
      document_.stopAnalysis();
  }

  void start(Node& node) {
    if (open_ == &node)
      return;
    stop();
    open_ = &node;
    ++node.starts;
    document_.startAnalysis(node.analysis);
  }

  void write(Node& node, const PropertyResult& result) {
    start(node);
    const auto [entry, isNew] = node.written.try_emplace(result.name);
    if (call_.task != Call::CutSets || (isNew && call_.format == Call::Text))
      document_.property(result);
    if (call_.task == Call::CutSets) {
      const Cuts cuts = cutsOf(result);
      for (size_t& next = entry->second; next < cuts.sets.size(); ++next)
        document_.elements(
            {"mcs", &result, elements_.named(result.node, cuts.sets[next], node.instances, false)});
      return;
    }
    if (const auto gaps = result.trace && call_.format != Call::Text
                              ? formats::gapsIn(result.name, *result.trace)
                              : std::nullopt)
      session_.say("warning", *gaps);
  }

  /// Callers take the last node that is started for the root, so the others go before it.
  void sendDue() {
    std::vector<PropertyResult> due = outbox_.takeDue();
    std::ranges::stable_sort(due, {}, [&](const auto& each) { return positions_.at(each.node); });
    for (const PropertyResult& result : due) {
      const size_t position = positions_.at(result.node);
      for (; announced_ <= position; ++announced_)
        start(nodes_[announced_]);
      write(nodes_[position], result);
    }
  }

  void conclude(const Report& report) {
    std::vector<std::vector<const PropertyResult*>> results(nodes_.size());
    for (const PropertyResult& result : report.properties)
      results[positions_.at(result.node)].push_back(&result);
    for (const auto [node, own] : llvm::zip(nodes_, results)) {
      if (call_.task == Call::CutSets)
        concludeCutSets(node, own);
      if (own.empty() || call_.task == Call::CutSets)
        continue;
      // The Java API reads a node's last analysis alone.
      const bool repeats = call_.format == Call::JsonObjects && (open_ != &node || node.starts > 1);
      if (repeats)
        stop();
      for (const PropertyResult* result : own)
        if (repeats || !node.written.contains(result->name))
          write(node, *result);
      if (call_.request.core)
        postAnalysis(node, own);
    }
    stop();
  }

  void postAnalysis(Node& node, llvm::ArrayRef<const PropertyResult*> results) {
    start(node);
    stop();
    document_.startPostAnalysis("ivc");
    for (const PropertyResult* result : results)
      if (result->verdict == Verdict::Valid && result->origin != Origin::Modal)
        cores(node, *result);
    document_.stopPostAnalysis();
  }

  void concludeCutSets(Node& node, llvm::ArrayRef<const PropertyResult*> results) {
    for (const PropertyResult* result : results) {
      write(node, *result);
      const Cuts cuts = cutsOf(*result);
      if (cuts.sets.empty())
        document_.noElements("mcs", *result, cuts.isComplete);
      if (call_.wantsAll)
        document_.enumerated(cuts.isComplete);
    }
  }

  void cores(const Node& node, const PropertyResult& result) {
    constexpr size_t mostCores = 2000;
    const Cuts cuts = result.cuts.value_or(Cuts());
    if (call_.wantsMustSet) {
      std::vector<Core::Item> must;
      for (const std::vector<Core::Item>& set : cuts.sets)
        if (set.size() == 1)
          must.push_back(set[0]);
      document_.elements(
          {"must", &result, elements_.named(result.node, must, node.instances), !cuts.isComplete});
    }
    const auto all = call_.wantsAll && cuts.isComplete ? cuts.cores(mostCores) : std::nullopt;
    std::vector<Core> found = all           ? *all
                              : result.core ? std::vector{*result.core}
                                            : std::vector<Core>();
    std::ranges::stable_sort(found, {}, [](const Core& each) { return each.items.size(); });
    for (const Core& core : found)
      document_.elements({"ivc", &result, elements_.named(result.node, core.items, node.instances),
                          !core.isMinimal});
    if (found.empty())
      document_.noElements("ivc", result, false);
    if (call_.wantsAll)
      document_.enumerated(all.has_value());
  }

  Session& session_;
  const Call& call_;
  Document& document_;
  Elements elements_;
  std::set<std::string> tops_;
  cli::Outbox outbox_;
  std::vector<Node> nodes_;
  std::map<std::string, size_t> positions_;
  size_t announced_ = 0;
  Node* open_ = nullptr;
};

} // namespace

Report checkProperties(Session& session) { return Analyses(session).run(); }

} // namespace lusv::kind2
