// Kind 2's `-json`, `-ijson` and `-xml` documents, written one object at a time.
#pragma once

#include <llvm/Support/raw_ostream.h>
#include <lusv/index.h>

namespace lusv::formats::kind2 {

struct Analysis {
  std::string top;
  std::vector<std::string> concrete, abstract;
  const char* context = nullptr; ///< For realizability: `contract` or `type`.
};

/// An equation, a call, an assertion or an item of a contract.
struct Element {
  std::string node, category, name;
  Place place;
  std::string source = {}; ///< Its first line.
};

struct ElementSet {
  std::string kind; ///< `ivc`, `must`, `mcs` or `conflicting constraints`.
  const PropertyResult* property;
  std::vector<Element> elements;
  bool isApproximate = false;
};

class Document {
public:
  virtual ~Document() = default;

  virtual void log(const Diagnostic& diagnostic) = 0;
  virtual void declaration(const Index&, const Symbol&) {}
  virtual void startAnalysis(const Analysis&) {}
  virtual void property(const PropertyResult& result) = 0;
  virtual void realizability(const PropertyResult& result, const ElementSet& conflict) = 0;
  virtual void stopAnalysis() {}
  virtual void startPostAnalysis(const char* /*name*/) {}
  virtual void elements(const ElementSet& set) = 0;
  /// There is no such set; or, unless `isSure`, none was found.
  virtual void noElements(const char* kind, const PropertyResult& result, bool isSure) = 0;
  virtual void enumerated(bool /*isComplete*/) {}
  virtual void stopPostAnalysis() {}
  /// Without `hasSteps`, only the streams' names and types.
  virtual void execution(const std::string& node, const Trace& trace, bool hasSteps) = 0;
  virtual void finish(const Report& report) = 0;
};

/// The objects form one array, or else simply follow one another.
std::unique_ptr<Document> jsonDocument(llvm::raw_ostream& out, const CheckRequest& request,
                                       bool isArray);
std::unique_ptr<Document> xmlDocument(llvm::raw_ostream& out, const CheckRequest& request);

} // namespace lusv::formats::kind2
