// Kind 2's `-json` document.
#include "tools/formats/json.h"
#include "tools/formats/kind2/documents.h"
#include "tools/formats/kind2/terms.h"
#include "tools/formats/text.h"

namespace lusv::formats::kind2 {
namespace {

class Writer {
public:
  explicit Writer(llvm::raw_ostream& out) : json_(out, 2) {}

  void document(const CheckRequest& request, const Report& report,
                const std::vector<Diagnostic>& log) {
    json_.array([&] {
      object("kind2Options", [&] {
        json_.attribute("enabled", {"bmc", "ind", "ic3qe", "invgenos"});
        json_.attribute("timeout", request.timeoutSeconds.value_or(0));
        json_.attribute("bmcMax", request.depth.value_or(0));
        json_.attribute("compositional", request.compositional);
        json_.attribute("modular", request.modular);
      });
      for (const Diagnostic& each : log)
        object("log", [&] {
          json_.attribute("level", levelOf(each));
          json_.attribute("source", "parse");
          writePlace(json_, {each.file, each.line, each.column});
          json_.attribute("value", jsonText(each.message));
        });
      for (const Analysis& each : analysesOf(report))
        analysis(each);
    });
  }

private:
  void object(const char* type, llvm::function_ref<void()> fields) {
    json_.object([&] {
      json_.attribute("objectType", type);
      fields();
    });
  }

  void analysis(const Analysis& analysis) {
    object("analysisStart", [&] {
      json_.attribute("top", jsonText(analysis.top));
      json_.attribute("concrete", llvm::json::Array());
      json_.attribute("abstract", analysis.abstracted);
      json_.attribute("assumptions", llvm::json::Array());
    });
    for (const PropertyResult* result : analysis.properties)
      object("property", [&] { property(*result); });
    object("analysisStop", [] {});
    for (const PropertyResult* result : analysis.properties) {
      if (!result->core)
        continue;
      object("postAnalysisStart", [&] { json_.attribute("name", "ivc"); });
      object("modelElementSet", [&] { core(*result); });
      object("postAnalysisEnd", [] {});
    }
  }

  void position(const Place& place) {
    if (!place.file.empty())
      json_.attribute("file", jsonText(place.file));
    json_.attribute("line", place.line);
    json_.attribute("column", place.column);
  }

  void runtime(const PropertyResult& result) {
    json_.attribute("runtime", llvm::json::Object{{"unit", "sec"},
                                                  {"timeout", result.reason == "timeout"},
                                                  {"value", result.seconds}});
  }

  void property(const PropertyResult& result) {
    json_.attribute("name", jsonText(result.name));
    json_.attribute("scope", jsonText(result.node));
    position(result.place);
    json_.attribute("source", sourceOf(result));
    runtime(result);
    if (const auto bound = boundOf(result))
      json_.attribute(bound->first, bound->second);
    json_.attributeObject("answer", [&] {
      if (result.verdict != Verdict::Unknown)
        json_.attribute("source", moduleOf(result));
      json_.attribute("value", toString(result.verdict));
    });
    if (result.trace)
      json_.attributeArray(result.isToBeReached ? "witness" : "counterExample", [&] {
        node(scopesOf(result.node, *result.trace), result.trace->steps());
      });
  }

  void core(const PropertyResult& result) {
    json_.attribute("class", "ivc");
    json_.attribute("size", result.core->items.size());
    json_.attribute("property", jsonText(result.name));
    json_.attribute("approximate", !result.core->isMinimal);
    runtime(result);
    json_.attributeArray("nodes", [&] {
      json_.object([&] {
        json_.attribute("name", jsonText(result.node));
        json_.attributeArray("elements", [&] {
          for (const Core::Item& item : result.core->items)
            json_.object([&] {
              json_.attribute("category", item.isEquation ? "equation" : "assertion");
              json_.attribute("name", jsonText(item.source));
              position(item.place);
            });
        });
      });
    });
  }

  void node(const Scope& scope, const std::vector<uint64_t>& steps) {
    json_.object([&] {
      json_.attribute("blockType", "node");
      json_.attribute("name", jsonText(scope.node));
      json_.attributeArray("streams", [&] {
        for (const Signal& signal : signalsOf(scope))
          json_.object([&] { stream(signal, steps); });
      });
      if (!scope.calls.empty())
        json_.attributeArray("subnodes", [&] {
          for (const Scope& call : scope.calls)
            node(call, steps);
        });
    });
  }

  void stream(const Signal& signal, const std::vector<uint64_t>& steps) {
    json_.attribute("name", jsonText(signal.name));
    json_.attribute("type", signal.sizes.empty() ? signal.type : "array");
    llvm::json::Object info;
    if (signal.type == "enum")
      info["values"] = signal.elements[0]->stream.enumerators;
    if (!signal.sizes.empty()) {
      llvm::json::Object whole{{"baseType", signal.type}, {"sizes", signal.sizes}};
      if (!info.empty())
        whole["baseTypeInfo"] = std::move(info);
      info = std::move(whole);
    }
    if (!info.empty())
      json_.attribute("typeInfo", std::move(info));
    json_.attribute("class", signal.role);
    json_.attributeArray("instantValues", [&] {
      for (const auto [i, step] : llvm::enumerate(steps))
        if (!signal.isAbsent(i))
          json_.rawValue("[" + std::to_string(step) + ", " +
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

  llvm::json::OStream json_;
};

} // namespace

void writeJson(llvm::raw_ostream& out, const CheckRequest& request, const Report& report,
               const std::vector<Diagnostic>& log) {
  Writer(out).document(request, report, log);
  out << "\n";
}

} // namespace lusv::formats::kind2
