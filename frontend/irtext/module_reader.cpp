#include "frontend/irtext/module_reader.h"

#include "ir/module_text.h"
#include "ir/module_verifier.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::irtext {
namespace {

using namespace ir::text;
using ir::Value;
using Attribute = P::AttributeContext;

class ModuleReader : LineReader {
public:
  ModuleReader(ir::SourceRef source, ir::Diagnostics& diagnostics, ir::Module& module)
      : LineReader(std::move(source), diagnostics, module), module_(module) {}

  /// A variable can be used above its line, so all are declared first.
  void read(P::ProgramContext* context) {
    const size_t errorsBefore = diagnostics_.errorCount();
    each(context->function(), [&](auto* line) { function(line); });
    each(context->line(), [&](P::LineContext* line) {
      if (line->kind->getText() != "rules" || line->children.size() != 2)
        fail(line->kind, "only 'rules', with its attributes, stands outside a node");
      attributes(line->attributes(),
                 [&](Attribute* each) { return flag(each, module_.rules, ruleFlags); });
    });
    each(context->definition(), [&](P::DefinitionContext* line) {
      const ir::Variable::Kind kind = module_.variable(declare(line))->kind;
      if ((kind != ir::Variable::Free && kind != ir::Variable::Frozen) || line->operands())
        fail(line->getStart(), "a variable outside a node is free or frozen");
    });
    for (P::NodeContext* node : context->node())
      each(node->definition(), [&](P::DefinitionContext* line) {
        if (isVariable(line))
          declare(line);
      });
    for (P::NodeContext* node : context->node())
      if (diagnostics_.errorCount() == errorsBefore)
        each(std::vector{node}, [&](auto* line) { readNode(line); });
    if (diagnostics_.errorCount() == errorsBefore)
      ir::verify(module_, diagnostics_, [&](ir::Id id) {
        return syntax::locate(source_, *lines_.try_emplace(id, context->getStart()).first->second);
      });
  }

private:
  static bool isVariable(P::DefinitionContext* line) {
    return llvm::is_contained(variableKinds, line->Word()->getText());
  }

  template <class Enum>
  Enum word(const Token* token, llvm::ArrayRef<llvm::StringRef> words) {
    const auto* found = llvm::find(words, token->getText());
    if (found == words.end())
      fail(token, "'" + token->getText() + "' is none of " + llvm::join(words, ", "));
    return static_cast<Enum>(found - words.begin());
  }

  /// `name#id`
  std::pair<std::string, ir::Id> label(antlr4::tree::TerminalNode* node) {
    const std::string text = unquote(node);
    const auto [name, digits] = llvm::StringRef(text).rsplit('#');
    ir::Id id = 0;
    if (digits.getAsInteger(10, id))
      fail(node->getSymbol(), "a variable or node is written as its name, '#' and its id");
    return {name.str(), id};
  }

  /// Gives the place; `other` takes the rest, and says whether it knew it.
  ir::Location attributes(P::AttributesContext* context,
                          llvm::function_ref<bool(Attribute*)> other) {
    ir::Location location;
    for (Attribute* each : context ? context->attribute() : std::vector<Attribute*>()) {
      if (each->key->getText() == "at")
        location = place(each);
      else if (!other(each))
        fail(each->key,
             "'" + each->key->getText() + "' is not an attribute of this line, or has a bad value");
    }
    return location;
  }

  static bool flag(Attribute* attribute, llvm::StringRef name, bool& field) {
    const bool matches = attribute->getText() == name;
    field |= matches;
    return matches;
  }
  template <class Of, size_t size>
  static bool flag(Attribute* attribute, Of& subject, const Flag<Of> (&table)[size]) {
    return llvm::any_of(
        table, [&](const Flag<Of>& row) { return flag(attribute, row.word, subject.*row.field); });
  }
  bool number(Attribute* attribute, llvm::StringRef name, uint32_t& field) {
    if (attribute->key->getText() != name || attribute->children.size() != 2 ||
        !attribute->Number(0))
      return false;
    field = count<uint32_t>(attribute->Number(0)->getSymbol());
    return true;
  }
  bool over(Attribute* attribute, Value& field) {
    ir::Id id = 0;
    if (!number(attribute, "over", id) || !byId_.contains(id))
      return false;
    field = byId_.at(id);
    return true;
  }
  bool use(Attribute* attribute, uint32_t& field) {
    if (attribute->getText() != "usealways")
      return number(attribute, "use", field);
    field = ir::Use::always;
    return true;
  }
  template <class Enum>
  bool choice(Attribute* attribute, llvm::StringRef name, Enum& field,
              llvm::ArrayRef<llvm::StringRef> words) {
    if (attribute->key->getText() != name || !attribute->word)
      return false;
    field = word<Enum>(attribute->word, words);
    return true;
  }

  Value declare(P::DefinitionContext* line) {
    auto* name = line->ValueName();
    if (!values_.try_emplace(key(name)).second)
      fail(name->getSymbol(), "'" + name->getText() + "' is defined twice");
    ir::Variable variable{word<ir::Variable::Kind>(line->Word()->getSymbol(), variableKinds)};
    const bool isResult = variable.kind == ir::Variable::Result;
    if (!line->type() || line->Symbol() || line->initial || line->following ||
        isResult != (line->index != nullptr))
      fail(line->Word()->getSymbol(),
           "a variable has a type, and a result its position in brackets");
    const ir::Type scalar = type(line->type());
    ir::Stream& stream = variable.stream;
    std::tie(stream.name, stream.id) = label(name);
    lines_[stream.id] = line->getStart();
    variable.position = isResult ? count<uint32_t>(line->index) : 0;
    const auto described = std::make_shared<ir::SourceType>();
    stream.location = attributes(line->attributes(), [&](Attribute* each) {
      const std::string key = each->key->getText();
      if (key == "role" && each->word)
        stream.role = role(each->word);
      else if (key == "definition")
        stream.definition = place(each);
      else if (typeAttribute(each, *described))
        stream.type = described;
      else
        return flag(each, "body", variable.isInBody) || flag(each, "mode", stream.isMode) ||
               number(each, "equation", variable.equation) || over(each, variable.over) ||
               number(each, "instance", variable.instance);
      return true;
    });
    if ((!described->enumerators.empty() || described->low || described->high) &&
        !scalar.leaf().isInt() && !scalar.leaf().isBitVec())
      fail(line->attributes()->getStart(), "only an integer can have enumerators or bounds");
    const ir::Id id = stream.id;
    return byId_[id] = values_[key(name)] = module_.addVariable(scalar, std::move(variable));
  }

  void readNode(P::NodeContext* context) {
    const size_t errorsBefore = diagnostics_.errorCount();
    ir::ModuleNode node{.hasBody = false};
    std::tie(node.name, node.id) = label(context->Symbol());
    lines_[node.id] = context->getStart();
    std::vector<std::string> numbers;
    each(context->definition(), [&](P::DefinitionContext* line) {
      if (isVariable(line))
        return;
      if (!values_.try_emplace(key(line->ValueName())).second)
        fail(line->getStart(), "'" + line->ValueName()->getText() + "' is defined twice");
      numbers.push_back(key(line->ValueName()));
      const ir::Op op = checkedOp(line);
      if (op < ir::Op::Apply || isModal(op) || op >= ir::Op::Bound)
        fail(line->Word()->getSymbol(), "a module has no '" + line->Word()->getText() + "'");
      const Value value = operation(op, line);
      values_[numbers.back()] = value;
    });
    each(context->line(), [&](P::LineContext* line) { readLine(line, node); });
    each(context->definition(), [&](P::DefinitionContext* line) {
      if (!isVariable(line))
        return;
      const Value value = node.variables.emplace_back(values_.at(key(line->ValueName())));
      ir::Variable& variable = module_.edit(value);
      llvm::append_range(variable.operands, operands(line->operands()));
      if (variable.kind == ir::Variable::Result)
        variable.instance =
            std::ranges::find(node.instances, variable.instance, &ir::Instance::id) -
            node.instances.begin();
      if (variable.kind == ir::Variable::Parameter) {
        variable.position = node.inputs.size();
        node.inputs.push_back(value);
      }
    });
    for (const std::string& each : numbers)
      values_.erase(each);
    if (diagnostics_.errorCount() == errorsBefore)
      module_.add(std::move(node));
  }

  void readLine(P::LineContext* line, ir::ModuleNode& node) {
    const std::string kind = line->kind->getText();
    const auto values = operands(line->operands());
    const auto expect = [&](size_t least, size_t most) {
      if (values.size() < least || values.size() > most ||
          (kind == "instance") != (line->Symbol() != nullptr))
        fail(line->kind, "'" + kind + "' has the wrong operands");
    };
    uint32_t position = 0;
    if (kind == "outputs") {
      node.outputs.assign(values.begin(), values.end());
      node.location = attributes(line->attributes(), [&](Attribute* each) {
        if (each->getText() == "globals" && module_.globals == ir::noNode)
          module_.globals = module_.nodes.size();
        else if (each->key->getText() == "variant" && each->String().size() == 1)
          node.variant = unquote(each->String(0));
        else
          return flag(each, node, nodeFlags) || number(each, "defines", node.defines);
        return true;
      });
    } else if (kind == "instance") {
      expect(3, SIZE_MAX);
      readInstance(line, values, node.instances.emplace_back());
      lines_[node.instances.back().id] = line->kind;
    } else if (llvm::is_contained(useKinds, kind)) {
      ir::Use& made = node.uses.emplace_back(word<ir::Use::Kind>(line->kind, useKinds));
      expect(made.kind + 1, made.kind + 1);
      if (llvm::any_of(values, [&](Value value) { return !module_.type(value).isBool(); }))
        fail(line->kind, "the operands of a use must be bool");
      made.condition = made.kind == ir::Use::Delay ? Value() : values[0];
      if (made.kind != ir::Use::Guard)
        std::tie(made.tick, made.reset) = std::pair(values.end()[-2], values.back());
      attributes(line->attributes(), [&](Attribute* each) {
        return use(each, made.outer) || number(each, "number", position);
      });
    } else if (kind == "decision") {
      expect(2, 2);
      ir::Decision& made = node.decisions.emplace_back(ir::noId, values[0], values[1]);
      made.location = attributes(line->attributes(),
                                 [&](Attribute* each) { return number(each, "id", made.id); });
      lines_[made.id] = line->kind;
    } else if (kind == "condition" && !node.decisions.empty()) {
      expect(1, 1);
      node.decisions.back().conditions.push_back(
          {values[0], attributes(line->attributes(), [&](Attribute* each) {
             return number(each, "number", position);
           })});
    } else {
      ir::Item made{word<ir::Item::Kind>(line->kind, itemKinds)};
      expect(1, 1);
      made.name = line->String() ? unquote(line->String()) : "";
      made.condition = values[0];
      made.location = attributes(line->attributes(), [&](Attribute* each) {
        return number(each, "id", made.id) || use(each, made.use) ||
               number(each, "of", made.subject) || flag(each, "static", made.isStatic) ||
               flag(each, "weak", made.isWeak) ||
               choice(each, "applies", made.applies, applications) ||
               choice(each, "origin", made.origin, llvm::ArrayRef(origins).drop_back());
      });
      lines_[made.id] = line->kind;
      node.items.push_back(std::move(made));
    }
  }

  void readInstance(P::LineContext* line, llvm::ArrayRef<Value> values, ir::Instance& made) {
    made = {.callee = module_.find(label(line->Symbol()).second),
            .arguments = values.drop_front(3),
            .tick = values[0],
            .reset = values[1],
            .present = values[2]};
    if (made.callee == ir::noNode)
      fail(line->Symbol()->getSymbol(), "a callee must stand above its caller");
    made.location = attributes(line->attributes(), [&](Attribute* each) {
      if (each->key->getText() != "argument")
        return number(each, "id", made.id) || use(each, made.use) ||
               flag(each, "body", made.isInBody) || over(each, made.over);
      made.places.push_back(place(each));
      return true;
    });
    made.places.resize(made.arguments.size());
  }

  ir::Module& module_;
  std::map<ir::Id, const Token*> lines_;
  std::map<ir::Id, Value> byId_;
};

} // namespace

ir::Module readModule(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
                      P::ProgramContext* context) {
  ir::Module module;
  ModuleReader(source, diagnostics, module).read(context);
  return module;
}

} // namespace lusv::irtext
