// Checks a model file with the portfolio. This is what the `lusv` program does.
#pragma once

#include <lusv/explanation.h>
#include <lusv/trace.h>

#include <atomic>
#include <functional>
#include <map>

namespace lusv {

enum class Verdict {
  Valid,
  Falsifiable,
  Reachable,
  Unreachable,
  Unknown,
  Realizable,
  Unrealizable
};
const char* toString(Verdict verdict);

/// What in the source gives rise to a property.
enum class Origin {
  Annotation,
  Generated,
  Assumption,
  Guarantee,
  Ensure,
  SomeMode,
  NonVacuity,
  Modal,
  Contract ///< The question whether a whole contract is realizable.
};

/// Guarantees of a contract that no component can meet together.
struct Conflict {
  struct Guarantee {
    std::string name;
    Place place;
  };
  std::vector<Guarantee> guarantees;
  bool isMinimal = false; ///< Without any one of them, the rest can be met.
};

/// Items marked `weakly`, without which a property fails. It holds without any fewer of them.
struct CutSet {
  std::vector<std::string> names;
  std::vector<Place> places;
  Trace trace;
};

struct CutSets {
  std::vector<CutSet> sets; ///< The smallest first.
  bool isComplete = false;
};

/// A call that runs under a checked node.
struct Instance {
  std::string path; ///< As in Stream::instance.
  std::string callee;
  Place place;
  bool isAbstract = false; ///< Its contract stands for it.
};

struct PropertyResult {
  std::string node, name;
  Verdict verdict = Verdict::Unknown;
  std::string engine;
  double seconds = 0;    ///< From the start of the run.
  std::string reason;    ///< Why it is unknown.
  uint32_t holdsFor = 0; ///< If unknown: no run of this many steps violates or reaches it.
  std::optional<Trace> trace;
  bool isShortest = false;
  Optimum optimum = Optimum::NotAsked;
  std::string certificate;
  std::vector<std::string> contracts; ///< The nodes on whose contracts a proof rests.
  Place place;
  Origin origin = Origin::Annotation;
  bool isInCallee = false, isToBeReached = false;
  std::vector<NextStep> tree; ///< For a modal property, from the trace's last step.

  // These are there on request, and only in the report, since they follow the verdict.
  std::vector<Reason> reasons;
  std::optional<Invariant> invariant;
  std::optional<Core> core;
  /// If unknown: a step at which the property holds, and then one at which it fails. It starts in
  /// any state, so it is not a real run.
  std::optional<Trace> counterexampleToInduction;

  /// The guarantees that a proof rests on, and that this modular run left unknown.
  std::vector<std::string> unproved = {};

  // For an unrealizable contract. Its trace ends at a step where no outputs meet `stuckOn`.
  std::vector<Conflict> conflicts = {};
  std::optional<bool> hasAllConflicts = {}; ///< Set if all were asked for.
  std::vector<std::string> stuckOn = {};

  // For a proof, and only in the report.
  bool isVacuous = false;                   ///< A warning of vacuity concerns it.
  std::vector<std::string> objections = {}; ///< Why it fails under `strict`.
  bool isInDoubt = false;                   ///< Under `strict`, such a question was left open.
  std::optional<CutSets> cutSets = {};
  std::optional<Cuts> cuts = {};

  unsigned k = 0; ///< With `wantsK`, the greatest depth of induction in the proof.
  std::vector<Instance> instances = {}; ///< Those in the trace of an unrealizable contract.
};

/// The fields follow the command line's options, which docs/usage.md describes.
struct CheckRequest {
  std::string path;
  ModelOptions model;
  std::vector<std::string> properties, reach, watches, engines, without;
  bool compositional = false, modular = false;
  std::string minimize, maximize;
  bool smooth = false;
  bool wantsCertificates = false;

  std::optional<unsigned> depth;
  std::optional<double> timeoutSeconds;
  std::optional<uint64_t> memoryMegabytes;
  unsigned jobs = 0; ///< 0 for one on each core.
  /// Set it, from any thread or a signal handler, to stop with what is known.
  const std::atomic<bool>* interrupt = nullptr;

  bool runsPasses = true;
  bool printAfterAll = false, printStatistics = false, timePasses = false;
  /// Stop after the static checks, with the nodes and properties listed as unknown.
  bool staticOnly = false;

  bool explain = false, vacuity = false;
  bool core = false, minimalCore = false;
  bool wantsSources = false;
  std::optional<std::string> text; ///< Read this, as if it were the file at `path`.
  /// If set, only the properties that it accepts are checked and reported.
  std::function<bool(const PropertyResult&)> selects;

  // Each may be left empty. All are called on the caller's thread.
  std::function<void(const Diagnostic&)> onDiagnostic;
  std::function<void(const PropertyResult&)> onResult;
  std::function<void(size_t open, uint32_t safeSteps, double seconds)> onProgress;
  std::function<void(const std::string&)> onDebugText;
  /// After onResult, when a shorter trace is found. The report has the last.
  std::function<void(const PropertyResult&)> onShorterTrace;

  std::string cache; ///< A folder, or empty for none.
  bool strict = false, cutSets = false;

  /// If set, cores and cuts keep each item that it does not accept.
  std::function<bool(const Core::Item&)> mayDrop;
  /// How many cuts to find for each proved property, and of how many items at most.
  size_t mostCuts = 0, largestCut = SIZE_MAX;
  bool dropsStreams = false;    ///< Each stream, of each instance, is an item of its own.
  bool reachesModes = false;    ///< Each mode of each instance is something to reach.
  bool explainsUnknown = false; ///< Only that part of `explain`.
  bool wantsK = false;
  /// For each node that will be checked, before any result. The user's own nodes come last, and a
  /// call comes before those within it.
  std::function<void(const std::string& node, const std::vector<Instance>&)> onNode;
  std::function<void(const PropertyResult&)> onCore; ///< After onResult.
  std::function<void(const PropertyResult&)> onCut;  ///< After onResult, for each of `cuts`.
  std::function<void()> onTick; ///< Several times a second, while anything is being solved.
};

struct Report {
  Failure failure = Failure::None;
  bool isIncomplete = false;      ///< A limit was reached before the model was read.
  std::vector<std::string> nodes; ///< All that have a body, callees first.
  std::vector<PropertyResult> properties;
  /// With `wantsSources`: each file's text by its name, and each checked node's streams.
  std::map<std::string, std::string> sources;
  std::map<std::string, std::vector<Stream>> streams;
  /// Whether the run's time or memory is used up by now, for whoever writes this report out.
  std::function<bool()> isPastLimits = {};
  std::string implementation = {};          ///< From realize(), on request: a whole Lustre file.
  std::vector<std::string> objections = {}; ///< Under `strict`, those that are about no proof.
};

Report check(const CheckRequest& request);

/// A line for each pass, with its name and what it does.
std::string describePasses();

} // namespace lusv
