#include "ir/text.h"

#include "ir/scalar_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::ir::text {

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
  return inQuotes(at.file->name) + ":" + std::to_string(at.line) + ":" + std::to_string(at.column) +
         ":" + std::to_string(at.length);
}

std::string literal(const Scalar& value) {
  const Type type = value.type();
  if (!type.isBasic())
    return inQuotes(toString(value)) + ":" + toString(type);
  return type.isBitVec() || type.isFloat() ? toString(value) + ":" + toString(type)
                                           : toString(value);
}

void describe(const SourceType& type, std::vector<std::string>& attributes) {
  if (!type.name.empty())
    attributes.push_back("type " + inQuotes(type.name));
  if (type.isUnsigned)
    attributes.emplace_back("unsigned");
  if (type.isSet)
    attributes.emplace_back("set");
  if (!type.enumerators.empty())
    attributes.push_back("enum " + llvm::join(llvm::map_range(type.enumerators, inQuotes), " "));
  if (type.low)
    attributes.push_back("low " + type.low->get_str());
  if (type.high)
    attributes.push_back("high " + type.high->get_str());
}

std::string operation(const Graph& graph, Value value) {
  const Op op = graph.op(value);
  std::string text = info(op).name.str();
  if (isVariable(op) || info(op).statesType)
    text += " " + toString(graph.type(value));
  if (op == Op::Apply)
    text += " @" + identifier(graph.functions()[graph.index(value)].name);
  else if (info(op).statesIndex)
    text += " [" + std::to_string(graph.index(value)) + "]";
  return text;
}

void printFunctions(const Graph& graph, llvm::raw_ostream& out) {
  for (const Function& function : graph.functions()) {
    out << "  function @" << identifier(function.name) << "(";
    llvm::interleaveComma(function.parameters, out, [&](Type type) { out << toString(type); });
    out << ") -> " << toString(function.result) << (function.isUndefined ? " {undefined}\n" : "\n");
  }
}

void endLine(llvm::raw_ostream& out, std::vector<std::string> attributes,
             const Location& location) {
  if (location)
    attributes.push_back("at " + place(location));
  if (!attributes.empty())
    out << " {" << llvm::join(attributes, ", ") << "}";
  out << "\n";
}

} // namespace lusv::ir::text
