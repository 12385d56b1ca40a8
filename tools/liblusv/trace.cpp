
#include "backend/analysis/causes.h"
#include "backend/portfolio/decider.h"
#include "ir/replay.h"
#include "ir/scalar_text.h"
#include "tools/formats/csv/csv.h"
#include "tools/liblusv/model.h"
#include "tools/liblusv/stimulus.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <lusv/simulator.h>

namespace lusv {
namespace {

using detail::Shown;

std::vector<Trace::Row> record(const ir::System& system, const std::vector<Shown>& columns,
                               ir::Trace& trace) {
  std::vector<ir::Value> values;
  values.reserve(columns.size());
  for (const Shown& column : columns)
    values.push_back(column.value);
  llvm::DenseMap<ir::Value, size_t> clocks;
  for (const Shown& column : columns)
    if (const ir::Value clock = system.presence(column.value);
        clock && clocks.try_emplace(clock, values.size()).second)
      values.push_back(clock);
  std::vector<std::vector<ir::Scalar>> recorded =
      ir::record(system, values, trace, backend::decideInWorker);
  for (const auto [value, scalars] : llvm::zip(values, recorded)) {
    // A stream that has no closed form over a very long stretch must not hide the others.
    if (scalars.size() < trace.inputs.size() && values.size() > 1)
      scalars = ir::record(system, value, trace, backend::decideInWorker)[0];
  }
  std::vector<Trace::Row> rows;
  for (const auto [column, scalars] : llvm::zip(columns, recorded)) {
    Trace::Row& row = rows.emplace_back(column.name);
    for (const ir::Scalar& scalar : scalars)
      row.values.push_back(ir::display(scalar, column.type.get()));
    if (const ir::Value clock = system.presence(column.value)) {
      const std::vector<ir::Scalar>& ticks = recorded[clocks.at(clock)];
      row.values.resize(std::min(scalars.size(), ticks.size()));
      for (const auto [text, tick] : llvm::zip(row.values, ticks))
        text = tick == ir::Scalar::boolean(true) ? text : ir::absentText;
    }
    row.values.resize(trace.inputs.size(), "?");
    row.type = detail::typeName(system.type(column.value), column.type.get());
    if (system.find(column.name) == column.value)
      row.stream = detail::publish(system, column.value);
  }
  return rows;
}

std::vector<std::string> recordOne(const detail::Run& run, const Shown& column) {
  ir::Trace trace = run.trace;
  return record(*run.system, {column}, trace)[0].values;
}

} // namespace

Trace detail::Access::trace(Run run, const std::vector<Shown>& more) {
  const ir::System& system = *run.system;
  std::vector<Shown> columns = interfaceOf(system);
  for (const Shown& column : more)
    addShown(system, columns, column);
  run.rows = record(system, columns, run.trace);
  const backend::Causes causes(system, run.goals, run.trace);
  for (const auto [column, row] : llvm::zip(columns, run.rows))
    for (size_t i = 0;
         isVariable(system.op(column.value)) &&
         system.stream(column.value).role != ir::Role::Hidden && i < row.values.size();
         ++i)
      if (causes.matters(column.value, i))
        row.causes.push_back(i);
  return Trace(std::make_shared<Run>(std::move(run)));
}

size_t Trace::length() const { return run_->trace.length(); }

std::vector<uint64_t> Trace::steps() const {
  std::vector<uint64_t> numbers{0};
  for (size_t row = 1; row < run_->trace.inputs.size(); ++row)
    numbers.push_back(numbers.back() + run_->trace.steps(row - 1));
  return numbers;
}

const std::vector<Trace::Row>& Trace::rows() const { return run_->rows; }

void Trace::forEachRow(const std::function<bool(const Row&)>& visit) const {
  constexpr size_t mostValuesAtOnce = 500'000;
  std::vector<Shown> columns;
  ir::Trace trace = run_->trace;
  const std::vector<ir::Value> streams = detail::visibleStreams(*run_->system);
  for (const ir::Value& stream : streams) {
    columns.push_back(detail::shown(*run_->system, stream));
    if ((&stream == &streams.back() || columns.size() * trace.inputs.size() >= mostValuesAtOnce) &&
        !llvm::all_of(record(*run_->system, std::exchange(columns, {}), trace), visit))
      return;
  }
}

std::vector<Trace::Row> Trace::allRows() const {
  std::vector<Row> all;
  forEachRow([&](const Row& row) {
    all.push_back(row);
    return true;
  });
  return all;
}

std::vector<Trace::Table> Trace::functions() const {
  std::vector<Table> tables;
  for (const auto [function, entries] :
       llvm::zip(run_->system->functions(), run_->trace.functions)) {
    Table& table = tables.emplace_back(function.name);
    for (const ir::Type type : function.parameters)
      table.types.push_back(toString(type));
    table.types.push_back(toString(function.result));
    for (const auto& [arguments, result] : entries) {
      if (arguments.size() != function.parameters.size())
        continue;
      std::vector<std::string>& row = table.rows.emplace_back();
      for (const ir::Scalar& each : arguments)
        row.push_back(ir::toString(each));
      row.push_back(ir::toString(result));
    }
  }
  return tables;
}

Result<std::vector<std::string>> Trace::values(const std::string& name) const {
  for (const Row& row : rows())
    if (row.name == name)
      return row.values;
  const std::vector<ir::Value> streams = detail::streamsNamed(*run_->system, name);
  if (streams.size() != 1)
    return Error{"'" + name + "' does not name one row or stream"};
  return recordOne(*run_, detail::shown(*run_->system, streams[0]));
}

Result<std::vector<std::string>> Trace::values(const Net& net) const {
  const Result<ir::Value> value = detail::Access::value(net, run_->circuit);
  if (!value)
    return Error{value.error()};
  const ir::System& system = *run_->system;
  if (value->id >= system.size())
    return Error{"this net was made after the trace was found"};
  if (const Status runnable = detail::checkRunnable(system, *value); !runnable)
    return Error{runnable.error()};
  return recordOne(*run_, {"", *value, detail::sourceType(system, *value, net.type())});
}

std::string Trace::csv() const {
  const ir::System& system = *run_->system;
  const ir::Trace& trace = run_->trace;
  std::vector<Row> columns = rows();
  llvm::StringSet<> names;
  for (Row& row : columns) {
    if (row.stream.name.empty())
      row.name = detail::labelHeading(system, row.name);
    names.insert(row.name);
  }
  for (const ir::Value input : system.inputs()) {
    const ir::Stream& stream = system.stream(input);
    if (names.contains(stream.name))
      continue;
    Row& column = columns.emplace_back(stream.name);
    for (const std::vector<ir::Scalar>& step : trace.inputs)
      column.values.push_back(ir::display(step[system.index(input)], stream.type.get()));
  }
  // These have a value in the first row only.
  for (const auto [latch, value] : llvm::zip(system.latches(), trace.initial))
    if (const ir::Stream& stream = system.stream(latch);
        !system.init(latch) && !names.contains(stream.name))
      columns.push_back({stream.name, {ir::display(value, stream.type.get())}});
  for (const auto [function, table] : llvm::zip(system.functions(), trace.functions))
    for (const auto& [arguments, result] : table)
      columns.push_back({detail::entryHeading(function, arguments), {ir::toString(result)}});

  for (const auto [row, count] : llvm::enumerate(trace.repeats))
    (row == 0 ? *columns.insert(columns.begin(), {"#repeat"}) : columns[0])
        .values.push_back(std::to_string(count));
  std::vector<std::string> cells{names.contains("step") || system.find("step") ? "#step" : "step"};
  for (const Row& column : columns)
    cells.push_back(column.name);
  std::string text = formats::csvRecord(cells);
  for (const auto [row, step] : llvm::enumerate(steps())) {
    cells = {std::to_string(step)};
    for (const Row& column : columns)
      cells.push_back(row < column.values.size() ? column.values[row] : "");
    text += formats::csvRecord(cells);
  }
  return text;
}

std::string csvText(const std::string& text) { return formats::csvCell(text); }

} // namespace lusv
