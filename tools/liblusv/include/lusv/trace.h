// A run that has been replayed. Values are exact, in the text that Context::number reads.
#pragma once

#include <lusv/context.h>

#include <cstdint>
#include <functional>

namespace lusv {

namespace detail {
struct Run;
} // namespace detail

class Trace {
public:
  struct Row {
    std::string name;
    std::vector<std::string> values; ///< One for each of steps(); `.` where the stream is absent.
    /// For an input: where in `values` it matters. Whatever the others are, the target is reached,
    /// so long as the assumptions hold.
    std::vector<size_t> causes;
    Stream stream;         ///< With no name, if the row is not a stream.
    std::string type = {}; ///< As in Stream::type, for any row.
  };

  /// What an unknown function gives for the arguments that the run reads.
  struct Table {
    std::string name;
    std::vector<std::string> types;             ///< Of the arguments, and then of the result.
    std::vector<std::vector<std::string>> rows; ///< In the same order.
  };

  /// In steps.
  size_t length() const;
  /// The steps that have values: all of them, unless the trace is thousands of steps long. The
  /// inputs are held through those that are left out.
  std::vector<uint64_t> steps() const;
  /// The inputs, the outputs, the target and the watches.
  const std::vector<Row>& rows() const;
  /// A row for every stream, those of called nodes too.
  std::vector<Row> allRows() const;
  /// The same rows one by one, in little memory, for as long as `visit` returns true.
  void forEachRow(const std::function<bool(const Row&)>& visit) const;
  std::vector<Table> functions() const;
  /// Of a row, or of any stream.
  Result<std::vector<std::string>> values(const std::string& name) const;
  /// Of any net that was made before the trace was found.
  Result<std::vector<std::string>> values(const Net& net) const;

  /// A row for each stream and a column for each step, continued below where it passes the width.
  /// A cause may be marked with a `*`, and a long stretch of alike steps folded.
  std::string table(size_t width = 100, bool marksCauses = false, bool folds = false) const;
  /// A row for each step, with every choice that the run makes, so that the simulator replays it.
  std::string csv() const;

private:
  friend struct detail::Access;
  explicit Trace(std::shared_ptr<const detail::Run> run) : run_(std::move(run)) {}
  std::shared_ptr<const detail::Run> run_;
};

/// How good the trace is, when a best one was asked for.
enum class Optimum {
  NotAsked,
  Unfinished,  ///< A limit ended the search; this is the best trace found.
  Reached,     ///< No trace of this length is better.
  Unbounded,   ///< There is always a better one.
  Unattained,  ///< Traces approach a bound that none meets.
  Unconfirmed, ///< The solver could not tell whether there is a better one.
};

} // namespace lusv
