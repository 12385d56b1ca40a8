#include "tools/lusv-jkind/answer.h"

#include <llvm/ADT/STLExtras.h>

#include <gmpxx.h>

namespace lusv::jkind {
namespace {

/// JKind has only fractions.
std::string valueOf(const std::string& type, const std::string& text) {
  const auto [whole, decimals] = llvm::StringRef(text).split('.');
  if (text == "." || text == "?")
    return "";
  if (type != "real" || decimals.empty())
    return text;
  mpq_class number((whole + decimals + "/1").str() + std::string(decimals.size(), '0'), 10);
  number.canonicalize();
  return number.get_str();
}

/// A table for an operator, such as a division by zero, is not one of JKind's.
std::optional<Counterexample::Function> functionOf(const Trace::Table& table, const Index& index) {
  const auto [name, output] = llvm::StringRef(table.name).split('.');
  const auto symbol = llvm::find_if(index.symbols, [&](const Symbol& each) {
    return each.kind == Symbol::Function && each.name == name;
  });
  if (symbol == index.symbols.end())
    return std::nullopt;
  std::vector<std::string> inputs, outputs;
  for (const Symbol& each : index.symbols)
    if (each.parent == symbol - index.symbols.begin())
      (each.kind == Symbol::Input ? inputs : outputs).push_back(each.name);
  const std::string result = output.empty() && !outputs.empty() ? outputs[0] : output.str();
  Counterexample::Function function{name.str() + "." + result, {}, table.rows};
  for (size_t i = 0; i + 1 < table.types.size(); ++i)
    function.columns.emplace_back(
        inputs.size() + 1 == table.types.size() ? inputs[i] : "in" + std::to_string(i),
        table.types[i]);
  function.columns.emplace_back(result, table.types.back());
  for (std::vector<std::string>& row : function.rows)
    for (const auto [type, value] : llvm::zip(table.types, row))
      value = valueOf(type, value);
  return function;
}

} // namespace

Counterexample::Counterexample(const Trace& trace, const Names& names, const Index& index)
    : length(trace.length()), steps(trace.steps()) {
  std::set<std::string> unknown;
  for (const Symbol& each : index.symbols)
    if (each.kind == Symbol::Function && !each.hasBody)
      unknown.insert(each.name);
  trace.forEachRow([&](const Trace::Row& row) {
    const Stream& stream = row.stream;
    if (!stream.calls.empty() && unknown.contains(stream.calls.back().callee))
      return true;
    Signal& signal = signals.emplace_back(names.ofStream(stream),
                                          stream.type == "enum" ? stream.typeName : stream.type,
                                          stream.instance.empty() ? stream.role : "inlined");
    for (const std::string& value : row.values)
      signal.values.push_back(valueOf(stream.type, value));
    return true;
  });
  std::ranges::sort(signals, {}, &Signal::name);
  for (const Trace::Table& table : trace.functions())
    if (std::optional<Function> function = functionOf(table, index))
      functions.push_back(std::move(*function));
}

} // namespace lusv::jkind
