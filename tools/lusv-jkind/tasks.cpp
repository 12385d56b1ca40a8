#include "tools/lusv-jkind/tasks.h"

#include "tools/cli/outbox.h"
#include "tools/formats/text.h"

#include <llvm/ADT/STLExtras.h>
#include <lusv/realize.h>

namespace lusv::jkind {
namespace {

Index indexFor(const CheckRequest& request) {
  return indexOf(
      {request.path, request.text, request.model, request.timeoutSeconds, request.interrupt});
}

Answer toAnswer(const Call& call, const PropertyResult& result, const Names& names,
                const Index& index) {
  Answer answer{names.ofProperty(result.name), Answer::Valid, result.engine, result.seconds,
                result.k};
  const std::optional<Trace>& trace =
      result.verdict == Verdict::Unknown ? result.counterexampleToInduction : result.trace;
  if (trace && result.verdict != Verdict::Reachable) {
    answer.k = answer.counterexample.emplace(*trace, names, index).length;
    if (const auto gaps = formats::gapsIn(answer.name, *trace))
      call.request.onDiagnostic(formats::placeless("warning", *gaps));
  }
  if (result.verdict == Verdict::Unknown)
    std::tie(answer.kind, answer.k) = std::pair(Answer::Unknown, result.holdsFor);
  else if (llvm::is_contained({Verdict::Falsifiable, Verdict::Unreachable, Verdict::Unrealizable},
                              result.verdict))
    answer.kind = Answer::Falsifiable;
  return answer;
}

class Checker {
public:
  Checker(const Call& call, Writer& writer, llvm::raw_ostream& text)
      : call_(call), writer_(writer), text_(text), index_(indexFor(call.request)) {
    for (const Symbol& symbol : index_.symbols)
      if (const Place at = index_.placeOf(symbol.at); symbol.isCored)
        cored_.emplace(at.file, at.line, at.column);
  }

  Failure run() {
    CheckRequest request = call_.request;
    request.wantsK = request.dropsStreams = true;
    request.mostCuts = call_.wantsAllCores ? SIZE_MAX : 0;
    request.selects = [&](const PropertyResult& result) {
      asked_.push_back(result.name);
      return true;
    };
    request.onNode = [&](const std::string&, const std::vector<Instance>& instances) {
      names_ = Names(index_, instances);
    };
    request.mayDrop = std::bind_front(&Checker::mayDrop, this);
    request.onResult = [&](const PropertyResult& result) {
      if (result.verdict != Verdict::Unknown && (result.verdict != Verdict::Valid || !request.core))
        outbox_.add(result);
      sendDue();
    };
    request.onCore = [&](const PropertyResult& result) {
      if (!call_.wantsAllCores && result.verdict == Verdict::Valid)
        write(result);
    };
    request.onShorterTrace = [&](const PropertyResult& result) { outbox_.replace(result); };
    request.onTick = [&] { sendDue(); };
    request.onProgress = [&](size_t, uint32_t steps, double) { progress(steps); };
    const Report report = check(request);
    if (report.failure != Failure::None)
      return report.failure;
    begin();
    for (const PropertyResult& result : report.properties)
      if (!settled_.contains(result.name))
        write(result);
    printSummary(text_, summary_);
    return Failure::None;
  }

private:
  bool mayDrop(const Core::Item& item) {
    const Place& at = item.isEquation ? item.streams[0].declared : item.place;
    if (!item.isEquation || !cored_.contains({at.file, at.line, at.column}))
      return false;
    candidates_.insert(names_.ofStream(item.streams[0]));
    return true;
  }

  void begin() {
    if (std::exchange(hasBegun_, true))
      return;
    std::vector<std::string> names(asked_.size());
    std::ranges::transform(asked_, names.begin(), std::bind_front(&Names::ofProperty, &names_));
    printHeader(text_, names);
  }

  void sendDue() {
    begin();
    for (const PropertyResult& result : outbox_.takeDue())
      write(result);
  }

  void progress(uint32_t steps) {
    if (steps <= std::exchange(safeSteps_, std::max(steps, safeSteps_)) || !outbox_.isEmpty())
      return;
    std::set<std::string> open;
    for (const std::string& name : asked_)
      if (!settled_.contains(name))
        open.insert(names_.ofProperty(name));
    if (!open.empty())
      writer_.progress(open, steps);
  }

  Answer::Core streamsOf(const std::vector<Core::Item>& items) const {
    Answer::Core streams;
    for (const Core::Item& item : items)
      for (const Stream& stream : item.streams)
        streams.insert(names_.ofStream(stream));
    return streams;
  }

  /// Where a limit leaves no core, all the candidates are one.
  void addCores(const PropertyResult& result, Answer& answer) const {
    constexpr size_t mostCores = 2000;
    answer.core = result.core ? streamsOf(result.core->items) : candidates_;
    if (!call_.wantsAllCores)
      return;
    const Cuts cuts = result.cuts.value_or(Cuts());
    const auto all = cuts.isComplete ? cuts.cores(mostCores) : std::nullopt;
    answer.mayLackCores = !all;
    for (const Core& core : all.value_or(std::vector<Core>()))
      answer.allCores.push_back(streamsOf(core.items));
    if (!all)
      answer.allCores = {answer.core};
    answer.core.clear();
    for (const std::vector<Core::Item>& set : cuts.sets)
      if (set.size() == 1)
        answer.core.merge(streamsOf(set));
  }

  void write(const PropertyResult& result) {
    Answer answer = toAnswer(call_, result, names_, index_);
    if (result.verdict == Verdict::Valid && call_.request.core)
      addCores(result, answer);
    settled_.insert(result.name);
    summary_[answer.kind].push_back(answer.name);
    writer_.write(answer);
  }

  const Call& call_;
  Writer& writer_;
  llvm::raw_ostream& text_;
  Index index_;
  Names names_;
  std::set<std::tuple<std::string, unsigned, unsigned>> cored_;
  Answer::Core candidates_;
  cli::Outbox outbox_;
  std::vector<std::string> asked_;
  std::set<std::string> settled_;
  std::map<Answer::Kind, std::vector<std::string>> summary_;
  uint32_t safeSteps_ = 0;
  bool hasBegun_ = false;
};

} // namespace

Failure checkProperties(const Call& call, Writer& writer, llvm::raw_ostream& text) {
  return Checker(call, writer, text).run();
}

Failure checkRealizability(const Call& call, llvm::ArrayRef<Writer*> writers) {
  const CheckRequest& common = call.request;
  RealizeRequest request{.path = common.path,
                         .model = common.model,
                         .timeoutSeconds = common.timeoutSeconds,
                         .interrupt = common.interrupt,
                         .onDiagnostic = common.onDiagnostic};
  Report report = realize(request);
  if (report.failure != Failure::None)
    return report.failure;
  if (report.isIncomplete)
    report.properties = {{}};
  if (report.properties.size() != 1) {
    common.onDiagnostic(formats::placeless("error", "the main node needs --%REALIZABLE, and no "
                                                    "other may have a contract"));
    return Failure::Input;
  }
  const PropertyResult& result = report.properties[0];
  if (!result.reason.empty())
    common.onDiagnostic(formats::placeless("note", "the answer is unknown: " + result.reason));
  const Index index = result.trace ? indexFor(common) : Index();
  Answer answer = toAnswer(call, result, Names(index, result.instances), index);
  answer.name = "%REALIZABLE";
  answer.kind = result.isVacuous ? Answer::Inconsistent : answer.kind;
  for (const Conflict& conflict : result.conflicts)
    for (const Conflict::Guarantee& guarantee : conflict.guarantees)
      if (call.wantsConflicts)
        answer.conflicts.push_back(guarantee.name);
  for (Writer* writer : writers)
    writer->write(answer);
  return Failure::None;
}

} // namespace lusv::jkind
