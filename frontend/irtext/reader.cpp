#include "frontend/irtext/reader.h"

#include "frontend/syntax/parsing.h"
#include "ir/printer.h"
#include "ir/scalar_text.h"
#include "ir/verifier.h"

#include <IrTextLexer.h>
#include <IrTextParser.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace lusv::irtext {
namespace {

using P = IrTextParser;
using antlr4::Token;

/// Abandons the line being read, whose error has been reported.
struct BadLine {};

/// The text of a name or string, without its sigil, quotes and escapes.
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

class SystemReader {
public:
  SystemReader(ir::SourceRef source, ir::Diagnostics& diagnostics)
      : source_(std::move(source)), diagnostics_(diagnostics) {}

  ir::System read(P::SystemContext* context) {
    system_.name = unquote(context->Symbol());
    each(context->function(), &SystemReader::function);
    each(context->definition(), &SystemReader::definition);
    each(latches_, &SystemReader::edges);
    each(context->assumption(), &SystemReader::assumption);
    each(context->target(), &SystemReader::target);
    return std::move(system_);
  }

private:
  template <class Line>
  void each(const std::vector<Line*>& lines, void (SystemReader::*read)(Line*)) {
    for (Line* line : lines) {
      try {
        (this->*read)(line);
      } catch (const BadLine&) {
        continue;
      }
    }
  }

  [[noreturn]] void fail(const Token* token, const llvm::Twine& message) {
    diagnostics_.error(syntax::locate(source_, *token), message);
    throw BadLine();
  }

  template <class T>
  T take(llvm::Expected<T> result, const Token* token) {
    if (!result)
      fail(token, llvm::toString(result.takeError()));
    return std::move(*result);
  }

  template <class T>
  T count(const Token* token) {
    T number = 0;
    if (llvm::StringRef(token->getText()).getAsInteger(10, number))
      fail(token, "'" + token->getText() + "' is not a count that fits here");
    return number;
  }

  ir::Type type(P::TypeContext* context) {
    const std::string word = context->Word()->getText();
    const auto sizes = context->Number();
    for (const ir::Type plain : {ir::Type::boolean(), ir::Type::integer(), ir::Type::real()})
      if (sizes.empty() && word == toString(plain))
        return plain;
    std::optional<ir::Type> sized;
    if (word == "bv" && sizes.size() == 1)
      sized = ir::Type::bitVec(count<uint16_t>(sizes[0]->getSymbol()));
    if (word == "float" && sizes.size() == 2)
      sized = {ir::Type::Float, count<uint8_t>(sizes[0]->getSymbol()),
               count<uint16_t>(sizes[1]->getSymbol())};
    if (!sized || !sized->isSupported())
      fail(context->getStart(), "'" + context->getText() + "' is not a type of the IR");
    return *sized;
  }

  ir::Value operand(P::OperandContext* context, std::optional<ir::Type> implied = {}) {
    if (auto* name = context->ValueName()) {
      const auto found = values_.find(key(name));
      if (found == values_.end())
        fail(name->getSymbol(), "'" + name->getText() + "' is not defined above its use");
      if (!found->second)
        throw BadLine();
      return found->second;
    }
    const std::string text = context->literal->getText();
    if (context->type())
      implied = type(context->type());
    if (!implied)
      implied = text == "true" || text == "false"               ? ir::Type::boolean()
                : text.find_first_of("./") != std::string::npos ? ir::Type::real()
                                                                : ir::Type::integer();
    return system_.makeConstant(
        take(ir::parseScalar(text, *implied, text.starts_with('-')), context->literal));
  }

  llvm::SmallVector<ir::Value, 1> operands(P::OperandsContext* context) {
    llvm::SmallVector<ir::Value, 1> values;
    if (context)
      for (P::OperandContext* each : context->operand())
        values.push_back(operand(each));
    return values;
  }

  /// Keeps the number `%1` apart from a stream that is named `%"1"`.
  static std::string key(antlr4::tree::TerminalNode* name) {
    return llvm::isDigit(name->getText()[1]) ? name->getText() : " " + unquote(name);
  }

  ir::Location place(P::AttributeContext* context) {
    const auto numbers = context->Number();
    if (context->String().size() != 1 || numbers.size() != 3)
      fail(context->key, "a place is written at \"file\":line:column:length");
    const std::string name = unquote(context->String(0));
    ir::SourceRef& file = files_[name];
    if (!file)
      file = ir::makeSource(name, "");
    return {file, count<uint32_t>(numbers[0]->getSymbol()),
            count<uint32_t>(numbers[1]->getSymbol()), count<uint32_t>(numbers[2]->getSymbol())};
  }

  bool typeAttribute(P::AttributeContext* context, ir::SourceType& described) {
    const std::string name = context->key->getText();
    const auto strings = context->String();
    if (name == "type" && strings.size() == 1)
      described.name = unquote(strings[0]);
    else if (name == "unsigned" && context->children.size() == 1)
      described.isUnsigned = true;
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

  /// `stream` is null on a line that takes only a place.
  ir::Location attributes(P::AttributesContext* context, ir::Stream* stream) {
    ir::Location location;
    if (!context)
      return location;
    auto described = std::make_shared<ir::SourceType>();
    for (P::AttributeContext* attribute : context->attribute()) {
      const std::string name = attribute->key->getText();
      if (name == "at")
        location = place(attribute);
      else if (stream && name == "role" && attribute->word)
        stream->role = role(attribute->word);
      else if (stream && name == "instance" && attribute->String().size() == 1)
        stream->call = call(unquote(attribute->String(0)));
      else if (stream && typeAttribute(attribute, *described))
        stream->type = described;
      else
        fail(attribute->key, "'" + name + "' is not an attribute of this line, or has a bad value");
    }
    return location;
  }

  /// The text gives a call as its path, in which each step is the callee, `~` and a number.
  ir::CallRef call(llvm::StringRef path) {
    ir::CallRef result;
    for (llvm::StringRef rest = path; !rest.empty();) {
      llvm::StringRef step;
      std::tie(step, rest) = rest.split('.');
      ir::CallRef& known = calls_[{result.get(), step.str()}];
      if (!known)
        known = std::make_shared<ir::Call>(result, step.rsplit('~').first.str(), step.str());
      result = known;
    }
    return result;
  }

  ir::Role role(const Token* word) {
    for (const ir::Role each :
         {ir::Role::Input, ir::Role::Output, ir::Role::Local, ir::Role::Hidden})
      if (word->getText() == toString(each))
        return each;
    fail(word, "a role is input, output, local or hidden");
  }

  void function(P::FunctionContext* context) {
    ir::Function declared{unquote(context->Symbol()), {}, type(context->result)};
    if (system_.findFunction(declared.name))
      fail(context->Symbol()->getSymbol(), "function '" + declared.name + "' is declared twice");
    for (P::TypeContext* parameter : context->parameters)
      declared.parameters.push_back(type(parameter));
    system_.addFunction(std::move(declared));
  }

  ir::Op checkedOp(P::DefinitionContext* context) {
    const Token* word = context->Word()->getSymbol();
    const std::optional<ir::Op> op = ir::findOp(word->getText());
    if (!op || op == ir::Op::Const) {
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

  void definition(P::DefinitionContext* context) {
    auto* name = context->ValueName();
    if (values_.contains(key(name)))
      fail(name->getSymbol(), "'" + name->getText() + "' is defined twice");
    try {
      const ir::Op op = checkedOp(context);
      const ir::Value value = op < ir::Op::Apply ? named(op, context) : operation(op, context);
      values_[key(name)] = value;
    } catch (const BadLine&) {
      values_[key(name)] = {};
    }
  }

  ir::Value named(ir::Op op, P::DefinitionContext* context) {
    ir::Stream stream{unquote(context->ValueName()), ir::defaultRole(op)};
    stream.location = attributes(context->attributes(), &stream);
    const auto copied = operands(context->operands());
    if (copied.size() > 1)
      fail(context->Word()->getSymbol(), "'wire' takes 1 operand");
    const ir::Type scalar = copied.empty() ? type(context->type()) : system_.type(copied[0]);
    if (stream.type && !stream.type->enumerators.empty() && !scalar.isInt() && !scalar.isBitVec())
      fail(context->attributes()->getStart(), "only an integer can have enumerators");
    if (op == ir::Op::Wire)
      return system_.addWire(copied[0], std::move(stream));
    if (op == ir::Op::Input)
      return system_.addInput(scalar, std::move(stream));
    latches_.push_back(context);
    return system_.addLatch(scalar, std::move(stream));
  }

  ir::Value operation(ir::Op op, P::DefinitionContext* context) {
    ir::Parameter parameter;
    if (context->type())
      parameter.type = type(context->type());
    if (context->index)
      parameter.index = count<uint32_t>(context->index);
    if (auto* symbol = context->Symbol()) {
      const std::optional<uint32_t> number = system_.findFunction(unquote(symbol));
      if (!number)
        fail(symbol->getSymbol(), "function '" + unquote(symbol) + "' is not declared");
      parameter.index = *number;
    }
    const auto values = operands(context->operands());
    take(system_.typeOf(op, values, parameter), context->Word()->getSymbol());
    return system_.make(op, values, parameter);
  }

  ir::Value typed(P::OperandContext* context, ir::Type wanted, const char* what) {
    const ir::Value value = operand(context, wanted);
    if (system_.type(value) != wanted)
      fail(context->getStart(), llvm::Twine(what) + " must be " + toString(wanted) + ", not " +
                                    toString(system_.type(value)));
    return value;
  }

  void edges(P::DefinitionContext* context) {
    const ir::Value latch = values_.lookup(key(context->ValueName()));
    system_.setNext(latch, typed(context->following, system_.type(latch), "the next value"));
    if (!context->initial)
      return;
    if (context->initial->ValueName())
      fail(context->initial->getStart(), "an initial value must be a constant");
    system_.setInit(latch, typed(context->initial, system_.type(latch), "the initial value"));
  }

  void assumption(P::AssumptionContext* context) {
    system_.assumptions.push_back({typed(context->operand(), ir::Type::boolean(), "an assumption"),
                                   attributes(context->attributes(), nullptr)});
  }

  void target(P::TargetContext* context) {
    ir::Target declared{unquote(context->String())};
    if (!targets_.try_emplace(declared.name).second)
      fail(context->String()->getSymbol(), "two targets share the name '" + declared.name + "'");
    for (P::OperandContext* each : context->operands()->operand())
      declared.cases.push_back(typed(each, ir::Type::boolean(), "a target"));
    if (context->kind->getText() == "reach")
      declared.kind = ir::Target::Kind::Reach;
    declared.location = attributes(context->attributes(), nullptr);
    system_.targets.push_back(std::move(declared));
  }

  ir::SourceRef source_;
  ir::Diagnostics& diagnostics_;
  ir::System system_;
  llvm::StringMap<ir::Value> values_; ///< No value where the definition was wrong.
  llvm::StringMap<ir::SourceRef> files_;
  std::map<std::pair<const ir::Call*, std::string>, ir::CallRef> calls_;
  llvm::StringMap<bool> targets_;
  std::vector<P::DefinitionContext*> latches_;
};

} // namespace

std::vector<ir::System> read(const ir::SourceRef& source, ir::Diagnostics& diagnostics) {
  const size_t errorsBefore = diagnostics.errorCount();
  if (!syntax::expectText(source, diagnostics))
    return {};
  syntax::Pipeline<IrTextLexer, P> pipeline(source, diagnostics, 1);
  const auto first = [&](ssize_t i) { return pipeline.tokens().LT(i); };
  if (first(1)->getText() == "lusir" && first(2)->getType() == P::Number &&
      first(2)->getText() != std::to_string(ir::textFormatVersion)) {
    diagnostics.error(syntax::locate(source, *first(2)),
                      "this file has format version " + first(2)->getText() +
                          ", and this lusv reads version " + llvm::Twine(ir::textFormatVersion));
    return {};
  }
  std::vector<ir::System> systems;
  try {
    for (P::SystemContext* context : pipeline.parser.file()->system())
      systems.push_back(SystemReader(source, diagnostics).read(context));
  } catch (const syntax::GaveUp&) {
    return {};
  }
  if (systems.empty())
    diagnostics.error({source}, "the file has no system");
  for (const ir::System& system : systems)
    if (diagnostics.errorCount() == errorsBefore)
      ir::verify(system, diagnostics);
  return diagnostics.errorCount() == errorsBefore ? std::move(systems) : std::vector<ir::System>();
}

} // namespace lusv::irtext
