#include "frontend/irtext/lines.h"

#include "ir/printer.h"
#include "ir/scalar_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::irtext {

std::string unquote(antlr4::tree::TerminalNode* node) {
  const std::string token = node->getText();
  llvm::StringRef text = llvm::StringRef(token).ltrim("%@");
  if (!text.consume_front("\""))
    return text.str();
  text = text.drop_back();
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool escape = text[i] == '\\';
    result += escape ? static_cast<char>(llvm::hexFromNibbles(text[i + 1], text[i + 2])) : text[i];
    i += escape ? 2 : 0;
  }
  return result;
}

void LineReader::fail(const Token* token, const llvm::Twine& message) {
  diagnostics_.error(syntax::locate(source_, *token), message);
  throw BadLine();
}

ir::Type LineReader::type(P::TypeContext* context) {
  const std::string word = context->Word()->getText();
  const auto sizes = context->Number();
  for (const ir::Type plain : {ir::Type::boolean(), ir::Type::integer(), ir::Type::real()})
    if (context->children.size() == 1 && word == toString(plain))
      return plain;
  std::optional<ir::Type> sized;
  if (word == "bv" && sizes.size() == 1)
    sized = ir::Type::bitVec(count<uint16_t>(sizes[0]->getSymbol()));
  if (word == "float" && sizes.size() == 2)
    sized = {ir::Type::Float, count<uint8_t>(sizes[0]->getSymbol()),
             count<uint16_t>(sizes[1]->getSymbol())};
  if (word == "array" && context->type(0))
    sized = ir::Type::array(type(context->type(0)), type(context->type(1)));
  if (word == "sort" && context->String() && !context->variant(0))
    sized = ir::Type::sort(unquote(context->String()));
  if (word == "data" && context->String())
    sized = ir::Type::data(datatype(context));
  if (!sized || !sized->isSupported())
    fail(context->getStart(), "'" + context->getText() + "' is not a type of the IR");
  return *sized;
}

ir::Datatype LineReader::datatype(P::TypeContext* context) {
  ir::Datatype described{unquote(context->String())};
  for (P::VariantContext* variant : context->variant()) {
    auto& fields = described.constructors.emplace_back(unquote(variant->String())).fields;
    for (P::FieldContext* field : variant->field()) {
      if (field->sign && field->sign->getText() != "unsigned")
        fail(field->sign, "only 'unsigned' can stand before a field's type");
      fields.push_back(
          {unquote(field->String()),
           field->type()->getText() == "self" ? std::nullopt : std::optional(type(field->type())),
           field->sign != nullptr});
    }
  }
  return described;
}

ir::Value LineReader::operand(P::OperandContext* context, std::optional<ir::Type> implied) {
  if (auto* name = context->ValueName()) {
    const auto found = values_.find(key(name));
    if (found == values_.end())
      fail(name->getSymbol(), "'" + name->getText() + "' is not defined above its use");
    if (!found->second)
      throw BadLine();
    return found->second;
  }
  if (auto* string = context->String())
    return graph_.makeConstant(
        take(ir::parseScalar(unquote(string), type(context->type())), string->getSymbol()));
  const std::string text = context->literal->getText();
  if (context->type())
    implied = type(context->type());
  if (!implied)
    implied = text == "true" || text == "false"               ? ir::Type::boolean()
              : text.find_first_of("./") != std::string::npos ? ir::Type::real()
                                                              : ir::Type::integer();
  return graph_.makeConstant(
      take(ir::parseScalar(text, *implied, text.starts_with('-')), context->literal));
}

llvm::SmallVector<ir::Value, 1> LineReader::operands(P::OperandsContext* context) {
  llvm::SmallVector<ir::Value, 1> values;
  if (context)
    for (P::OperandContext* each : context->operand())
      values.push_back(operand(each));
  return values;
}

std::string LineReader::key(antlr4::tree::TerminalNode* name) {
  return llvm::isDigit(name->getText()[1]) ? name->getText() : " " + unquote(name);
}

ir::Location LineReader::place(P::AttributeContext* context) {
  const auto numbers = context->Number();
  if (context->String().size() != 1 || numbers.size() != 3)
    fail(context->key, "a place is written at \"file\":line:column:length");
  const std::string name = unquote(context->String(0));
  ir::SourceRef& file = files_[name];
  if (!file)
    file = ir::makeSource(name, "");
  return {file, count<uint32_t>(numbers[0]->getSymbol()), count<uint32_t>(numbers[1]->getSymbol()),
          count<uint32_t>(numbers[2]->getSymbol())};
}

bool LineReader::typeAttribute(P::AttributeContext* context, ir::SourceType& described) {
  const std::string name = context->key->getText();
  const auto strings = context->String();
  if (name == "type" && strings.size() == 1)
    described.name = unquote(strings[0]);
  else if (name == "unsigned" && context->children.size() == 1)
    described.isUnsigned = true;
  else if (name == "set" && context->children.size() == 1)
    described.isSet = true;
  else if (name == "enum" && !strings.empty())
    llvm::append_range(described.enumerators, llvm::map_range(strings, unquote));
  else if ((name == "low" || name == "high") && strings.empty() && context->Number(0))
    (name == "low" ? described.low : described.high) =
        take(ir::parseScalar(context->Number(0)->getText(), ir::Type::integer()), context->key)
            .asInt();
  else
    return false;
  return true;
}

ir::Role LineReader::role(const Token* word) {
  for (const ir::Role each : {ir::Role::Input, ir::Role::Output, ir::Role::Local, ir::Role::Hidden})
    if (word->getText() == toString(each))
      return each;
  fail(word, "a role is input, output, local or hidden");
}

void LineReader::function(P::FunctionContext* context) {
  ir::Function declared{unquote(context->Symbol()), {}, type(context->result)};
  if (graph_.findFunction(declared.name))
    fail(context->Symbol()->getSymbol(), "function '" + declared.name + "' is declared twice");
  for (P::TypeContext* parameter : context->parameters)
    declared.parameters.push_back(type(parameter));
  declared.isUndefined = context->attributes() != nullptr;
  if (declared.isUndefined && context->attributes()->getText() != "{undefined}")
    fail(context->attributes()->getStart(), "a function's only attribute is 'undefined'");
  graph_.addFunction(std::move(declared));
}

uint32_t LineReader::declaredFunction(antlr4::tree::TerminalNode* symbol) {
  const std::optional<uint32_t> number = graph_.findFunction(unquote(symbol));
  if (!number)
    fail(symbol->getSymbol(), "function '" + unquote(symbol) + "' is not declared");
  return *number;
}

ir::Op LineReader::checkedOp(P::DefinitionContext* context) {
  const Token* word = context->Word()->getSymbol();
  const std::optional<ir::Op> op = ir::findOp(word->getText());
  if (!op || op == ir::Op::Const || op == ir::Op::Hole) {
    std::vector<std::string> names;
    for (const ir::OpInfo& row : ir::allOps().drop_front())
      names.push_back(row.name.str());
    fail(word,
         "unknown operation '" + word->getText() + "'" + ir::didYouMean(word->getText(), names));
  }
  const auto expect = [&](bool wanted, bool present, const char* what) {
    if (wanted != present)
      fail(word, "'" + word->getText() + (wanted ? "' needs " : "' does not take ") + what);
  };
  const ir::OpInfo& row = ir::info(*op);
  expect(isVariable(*op) || row.statesType, context->type(), "a type");
  expect(op == ir::Op::Apply, context->Symbol(), "a function");
  expect(row.statesIndex && op != ir::Op::Apply, context->index, "a number in brackets");
  expect(op == ir::Op::Latch, context->following, "a next value");
  if (op != ir::Op::Latch)
    expect(false, context->initial, "an initial value");
  if (op < ir::Op::Apply)
    expect(op == ir::Op::Wire, context->operands(), "an operand");
  else
    expect(false, context->attributes(), "attributes");
  return *op;
}

ir::Value LineReader::operation(ir::Op op, P::DefinitionContext* context) {
  ir::Parameter parameter;
  if (context->type())
    parameter.type = type(context->type());
  if (context->index)
    parameter.index = count<uint32_t>(context->index);
  if (auto* symbol = context->Symbol())
    parameter.index = declaredFunction(symbol);
  const auto values = operands(context->operands());
  take(graph_.typeOf(op, values, parameter), context->Word()->getSymbol());
  return graph_.make(op, values, parameter);
}

ir::Value LineReader::typed(P::OperandContext* context, ir::Type wanted, const char* what) {
  const ir::Value value = operand(context, wanted);
  if (graph_.type(value) != wanted)
    fail(context->getStart(), llvm::Twine(what) + " must be " + toString(wanted) + ", not " +
                                  toString(graph_.type(value)));
  return value;
}

} // namespace lusv::irtext
