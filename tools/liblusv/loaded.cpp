#include "tools/liblusv/loaded.h"

#include "frontend/irtext/reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace lusv {

std::string version() { return "lusv " LUSV_VERSION " (Z3 " LUSV_Z3_VERSION ")"; }
std::string versionNumber() { return LUSV_VERSION; }
std::string z3VersionNumber() { return LUSV_Z3_VERSION; }

namespace detail {
namespace {

template <class T>
T pick(ir::Diagnostics& diagnostics, const char* option, const std::string& given,
       std::initializer_list<std::pair<llvm::StringRef, T>> choices) {
  for (const auto& [name, choice] : choices)
    if (name == given)
      return choice;
  refuse(diagnostics, Failure::Request,
         llvm::Twine(option) + " is one of " + llvm::join(llvm::make_first_range(choices), ", ") +
             ", not '" + given + "'");
}

lustre::Program programOf(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
                          const ir::Cancellation& cancellation) {
  irtext::Contents contents = irtext::read(source, diagnostics, cancellation);
  lustre::Program program;
  llvm::StringSet<> names;
  for (ir::System& system : contents.systems) {
    if (!names.insert(system.name).second)
      diagnostics.error({source}, "two systems are named '" + system.name + "'");
    program.mainNodes.push_back(system.name);
    program.entries.push_back({.name = system.name, .inlined = ir::Inlined{std::move(system)}});
  }
  if (!contents.module)
    return program;
  program.module = std::move(*contents.module);
  for (const auto [index, node] : llvm::enumerate(program.module.nodes)) {
    if (node.isEntry || (!node.hasBody && !node.isRecursive && node.variant.empty()))
      program.components.push_back(
          {node.name, static_cast<ir::NodeIndex>(index), {}, node.hasContract});
    if (!node.isMain && !(node.isEntry && node.hasBody))
      continue;
    if (!names.insert(node.name).second)
      diagnostics.error({source},
                        "two nodes that are main or an entry are named '" + node.name + "'");
    program.entries.push_back({node.name, static_cast<ir::NodeIndex>(index)});
    if (node.isMain)
      program.mainNodes.push_back(node.name);
  }
  return program;
}

} // namespace

lustre::Options lustreOptions(ir::Diagnostics& diagnostics, const ModelOptions& options) {
  using ir::Type;
  lustre::Options meaning{
      pick<lustre::Dialect>(diagnostics, "the dialect", options.dialect,
                            {{"kind2", lustre::Dialect::Kind2}, {"jkind", lustre::Dialect::JKind}}),
      pick<Type>(diagnostics, "the integer type", options.intType,
                 {{"int", Type::integer()},
                  {"int8", Type::bitVec(8)},
                  {"int16", Type::bitVec(16)},
                  {"int32", Type::bitVec(32)},
                  {"int64", Type::bitVec(64)}}),
      pick<Type>(diagnostics, "the real type", options.realType,
                 {{"real", Type::real()},
                  {"float16", Type::float16()},
                  {"float32", Type::float32()},
                  {"float64", Type::float64()}}),
      options.checkOverflow,
      options.checkDivision,
      options.includeFolders,
      options.expand};
  meaning.needsFirstValues = options.needsFirstValues;
  meaning.unsaved = options.unsaved;
  return meaning;
}

Diagnostic publish(const ir::Diagnostic& diagnostic) {
  const ir::Location& at = diagnostic.location;
  return {toString(diagnostic.severity).str(),
          at ? at.file->name : "",
          at.line,
          at.column,
          diagnostic.message,
          ir::render(diagnostic),
          ir::render(diagnostic, true),
          at.length};
}

std::vector<Diagnostic> publish(const ir::Diagnostics& diagnostics) {
  std::vector<Diagnostic> all;
  for (const ir::Diagnostic& each : diagnostics.all())
    all.push_back(publish(each));
  return all;
}

void refuse(ir::Diagnostics& diagnostics, Failure failure, const llvm::Twine& message,
            const ir::Location& at) {
  diagnostics.error(at, message);
  throw Refusal{failure};
}

ir::SourceRef readFile(const std::string& path, ir::Diagnostics& diagnostics,
                       const ir::Cancellation& cancellation) {
  llvm::Expected<ir::SourceRef> source = ir::readSource(path, cancellation);
  if (source)
    return *source;
  Failure failure = Failure::Request;
  llvm::handleAllErrors(source.takeError(), [&](const llvm::ErrorInfoBase& error) {
    if (error.convertToErrorCode() == std::errc::file_too_large)
      failure = Failure::Input;
    diagnostics.error(failure == Failure::Input ? ir::Location{ir::makeSource(path, "")}
                                                : ir::Location(),
                      error.message());
  });
  throw Refusal{failure};
}

Loaded::Loaded(const ir::SourceRef& source, const ModelOptions& options,
               ir::Diagnostics& diagnostics, const ir::Cancellation& cancellation, Extra extra,
               std::vector<lustre::ModalAtom> atoms)
    : source(source), options(options) {
  lustre::Options meaning = lustreOptions(diagnostics, options);
  meaning.wantsComponents = extra == Extra::Components;
  meaning.wantsCoverage = extra == Extra::Coverage;
  meaning.atoms = std::move(atoms);
  const llvm::StringRef name = source->name;
  if (name.ends_with_insensitive(".intohylo"))
    refuse(diagnostics, Failure::Request,
           "'" + name + "' is a modal formula; 'lusv modal' takes those");
  if (name.ends_with_insensitive(".lusir")) {
    if (!meaning.intType.isInt() || !meaning.realType.isReal() || meaning.checkDivision ||
        meaning.checkOverflow)
      refuse(diagnostics, Failure::Request,
             "--inttype, --realtype and --check apply to Lustre, not to IR text");
    if (!meaning.atoms.empty())
      refuse(diagnostics, Failure::Input,
             "an expression in braces needs a Lustre program, not IR text", meaning.atoms[0].at);
    program = programOf(source, diagnostics, cancellation);
  } else if (auto read = lustre::load(source, meaning, diagnostics, cancellation)) {
    program = std::move(*read);
  }
  if (diagnostics.hasErrors())
    throw Refusal{Failure::Input};
}

std::vector<std::string> Loaded::nodes() const {
  std::vector<std::string> names;
  names.reserve(program.entries.size());
  for (const lustre::Program::Entry& entry : program.entries)
    names.push_back(entry.name);
  return names;
}

} // namespace detail
} // namespace lusv
