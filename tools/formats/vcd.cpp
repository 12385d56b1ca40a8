#include "tools/formats/vcd.h"

#include "tools/formats/scopes.h"

#include <cmath>
#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace lusv::formats {
namespace {

/// A name ends at white space, and `$` starts a keyword.
std::string word(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isPrint(c) || c == ' ' || c == '$'; }, '_');
  return name.empty() ? "_" : name;
}

/// Neither absent nor left out of a very long trace.
bool isKnown(const std::string& value) { return value != "?" && value != "."; }

struct Signal {
  enum Kind : uint8_t { Bit, Bits, Real, Text };

  Signal(const Trace::Row& row, size_t number) : row(&row), code("s" + std::to_string(number)) {
    llvm::StringRef type = row.stream.type;
    if (type == "real" || type.starts_with("float")) {
      kind = Real;
    } else if (llvm::is_contained({"enum", "array", "set", "datatype"}, type)) {
      kind = Text;
    } else if (type.contains("int")) {
      kind = Bits;
      if (!type.ltrim("uint").getAsInteger(10, width))
        return;
      width = 64;
      for (const std::string& value : row.values)
        if (isKnown(value))
          width = std::max(width, llvm::APSInt(value).getBitWidth() + 1);
    }
  }

  void declare(llvm::raw_ostream& out) const {
    const bool isSigned = row->stream.type.starts_with("int");
    out << "$var " << std::array{"wire", isSigned ? "integer" : "wire", "real", "string"}[kind]
        << " " << (kind == Real ? 64 : width) << " " << code << " " << word(row->name) << " $end\n";
  }

  void change(llvm::raw_ostream& out, const std::string& value) const {
    const auto [top, bottom] = llvm::StringRef(value).split('/');
    const auto number = [](llvm::StringRef text) {
      return std::strtold(text.str().c_str(), nullptr);
    };
    if (kind == Bit)
      out << (value == "true" ? '1' : value == "false" ? '0' : 'x');
    else if (kind == Text)
      out << 's' << word(value) << ' ';
    else if (kind == Bits)
      out << 'b'
          << (!isKnown(value) ? "x"
                              : llvm::toString(llvm::APSInt(value).extOrTrunc(width), 2, false))
          << ' ';
    else
      out << llvm::format(
          "r%.17Lg ", !isKnown(value) ? NAN : number(top) / (bottom.empty() ? 1 : number(bottom)));
    out << code << '\n';
  }

  const Trace::Row* row;
  std::string code;
  Kind kind = Bit;
  unsigned width = 1;
};

void declare(llvm::raw_ostream& out, const Scope& scope, std::vector<Signal>& signals) {
  out << "$scope module " << word(scope.name) << " $end\n";
  for (const Trace::Row& row : scope.rows)
    signals.emplace_back(row, signals.size()).declare(out);
  for (const Scope& call : scope.calls)
    declare(out, call, signals);
  out << "$upscope $end\n";
}

} // namespace

std::string vcd(const std::string& node, const Trace& trace) {
  std::string text;
  llvm::raw_string_ostream out(text);
  const Scope top = scopesOf(node, trace);
  std::vector<Signal> signals;
  declare(out << "$version lusv $end\n$timescale 1 s $end\n", top, signals);
  out << "$enddefinitions $end\n";
  for (const auto [i, step] : llvm::enumerate(trace.steps())) {
    out << '#' << step << '\n';
    for (const Signal& signal : signals)
      if (i == 0 || signal.row->values[i] != signal.row->values[i - 1])
        signal.change(out, signal.row->values[i]);
  }
  out << '#' << trace.length() << '\n';
  return text;
}

} // namespace lusv::formats
