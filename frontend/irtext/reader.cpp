#include "frontend/irtext/reader.h"

#include "frontend/irtext/lines.h"
#include "frontend/irtext/module_reader.h"
#include "ir/printer.h"
#include "ir/verifier.h"

#include <IrTextLexer.h>

#include <map>

namespace lusv::irtext {
namespace {

class SystemReader : LineReader {
public:
  SystemReader(ir::SourceRef source, ir::Diagnostics& diagnostics, ir::System& system)
      : LineReader(std::move(source), diagnostics, system), system_(system) {}

  void read(P::SystemContext* context) {
    system_.name = unquote(context->Symbol());
    each(context->function(), [&](auto* line) { function(line); });
    each(context->definition(), [&](auto* line) { definition(line); });
    each(latches_, [&](auto* line) { edges(line); });
    each(clocked_, [&](auto* line) { presence(line); });
    each(context->body(), [&](auto* line) { body(line); });
    each(context->assumption(), [&](auto* line) { assumption(line); });
    each(context->target(), [&](auto* line) { target(line); });
  }

private:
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
      else if (stream && name == "when" && attribute->String().size() == 1)
        clocked_.push_back(attribute);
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
    if (stream.type && !stream.type->enumerators.empty() && !scalar.leaf().isInt() &&
        !scalar.leaf().isBitVec())
      fail(context->attributes()->getStart(), "only an integer can have enumerators");
    if (op == ir::Op::Wire)
      return system_.addWire(copied[0], std::move(stream));
    if (op == ir::Op::Input)
      return system_.addInput(scalar, std::move(stream));
    latches_.push_back(context);
    return system_.addLatch(scalar, std::move(stream));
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

  void presence(P::AttributeContext* context) {
    auto* line = static_cast<P::DefinitionContext*>(context->parent->parent);
    const ir::Value clock = system_.find(unquote(context->String(0)));
    if (!clock || !system_.type(clock).isBool())
      fail(context->key, "'when' takes the name of a bool stream");
    if (const ir::Value stream = values_.lookup(key(line->ValueName())))
      system_.setPresence(stream, clock);
  }

  void body(P::BodyContext* context) {
    const uint32_t number = declaredFunction(context->Symbol());
    if (system_.definition(number))
      fail(context->Symbol()->getSymbol(), "this function is defined twice");
    system_.define(number,
                   typed(context->operand(), system_.functions()[number].result, "a definition"));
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

  ir::System& system_;
  std::map<std::pair<const ir::Call*, std::string>, ir::CallRef> calls_;
  llvm::StringMap<bool> targets_;
  std::vector<P::DefinitionContext*> latches_;
  std::vector<P::AttributeContext*> clocked_;
};

struct Poller : antlr4::tree::ParseTreeListener {
  explicit Poller(ir::Cancellation cancellation) : cancellation(std::move(cancellation)) {}
  void visitTerminal(antlr4::tree::TerminalNode* /*node*/) override { cancellation.poll(); }
  void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}
  void enterEveryRule(antlr4::ParserRuleContext* /*rule*/) override {}
  void exitEveryRule(antlr4::ParserRuleContext* /*rule*/) override {}
  ir::Cancellation cancellation;
};

} // namespace

Contents read(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
              const ir::Cancellation& cancellation) {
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
  Poller poller(cancellation);
  pipeline.parser.addParseListener(&poller);
  Contents contents;
  try {
    P::FileContext* file = pipeline.parser.file();
    if (file->program())
      contents.module = readModule(source, diagnostics, file->program());
    for (P::SystemContext* context : file->system())
      SystemReader(source, diagnostics, contents.systems.emplace_back()).read(context);
  } catch (const syntax::GaveUp&) {
    return {};
  }
  if (contents.systems.empty() && !contents.module)
    diagnostics.error({source}, "the file has no system");
  for (const ir::System& system : contents.systems)
    if (diagnostics.errorCount() == errorsBefore)
      ir::verify(system, diagnostics);
  return diagnostics.errorCount() == errorsBefore ? std::move(contents) : Contents();
}

} // namespace lusv::irtext
