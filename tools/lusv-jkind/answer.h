// A result in JKind's terms, and the two forms in which it is written.
#pragma once

#include "tools/lusv-jkind/names.h"

#include <llvm/Support/raw_ostream.h>

#include <set>

namespace lusv::jkind {

struct Counterexample {
  struct Signal {
    std::string name, type, role;
    std::vector<std::string> values; ///< For each of `steps`; empty where there is none.
  };
  struct Function {
    std::string name;
    std::vector<std::pair<std::string, std::string>> columns; ///< Names and types, the output last.
    std::vector<std::vector<std::string>> rows;
  };

  Counterexample(const Trace& trace, const Names& names, const Index& index);

  size_t length;
  std::vector<uint64_t> steps;
  std::vector<Signal> signals;
  std::vector<Function> functions;
};

struct Answer {
  enum Kind : uint8_t { Valid, Falsifiable, Unknown, Inconsistent };
  using Core = std::set<std::string>;

  std::string name;
  Kind kind = Unknown;
  std::string source;
  double seconds = 0;
  size_t k = 0; ///< If unknown, the steps for which it holds.
  std::optional<Counterexample> counterexample = {};
  Core core = {}; ///< With `allCores`, what they all share.
  std::vector<Core> allCores = {};
  bool mayLackCores = false;
  std::vector<std::string> conflicts = {};
};

class Writer {
public:
  virtual ~Writer() = default;
  virtual void write(const Answer& answer) = 0;
  virtual void progress(const std::set<std::string>& /*open*/, uint32_t /*steps*/) {}
  virtual void finish() {}
};

std::unique_ptr<Writer> xmlWriter(llvm::raw_ostream& out);
/// JRealizability words its verdict in its own way.
std::unique_ptr<Writer> textWriter(llvm::raw_ostream& out, bool isRealizability);

void printHeader(llvm::raw_ostream& out, const std::vector<std::string>& properties);
void printSummary(llvm::raw_ostream& out,
                  const std::map<Answer::Kind, std::vector<std::string>>& properties);

} // namespace lusv::jkind
