#include "tools/cli/terminal.h"
#include "tools/lusv-kind2/tasks.h"

namespace lusv::kind2 {
namespace {

using cli::printable;

class Text : public Document {
public:
  explicit Text(cli::Console& console) : console_(console) {}

  void log(const Diagnostic& diagnostic) override { console_.report(diagnostic); }
  void property(const PropertyResult& result) override { printResult(console_, result, ""); }
  void realizability(const PropertyResult& result, const formats::kind2::ElementSet&) override {
    property(result);
  }

  void elements(const formats::kind2::ElementSet& set) override {
    heading(set.kind, *set.property) << (set.kind != "ivc"   ? set.isApproximate ? " (in part)" : ""
                                         : set.isApproximate ? " (not known to be minimal)"
                                                             : " (minimal)")
                                     << ":\n";
    for (const formats::kind2::Element& each : set.elements)
      if (!each.source.empty())
        sets_ << "  " << printable(each.place.file) << ":" << each.place.line << ": "
              << printable(each.source) << "\n";
    sets_ << (set.elements.empty() ? "  the empty set\n" : "");
  }

  void noElements(const char* kind, const PropertyResult& result, bool isSure) override {
    heading(kind, result) << (isSure ? ": there is none\n" : ": none was found\n");
  }

  void enumerated(bool isComplete) override { sets_ << (isComplete ? "" : "There may be more.\n"); }

  void execution(const std::string&, const Trace& trace, bool hasSteps) override {
    console_.out() << (hasSteps ? trace.table(console_.width()) : "");
  }

  void finish(const Report& report) override {
    printSummary(console_, report);
    console_.out() << text_;
  }

private:
  llvm::raw_ostream& heading(const std::string& kind, const PropertyResult& result) {
    return sets_ << (kind == "ivc"   ? "\nCore of "
                     : kind == "mcs" ? "\nCut set of "
                                     : "\nMust set of ")
                 << printable(result.node + "." + result.name);
  }

  cli::Console& console_;
  std::string text_;
  llvm::raw_string_ostream sets_{text_};
};

} // namespace

std::unique_ptr<Document> textDocument(cli::Console& console) {
  return std::make_unique<Text>(console);
}

} // namespace lusv::kind2
