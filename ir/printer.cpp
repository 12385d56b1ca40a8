#include "ir/printer.h"

#include "ir/cone.h"
#include "ir/scalar_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {
namespace {

std::string inQuotes(llvm::StringRef text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || (llvm::isASCII(c) && !llvm::isPrint(c)))
      result += "\\" + llvm::utohexstr(c, false, 2);
    else
      result += c;
  }
  return result + '"';
}

std::string identifier(llvm::StringRef name) {
  const auto plain = [](char c) {
    return llvm::isAlnum(c) || llvm::StringRef("_.~!#[]").contains(c);
  };
  const bool bare =
      !name.empty() && (llvm::isAlpha(name[0]) || name[0] == '_') && llvm::all_of(name, plain);
  return bare ? name.str() : inQuotes(name);
}

std::string place(const Location& at) {
  return "at " + inQuotes(at.file->name) + ":" + std::to_string(at.line) + ":" +
         std::to_string(at.column) + ":" + std::to_string(at.length);
}

std::string literal(const Scalar& value) {
  const Type type = value.type();
  return type.isBitVec() || type.isFloat() ? toString(value) + ":" + toString(type)
                                           : toString(value);
}

void describe(const SourceType& type, std::vector<std::string>& attributes) {
  if (!type.name.empty())
    attributes.push_back("type " + inQuotes(type.name));
  if (type.isUnsigned)
    attributes.emplace_back("unsigned");
  if (!type.enumerators.empty())
    attributes.push_back("enum " + llvm::join(llvm::map_range(type.enumerators, inQuotes), " "));
  if (type.low)
    attributes.push_back("low " + type.low->get_str());
  if (type.high)
    attributes.push_back("high " + type.high->get_str());
}

class Printer {
public:
  Printer(const System& system, llvm::raw_ostream& out)
      : system_(system), out_(out), numbers_(system.size()) {}

  void run() {
    std::vector<Value> roots = verdictRoots(system_);
    for (const llvm::ArrayRef<Value> named : {system_.inputs(), system_.latches(), system_.wires()})
      llvm::append_range(roots, named);
    const std::vector<Value> values = fullCone(system_, roots);
    uint32_t count = 0;
    for (const Value value : values)
      if (system_.op(value) >= Op::Apply)
        numbers_[value.id] = ++count;

    out_ << "system @" << identifier(system_.name) << " {\n";
    for (const Function& function : system_.functions()) {
      out_ << "  function @" << identifier(function.name) << "(";
      llvm::interleaveComma(function.parameters, out_, [&](Type type) { out_ << toString(type); });
      out_ << ") -> " << toString(function.result) << "\n";
    }
    for (const Value value : values)
      if (!system_.constant(value))
        define(value);
    for (const Assumption& assumption : system_.assumptions) {
      out_ << "  assume " << use(assumption.condition);
      endLine({}, assumption.location);
    }
    for (const Target& target : system_.targets) {
      out_ << (target.kind == Target::Kind::Reach ? "  reach " : "  target ")
           << inQuotes(target.name);
      list(target.cases);
      endLine({}, target.location);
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

  void endLine(std::vector<std::string> attributes, const Location& location) {
    if (location)
      attributes.push_back(place(location));
    if (!attributes.empty())
      out_ << " {" << llvm::join(attributes, ", ") << "}";
    out_ << "\n";
  }

  void define(Value value) {
    const Op op = system_.op(value);
    out_ << "  " << use(value) << " = " << info(op).name;
    if (isVariable(op) || info(op).statesType)
      out_ << " " << toString(system_.type(value));
    if (op == Op::Apply)
      out_ << " @" << identifier(system_.functions()[system_.index(value)].name);
    else if (info(op).statesIndex)
      out_ << " [" << system_.index(value) << "]";
    list(system_.operands(value));
    if (op == Op::Latch && system_.init(value))
      out_ << " init " << use(system_.init(value));
    if (op == Op::Latch && system_.next(value))
      out_ << " next " << use(system_.next(value));
    if (op >= Op::Apply)
      return endLine({}, {});

    const Stream& stream = system_.stream(value);
    std::vector<std::string> attributes;
    if (stream.role != defaultRole(op))
      attributes.push_back("role " + toString(stream.role).str());
    if (stream.call)
      attributes.push_back("instance " + inQuotes(pathOf(stream.call)));
    if (stream.type)
      describe(*stream.type, attributes);
    endLine(std::move(attributes), stream.location);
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
