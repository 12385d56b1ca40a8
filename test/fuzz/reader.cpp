// libFuzzer's entry point. LUSV_READER says which reader gets the input.
#include <lusv/lusv.h>

#include <cstdlib>
#include <fstream>
#include <map>

using namespace lusv;

namespace {

void require(bool holds) {
  if (!holds)
    std::abort();
}

/// Whatever is accepted must print as IR text that reads back.
void readModel(const std::string& text, const std::string& name) {
  ModelOptions options;
  if (name == "model.lus")
    options.dialect = text.size() % 4 == 0 ? "jkind" : "kind2";
  if (const Result<Context> context = Context::parse(text, name, options))
    require(static_cast<bool>(Context::parse(context->toString(), "again.lusir")));
}

ModalCheck check(const std::string& formula, const std::string& solution) {
  ModalCheck result = checkModal({"formula", formula}, {"solution", solution});
  require(result.failure != Failure::Other);
  return result;
}

/// The formula is on the first line.
void readSolution(const std::string& text) {
  const size_t end = std::min(text.find('\n'), text.size());
  check(text.substr(0, end), text.substr(end));
  require(
      drawModal({"solution", text.substr(end)}, Source{"formula", text.substr(0, end)}).failure !=
      Failure::Other);
}

/// A formula that has a proof of unsatisfiability cannot have a model.
void readProof(const std::string& text) {
  const size_t end = std::min(text.find('\n'), text.size());
  if (check(text.substr(0, end), text.substr(end)).text.starts_with("OK UNSAT"))
    require(solveModal({"formula", text.substr(0, end)}).status == ModalAnswer::Unsatisfiable);
}

void readTable(const std::string& text) {
  std::ofstream("inputs.csv", std::ios::binary) << text;
  simulate({.path = "seeds/table.lus", .inputs = "inputs.csv", .steps = 5000});
}

const std::map<std::string, void (*)(const std::string&)> readers = {
    {"lustre", [](const std::string& text) { readModel(text, "model.lus"); }},
    {"irtext", [](const std::string& text) { readModel(text, "model.lusir"); }},
    {"intohylo",
     [](const std::string& text) { check(text, "s SATISFIABLE\nv 1 1 1 1\nv 1 0\nv r1 w0 w0\n"); }},
    {"kripke", readSolution},
    {"proof", readProof},
    {"csv", readTable},
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const char* name = std::getenv("LUSV_READER");
  readers.at(name ? name : "lustre")(std::string(data, size));
  return 0;
}
