// What the text of a system and of a module share: types, operands, operations and attributes.
#pragma once

#include "frontend/syntax/parsing.h"
#include "ir/system.h"

#include <IrTextParser.h>

namespace lusv::irtext {

using P = IrTextParser;
using antlr4::Token;

/// Abandons the line being read, whose error has been reported.
struct BadLine {};

/// The text of a name or string, without its sigil, quotes and escapes.
std::string unquote(antlr4::tree::TerminalNode* node);

class LineReader {
protected:
  LineReader(ir::SourceRef source, ir::Diagnostics& diagnostics, ir::Graph& graph)
      : source_(std::move(source)), diagnostics_(diagnostics), graph_(graph) {}

  template <class Line, class Read>
  static void each(const std::vector<Line*>& lines, Read read) {
    for (Line* line : lines) {
      try {
        read(line);
      } catch (const BadLine&) {
        continue;
      }
    }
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

  [[noreturn]] void fail(const Token* token, const llvm::Twine& message);
  ir::Type type(P::TypeContext* context);
  ir::Datatype datatype(P::TypeContext* context);
  ir::Value operand(P::OperandContext* context, std::optional<ir::Type> implied = {});
  llvm::SmallVector<ir::Value, 1> operands(P::OperandsContext* context);
  /// Keeps the number `%1` apart from a stream that is named `%"1"`.
  static std::string key(antlr4::tree::TerminalNode* name);
  ir::Location place(P::AttributeContext* context);
  bool typeAttribute(P::AttributeContext* context, ir::SourceType& described);
  ir::Role role(const Token* word);
  void function(P::FunctionContext* context);
  uint32_t declaredFunction(antlr4::tree::TerminalNode* symbol);
  ir::Op checkedOp(P::DefinitionContext* context);
  ir::Value operation(ir::Op op, P::DefinitionContext* context);
  ir::Value typed(P::OperandContext* context, ir::Type wanted, const char* what);

  ir::SourceRef source_;
  ir::Diagnostics& diagnostics_;
  llvm::StringMap<ir::Value> values_; ///< No value where the definition was wrong.

private:
  ir::Graph& graph_;
  llvm::StringMap<ir::SourceRef> files_;
};

} // namespace lusv::irtext
