// What a Lustre program declares and where it names that, so far as its errors let one tell.
#pragma once

#include <lusv/loaded_model.h>

namespace lusv {

struct Extent {
  uint32_t file = 0; ///< A position in Index::files.
  Range range;

  /// Its end counts, as a cursor there still touches it.
  bool touches(uint32_t otherFile, unsigned line, unsigned column) const {
    const std::pair at(line, column);
    return file == otherFile && std::pair(range.line, range.column) <= at &&
           at <= std::pair(range.endLine, range.endColumn);
  }
};

struct Symbol {
  // clang-format off
  enum Kind {
    Type, Constant, FreeConstant, Node, Function, Lemma, Contract,
    Enumerator, Field, Input, Output, Local, Mode, Bound
  };
  // clang-format on
  Kind kind = Bound;
  std::string name;
  Extent at, whole;
  std::optional<uint32_t> parent; ///< A node, a type or a constant.
  std::string declaration;        ///< In Lustre, with its type and clock, or with its contract.
  std::vector<uint32_t> fields;   ///< Of its type, or of that of its elements.
  std::optional<Extent> contract;
  bool hasBody = false;
  bool isRefined = false; ///< Not every value of the plain type fits.
  bool isCored = false;   ///< `--%IVC` lists it.
};

struct Index {
  struct File {
    std::string path, text;
  };
  struct Mention {
    Extent at;
    uint32_t symbol;
  };
  /// A statement, or an item of a contract.
  struct Item {
    enum Kind { Equation, Assertion, Property, Assumption, Guarantee, Mode };
    Kind kind;
    uint32_t node;
    Extent whole, value;
    std::string label;
    bool isWeak = false;
  };
  struct Call {
    uint32_t callee;
    Extent at, whole;
    unsigned depth;           ///< The calls of which it is in an argument.
    bool isActivated = false; ///< By a `condact` or an `activate` whose clock is not just `true`.
    bool isInAssertion = false;
  };

  std::vector<File> files; ///< The program's own first.
  std::vector<Symbol> symbols;
  std::vector<Mention> mentions; ///< In the order of the source, with the declarations.
  std::vector<Item> items;
  std::vector<Call> calls;
  bool hasErrors = false; ///< Then some mentions of fields may be missing.

  bool touches(const Extent& extent, const Place& place) const {
    return extent.touches(extent.file, place.line, place.column) &&
           files[extent.file].path == place.file;
  }
  Place placeOf(const Extent& extent) const {
    return {files[extent.file].path, extent.range.line, extent.range.column};
  }
};

Index indexOf(const LoadRequest& request);

} // namespace lusv
