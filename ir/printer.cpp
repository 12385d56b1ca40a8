#include "ir/printer.h"

#include "ir/cone.h"
#include "ir/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {
namespace {

using namespace text;

class Printer {
public:
  Printer(const System& system, llvm::raw_ostream& out)
      : system_(system), out_(out), numbers_(system.size()) {}

  void run() {
    std::vector<Value> roots = verdictRoots(system_);
    for (const llvm::ArrayRef<Value> named : {system_.inputs(), system_.latches(), system_.wires()})
      llvm::append_range(roots, named);
    llvm::append_range(roots, definitions(system_));
    const std::vector<Value> values = fullCone(system_, roots);
    uint32_t count = 0;
    for (const Value value : values)
      if (system_.op(value) >= Op::Apply)
        numbers_[value.id] = ++count;

    out_ << "system @" << identifier(system_.name) << " {\n";
    printFunctions(system_, out_);
    for (const Value value : values)
      if (!system_.constant(value))
        define(value);
    for (const auto [number, function] : llvm::enumerate(system_.functions()))
      if (const Value body = system_.definition(number))
        out_ << "  define @" << identifier(function.name) << " " << use(body) << "\n";
    for (const Assumption& assumption : system_.assumptions) {
      out_ << "  assume " << use(assumption.condition);
      endLine(out_, {}, assumption.location);
    }
    for (const Target& target : system_.targets) {
      out_ << (target.kind == Target::Kind::Reach ? "  reach " : "  target ")
           << inQuotes(target.name);
      list(target.cases);
      endLine(out_, {}, target.location);
    }
    out_ << "}\n";
  }

private:
  std::string use(Value value) const {
    if (const Scalar* constant = system_.constant(value))
      return literal(*constant);
    return "%" + (numbers_[value.id] != 0 ? std::to_string(numbers_[value.id])
                                          : identifier(system_.stream(value).name));
  }

  void list(llvm::ArrayRef<Value> values) {
    llvm::ListSeparator comma(",");
    for (const Value value : values)
      out_ << comma << " " << use(value);
  }

  void define(Value value) {
    const Op op = system_.op(value);
    out_ << "  " << use(value) << " = " << operation(system_, value);
    list(system_.operands(value));
    if (op == Op::Latch && system_.init(value))
      out_ << " init " << use(system_.init(value));
    if (op == Op::Latch && system_.next(value))
      out_ << " next " << use(system_.next(value));
    if (op >= Op::Apply)
      return endLine(out_, {}, {});

    const Stream& stream = system_.stream(value);
    std::vector<std::string> attributes;
    if (stream.role != defaultRole(op))
      attributes.push_back("role " + toString(stream.role).str());
    if (stream.call)
      attributes.push_back("instance " + inQuotes(pathOf(stream.call)));
    if (const Value clock = system_.presence(value))
      attributes.push_back("when " + inQuotes(system_.stream(clock).name));
    if (stream.type)
      describe(*stream.type, attributes);
    endLine(out_, std::move(attributes), stream.location);
  }

  const System& system_;
  llvm::raw_ostream& out_;
  std::vector<uint32_t> numbers_; ///< By value id; 0 for a value that has a name.
};

} // namespace

void printHeader(llvm::raw_ostream& out) { out << "lusir " << textFormatVersion << "\n"; }

void print(const System& system, llvm::raw_ostream& out) { Printer(system, out).run(); }

Role defaultRole(Op op) { return op == Op::Input ? Role::Input : Role::Local; }

llvm::StringRef toString(Role role) {
  switch (role) {
  case Role::Input: return "input";
  case Role::Output: return "output";
  case Role::Local: return "local";
  case Role::Hidden: break;
  }
  return "hidden";
}

} // namespace lusv::ir
