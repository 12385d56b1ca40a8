// Kind 2's `-json` and `-ijson` documents.
#include "tools/formats/json.h"
#include "tools/formats/kind2/documents.h"
#include "tools/formats/kind2/terms.h"
#include "tools/formats/text.h"

namespace lusv::formats::kind2 {
namespace {

class Writer : public Document {
public:
  Writer(llvm::raw_ostream& out, const CheckRequest& request, bool isArray)
      : out_(out), isArray_(isArray) {
    object("kind2Options", [&] {
      json_->attribute("enabled", {"bmc", "ind", "ic3qe", "invgenos"});
      json_->attribute("timeout", request.timeoutSeconds.value_or(0));
      json_->attribute("bmcMax", request.depth.value_or(0));
      json_->attribute("compositional", request.compositional);
      json_->attribute("modular", request.modular);
    });
  }

  void log(const Diagnostic& diagnostic) override {
    object("log", [&] {
      json_->attribute("level", levelOf(diagnostic));
      json_->attribute("source", "parse");
      writePlace(*json_, {diagnostic.file, diagnostic.line, diagnostic.column});
      json_->attribute("value", jsonText(diagnostic.message));
    });
  }

  void declaration(const Index& index, const Symbol& symbol) override {
    constexpr std::array kinds{"typeDecl", "constDecl", "paramDecl", "node",
                               "function", "lemma",     "contract"};
    if (symbol.parent || symbol.kind >= kinds.size())
      return;
    object("lsp", [&] {
      json_->attribute("source", "lsp");
      json_->attribute("kind", kinds[symbol.kind]);
      json_->attribute("name", jsonText(symbol.name));
      if (symbol.kind == Symbol::Type)
        json_->attribute("containsRefinementType", symbol.isRefined ? "true" : "false");
      if (symbol.kind >= Symbol::Node && symbol.kind <= Symbol::Lemma)
        json_->attribute("imported", symbol.hasBody ? "false" : "true");
      json_->attribute("file", jsonText(index.files[symbol.whole.file].path));
      const Range& range = symbol.whole.range;
      json_->attribute("startLine", range.line);
      json_->attribute("startColumn", range.column);
      json_->attribute("endLine", range.endLine);
      json_->attribute("endColumn", range.endColumn);
      if (symbol.contract && symbol.kind == Symbol::Node) {
        json_->attribute("contractStartLine", symbol.contract->range.line);
        json_->attribute("contractStartColumn", symbol.contract->range.column);
      }
    });
  }

  void startAnalysis(const Analysis& analysis) override {
    object("analysisStart", [&] {
      json_->attribute("top", jsonText(analysis.top));
      if (analysis.context)
        json_->attribute("context", analysis.context);
      json_->attribute("concrete", analysis.concrete);
      json_->attribute("abstract", analysis.abstract);
      json_->attribute("assumptions", llvm::json::Array());
    });
  }

  void property(const PropertyResult& result) override {
    object("property", [&] {
      json_->attribute("name", jsonText(result.name));
      json_->attribute("scope", jsonText(result.node));
      position(result.place);
      json_->attribute("source", sourceOf(result));
      runtime(result);
      if (const std::optional<size_t> depth = depthOf(result))
        json_->attribute("k", *depth);
      if (const auto bound = boundOf(result))
        json_->attribute(bound->first, bound->second);
      json_->attributeObject("answer", [&] {
        if (result.verdict != Verdict::Unknown)
          json_->attribute("source", result.engine);
        json_->attribute("value", toString(result.verdict));
      });
      if (result.trace)
        trace(result.isToBeReached ? "witness" : "counterExample", result.node, *result.trace);
    });
  }

  void realizability(const PropertyResult& result, const ElementSet& conflict) override {
    object("realizabilityCheck", [&] {
      runtime(result);
      json_->attribute("result", toString(result.verdict));
      if (result.trace)
        trace("deadlockingTrace", result.node, *result.trace);
      if (result.verdict == Verdict::Unrealizable)
        json_->attributeObject("conflictingSet", [&] {
          json_->attribute("objectType", "modelElementSet");
          fields(conflict);
        });
    });
  }

  void stopAnalysis() override {
    object("analysisStop", [] {});
  }

  void startPostAnalysis(const char* name) override {
    object("postAnalysisStart", [&] { json_->attribute("name", name); });
  }

  void elements(const ElementSet& set) override {
    object("modelElementSet", [&] {
      json_->attribute("property", jsonText(set.property->name));
      position(set.property->place);
      json_->attribute("col", set.property->place.column);
      fields(set);
    });
  }

  void noElements(const char* kind, const PropertyResult& result, bool isSure) override {
    object("noModelElementSet", [&] {
      json_->attribute("class", kind);
      json_->attribute("property", jsonText(result.name));
      json_->attribute("answer", isSure ? "noSolution" : "unknown");
      runtime(result);
    });
  }

  void enumerated(bool isComplete) override {
    object("modelSetEnumeration", [&] { json_->attribute("isComplete", isComplete); });
  }

  void stopPostAnalysis() override {
    object("postAnalysisEnd", [] {});
  }

  void execution(const std::string& node, const Trace& run, bool hasSteps) override {
    object("execution", [&] { trace("trace", node, run, hasSteps); });
  }

  void finish(const Report&) override { out_ << (isArray_ ? "]\n" : ""); }

private:
  void object(const char* type, llvm::function_ref<void()> fields) {
    out_ << (!isArray_ ? "" : json_ ? "," : "[");
    json_.emplace(out_, 2).object([&] {
      json_->attribute("objectType", type);
      fields();
    });
    (out_ << "\n").flush();
  }

  void position(const Place& place) {
    if (!place.file.empty())
      json_->attribute("file", jsonText(place.file));
    json_->attribute("line", place.line);
    json_->attribute("column", place.column);
  }

  void runtime(const PropertyResult& result) {
    json_->attribute("runtime", llvm::json::Object{{"unit", "sec"},
                                                   {"timeout", result.reason == "timeout"},
                                                   {"value", result.seconds}});
  }

  void fields(const ElementSet& set) {
    json_->attribute("class", set.kind);
    json_->attribute("size", set.elements.size());
    json_->attribute("approximate", set.isApproximate);
    runtime(*set.property);
    json_->attributeArray("nodes", [&] {
      for (const auto& [name, elements] : byNode(set))
        json_->object([&] {
          json_->attribute("name", jsonText(name.str()));
          json_->attributeArray("elements", [&] {
            for (const Element* each : elements)
              json_->object([&] {
                json_->attribute("category", each->category);
                json_->attribute("name", jsonText(each->name));
                position(each->place);
              });
          });
        });
    });
  }

  void trace(const char* field, const std::string& top, const Trace& run, bool hasSteps = true) {
    json_->attributeArray(
        field, [&] { node(scopesOf(top, run), hasSteps ? run.steps() : std::vector<uint64_t>()); });
  }

  void node(const Scope& scope, const std::vector<uint64_t>& steps) {
    json_->object([&] {
      json_->attribute("blockType", "node");
      json_->attribute("name", jsonText(scope.node));
      json_->attributeArray("streams", [&] {
        for (const Signal& signal : signalsOf(scope))
          json_->object([&] { stream(signal, steps); });
      });
      if (!scope.calls.empty())
        json_->attributeArray("subnodes", [&] {
          for (const Scope& call : scope.calls)
            node(call, steps);
        });
    });
  }

  void stream(const Signal& signal, const std::vector<uint64_t>& steps) {
    json_->attribute("name", jsonText(signal.name));
    json_->attribute("type", signal.sizes.empty() ? signal.type : "array");
    llvm::json::Object info;
    if (signal.type == "enum")
      info = llvm::json::Object{{"name", signal.elements[0]->stream.typeName},
                                {"values", signal.elements[0]->stream.enumerators}};
    if (!signal.sizes.empty()) {
      llvm::json::Object whole{{"baseType", signal.type}, {"sizes", signal.sizes}};
      if (!info.empty())
        whole["baseTypeInfo"] = std::move(info);
      info = std::move(whole);
    }
    if (!info.empty())
      json_->attribute("typeInfo", std::move(info));
    json_->attribute("class", signal.role);
    json_->attributeArray("instantValues", [&] {
      for (const auto [i, step] : llvm::enumerate(steps))
        if (!signal.isAbsent(i))
          json_->rawValue("[" + std::to_string(step) + ", " +
                          value(signal, signal.sizes, signal.elements, i) + "]");
    });
  }

  /// As text, because numbers may have any length.
  static std::string value(const Signal& signal, llvm::ArrayRef<size_t> sizes,
                           llvm::ArrayRef<const Trace::Row*> rows, size_t position) {
    if (!sizes.empty()) {
      std::string text;
      const size_t each = rows.size() / sizes[0];
      for (size_t i = 0; i < sizes[0]; ++i)
        text += (i == 0 ? "[" : ", ") +
                value(signal, sizes.drop_front(), rows.slice(i * each, each), position);
      return text + "]";
    }
    const std::string& text = rows[0]->values[position];
    if (signal.type == "enum" || signal.type == "abstr" || text == "?")
      return '"' + text + '"';
    if (signal.type != "real")
      return text;
    const auto [top, bottom] = llvm::StringRef(text).split('/');
    if (!bottom.empty())
      return ("{\"num\": " + top + ", \"den\": " + bottom + "}").str();
    return top.contains('.') ? text : text + ".0";
  }

  llvm::raw_ostream& out_;
  bool isArray_;
  std::optional<llvm::json::OStream> json_; ///< Of the last object.
};

} // namespace

std::unique_ptr<Document> jsonDocument(llvm::raw_ostream& out, const CheckRequest& request,
                                       bool isArray) {
  return std::make_unique<Writer>(out, request, isArray);
}

} // namespace lusv::formats::kind2
