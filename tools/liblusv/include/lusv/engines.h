// The engines. Each is asked whether some run makes a target true, and checks its answer first.
#pragma once

#include <lusv/trace.h>

namespace lusv {

enum class Answer { Unknown, Reachable, Unreachable };

namespace detail {
struct Session;
} // namespace detail

class Engine {
public:
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// A Boolean net to make true. The name defaults to the net's own.
  Status addTarget(const Net& target, const std::string& name = "");
  /// A net to record in traces.
  Status addWatch(const Net& net, const std::string& name = "");
  /// For each later solve(). Only the portfolio can enforce it; the others do their best.
  void setTimeLimit(double seconds);
  /// Set the flag, from any thread, to stop solve() in the same way. Null takes it away.
  void setInterrupt(const std::atomic<bool>* flag);

  /// Among the traces of the length found, prefer the best value at the last step.
  Status minimize(const Net& net);
  Status maximize(const Net& net);
  /// Among them, prefer the one whose inputs change least often.
  void smooth();

  /// Reachable if some target is, unreachable if all are, and else unknown.
  Result<Answer> solve();

  // These speak of the last solve().
  Result<Answer> answer(const Net& target) const;
  Result<Trace> trace(const Net& target) const;
  /// Of the first target that was reached.
  Result<Trace> trace() const;
  Result<Optimum> optimum(const Net& target) const;
  /// An SMT-LIB 2 script in which every check answers `unsat`.
  Result<std::string> certificate(const Net& target) const;
  /// Such as evidence that failed its check and was dropped.
  const std::vector<std::string>& warnings() const;

protected:
  /// With no name, the portfolio.
  Engine(const Context& context, const std::string& name);
  std::unique_ptr<detail::Session> session_;
};

/// Bounded model checking, one depth at a time. It keeps its solver between calls, as long as only
/// the depth changes.
class Bmc : public Engine {
public:
  explicit Bmc(const Context& context) : Engine(context, "bmc") {}

  /// Look at runs that end at exactly this step, counting from 0.
  void setDepth(unsigned depth);
  /// Look at every depth up to the one set, and find a shortest run.
  void setUpToDepth(bool enabled);
  /// The same, and try k-induction, so that the answer may also be unreachable.
  void setInduction(bool enabled);
};

class BackwardReachability : public Engine {
public:
  explicit BackwardReachability(const Context& context) : Engine(context, "backward") {}
};

class Pdr : public Engine {
public:
  explicit Pdr(const Context& context) : Engine(context, "pdr") {}
};

/// All engines, in `lusv-worker` processes.
class Portfolio : public Engine {
public:
  /// With 0 jobs, one for each core.
  explicit Portfolio(const Context& context, unsigned jobs = 0);
};

} // namespace lusv
