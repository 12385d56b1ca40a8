#include "tools/lsp/server.h"

#include "tools/formats/text.h"
#include "tools/lsp/uses.h"
#include "tools/lsp/workspace.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/LSP/Transport.h>

namespace lusv::lsp {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;
using wire::ErrorCode;
using Reply = wire::Callback<Value>;

/// For the messages that LLVM has no type for.
struct Fields : Object {
  friend bool fromJSON(const Value& value, Fields& fields, llvm::json::Path) {
    if (const Object* given = value.getAsObject())
      static_cast<Object&>(fields) = *given;
    return true;
  }
};

struct RenameParams : wire::TextDocumentPositionParams {
  std::string newName;
  friend bool fromJSON(const Value& value, RenameParams& params, llvm::json::Path path) {
    return wire::fromJSON(value, static_cast<TextDocumentPositionParams&>(params), path) &&
           llvm::json::ObjectMapper(value, path).map("newName", params.newName);
  }
};

llvm::Error failure(const std::string& why, ErrorCode code = ErrorCode::RequestFailed) {
  return llvm::make_error<wire::LSPError>(formats::jsonText(why), code);
}

std::string pathOf(const wire::URIForFile& uri) { return canonical(uri.file()); }

/// Empty if it is no file's.
std::string pathOf(std::optional<llvm::StringRef> uri) {
  const auto file = llvm::expectedToOptional(wire::URIForFile::fromURI(uri.value_or("")));
  return file ? pathOf(*file) : "";
}

bool supports(const Object& fields, std::initializer_list<const char*> path, const char* flag) {
  const Object* at = fields.getObject("capabilities");
  for (const char* name : path)
    at = at ? at->getObject(name) : nullptr;
  return at && at->getBoolean(flag).value_or(false);
}

/// The `uri` of each object in a list.
std::vector<std::string> pathsIn(const Array* list) {
  std::vector<std::string> paths;
  for (size_t i = 0; list && i < list->size(); ++i)
    if (const Object* fields = (*list)[i].getAsObject())
      paths.push_back(pathOf(fields->getString("uri")));
  return paths;
}

class Server {
public:
  explicit Server(const Settings& settings) : settings_(settings) {
    handler_.method("initialize", this, &Server::initialize);
    handler_.notification("initialized", this, &Server::watchFiles);
    handler_.method("shutdown", this, &Server::shutDown);
    handler_.notification("textDocument/didOpen", this, &Server::open);
    handler_.notification("textDocument/didChange", this, &Server::change);
    handler_.notification("textDocument/didSave", this, &Server::save);
    handler_.notification("textDocument/didClose", this, &Server::close);
    handler_.notification("workspace/didChangeWatchedFiles", this, &Server::changeOnDisk);
    handler_.method("textDocument/hover", this, &Server::hover);
    handler_.method("textDocument/definition", this, &Server::definition);
    handler_.method("textDocument/references", this, &Server::references);
    handler_.method("textDocument/rename", this, &Server::rename);
    handler_.method("textDocument/documentSymbol", this, &Server::symbols);
    handler_.method("textDocument/completion", this, &Server::complete);
    handler_.method("textDocument/codeLens", this, &Server::lenses);
    handler_.method("workspace/executeCommand", this, &Server::execute);
  }

  int run() {
    wire::JSONTransportInputOverFile input(stdin);
    for (std::string text; !input.isEndOfInput() && !input.hasError();) {
      const bool isWhole = succeeded(input.readMessage(text));
      const std::scoped_lock held(lock_);
      if (isWhole && !dispatch(text))
        break;
    }
    if (!reports_.empty())
      std::ignore = llvm::sys::fs::remove_directories(reports_);
    return isShutDown_ ? 0 : 1;
  }

private:
  /// LLVM's own loop would leave a malformed message without an answer, or end at it.
  bool dispatch(const std::string& text) {
    llvm::Expected<Value> parsed = formats::parseJson(text);
    if (!parsed) {
      transport_.reply(nullptr, failure(toString(parsed.takeError()), ErrorCode::ParseError));
      return true;
    }
    Object message = parsed->getAsObject() ? std::move(*parsed->getAsObject()) : Object();
    const std::optional<Value> id = message.get("id") ? std::optional(message["id"]) : std::nullopt;
    Value params = std::move(message["params"]);
    const std::optional<llvm::StringRef> method = message.getString("method");
    if (!method && !message.get("result") && !message.get("error"))
      transport_.reply(id.value_or(nullptr),
                       failure("it has no method", ErrorCode::InvalidRequest));
    if (!method)
      return true;
    if (!id)
      return handler_.onNotify(*method, std::move(params));
    try {
      handler_.onCall(*method, std::move(params), *id);
    } catch (const std::exception& error) {
      transport_.reply(*id, failure(error.what(), ErrorCode::InternalError));
    }
    return true;
  }

  void ask(const char* method, Value params) {
    transport_.call(method, std::move(params), ++asked_);
  }

  void initialize(const Fields& params, Reply reply) {
    client_ = params;
    folders_ = pathsIn(params.getArray("workspaceFolders"));
    if (folders_.empty())
      folders_ = {pathOf(params.getString("rootUri"))};
    const Object sync{{"openClose", true},
                      {"change", static_cast<int>(wire::TextDocumentSyncKind::Incremental)},
                      {"save", true}};
    reply(Object{
        {"serverInfo", Object{{"name", "lusv"}, {"version", versionNumber()}}},
        {"capabilities",
         Object{{"textDocumentSync", Object(sync)},
                {"hoverProvider", true},
                {"definitionProvider", true},
                {"referencesProvider", true},
                {"renameProvider", true},
                {"documentSymbolProvider", true},
                {"completionProvider", Object{{"triggerCharacters", Array{"."}}}},
                {"codeLensProvider", Object()},
                {"executeCommandProvider",
                 Object{{"commands", Array{"lusv.verify", "lusv.realize", "lusv.report"}}}}}}});
  }

  void watchFiles(const Fields&) {
    const Object watchers{{"watchers", Array{Object{{"globPattern", "**/*.lus"}}}}};
    if (supports(client_, {"workspace", "didChangeWatchedFiles"}, "dynamicRegistration"))
      ask("client/registerCapability",
          Object{{"registrations", Array{Object{{"id", "sources"},
                                                {"method", "workspace/didChangeWatchedFiles"},
                                                {"registerOptions", Object(watchers)}}}}});
  }

  void shutDown(const Fields&, Reply reply) {
    isShutDown_ = true;
    reply(nullptr);
  }

  void open(const wire::DidOpenTextDocumentParams& params) {
    const auto& [uri, language, text, version] = params.textDocument;
    workspace_.put(pathOf(uri), {uri, version, ir::makeSource(pathOf(uri), text)});
  }

  void change(const wire::DidChangeTextDocumentParams& params) {
    const auto& [uri, version] = params.textDocument;
    const std::string path = pathOf(uri);
    if (!workspace_.buffers().open.contains(path))
      return;
    ir::SourceRef source = workspace_.buffers().source(path);
    for (const wire::TextDocumentContentChangeEvent& each : params.contentChanges) {
      const std::string& old = source->text;
      const size_t start = each.range ? offsetOf(*source, each.range->start) : 0;
      const size_t end = each.range ? offsetOf(*source, each.range->end) : old.size();
      source =
          ir::makeSource(path, old.substr(0, start) + each.text + old.substr(std::max(start, end)));
    }
    workspace_.put(path, {uri, version, source});
  }

  void save(const wire::DidCloseTextDocumentParams& params) {
    for (const std::string& root : workspace_.rootsOf(pathOf(params.textDocument.uri)))
      if (settings_.verifiesOnSave)
        workspace_.verify(root, "", false);
  }

  void close(const wire::DidCloseTextDocumentParams& params) {
    workspace_.close(pathOf(params.textDocument.uri));
  }

  void changeOnDisk(const Fields& params) {
    for (const std::string& path : pathsIn(params.getArray("changes")))
      if (!workspace_.buffers().open.contains(path))
        workspace_.changed(path, true);
  }

  std::pair<const Program*, const Symbol*> symbolAt(const wire::TextDocumentPositionParams& at) {
    const Program* program = workspace_.program(pathOf(at.textDocument.uri));
    const Index::Mention* mention = program ? program->mentionAt(at.position) : nullptr;
    return {program, mention ? &program->index.symbols[mention->symbol] : nullptr};
  }

  void hover(const wire::TextDocumentPositionParams& at, Reply reply) {
    const auto [program, symbol] = symbolAt(at);
    std::string text = symbol ? program->describe(*symbol) : "";
    for (const std::string& root : llvm::make_first_range(workspace_.buffers().open))
      if (const Verification* run = workspace_.verification(root))
        text += run->describe(pathOf(at.textDocument.uri), at.position.line + 1U);
    if (text.empty())
      return reply(nullptr);
    reply(Object{{"contents", wire::MarkupContent{wire::MarkupKind::Markdown, text}}});
  }

  void definition(const wire::TextDocumentPositionParams& at, Reply reply) {
    const auto [program, symbol] = symbolAt(at);
    reply(symbol ? Value(wire::Location(workspace_.buffers().uri(program->path(symbol->at)),
                                        program->range(symbol->at)))
                 : nullptr);
  }

  Uses usesOf(const Program& program, const Symbol& symbol) const {
    return {workspace_.buffers(), settings_.request.model, folders_, program, symbol};
  }

  void references(const wire::ReferenceParams& at, Reply reply) {
    const auto [program, symbol] = symbolAt(at);
    reply(symbol ? Value(usesOf(*program, *symbol).locations(at.context.includeDeclaration))
                 : nullptr);
  }

  void rename(const RenameParams& at, wire::Callback<wire::WorkspaceEdit> reply) {
    const auto [program, symbol] = symbolAt(at);
    reply(symbol ? usesOf(*program, *symbol).rename(at.newName)
                 : failure("there is no name here to change"));
  }

  void symbols(const wire::DocumentSymbolParams& params, Reply reply) {
    const Program* program = workspace_.program(pathOf(params.textDocument.uri));
    reply(program ? Value(program->outline()) : nullptr);
  }

  void complete(const wire::TextDocumentPositionParams& at, Reply reply) {
    const Program* program = workspace_.program(pathOf(at.textDocument.uri));
    reply(program ? Value(program->complete(at.position)) : nullptr);
  }

  void lenses(const wire::DocumentSymbolParams& params, Reply reply) {
    const wire::URIForFile& uri = params.textDocument.uri;
    const Program* program = workspace_.program(pathOf(uri));
    if (!program)
      return reply(nullptr);
    const Verification* run = workspace_.verification(pathOf(uri));
    Array all;
    for (const Symbol& symbol : program->index.symbols) {
      const auto add = [&](const char* title, const char* command) {
        all.push_back(Object{{"range", program->range(symbol.at)},
                             {"command", Object{{"title", title},
                                                {"command", command},
                                                {"arguments", Array{uri, symbol.name}}}}});
      };
      if (symbol.at.file != 0 || symbol.kind < Symbol::Node || symbol.kind > Symbol::Lemma)
        continue;
      if (symbol.hasBody)
        add("Verify", "lusv.verify");
      if (symbol.contract)
        add("Check realizability", "lusv.realize");
      if (run && run->report &&
          std::ranges::count(run->results, symbol.name, &PropertyResult::node) != 0)
        add("Open report", "lusv.report");
    }
    reply(std::move(all));
  }

  void execute(const Fields& params, Reply reply) {
    const Array* arguments = params.getArray("arguments");
    const auto argument = [&](size_t i) {
      return arguments && i < arguments->size() ? (*arguments)[i].getAsString() : std::nullopt;
    };
    const std::string path = pathOf(argument(0));
    const llvm::StringRef command = params.getString("command").value_or("");
    if (!workspace_.buffers().open.contains(path))
      return reply(failure("give the URI of an open file", ErrorCode::InvalidParams));
    if (command == "lusv.report")
      return reply(showReport(path));
    if (command != "lusv.verify" && command != "lusv.realize")
      return reply(failure("unknown command '" + command.str() + "'", ErrorCode::InvalidParams));
    workspace_.verify(path, argument(1).value_or("").str(), command == "lusv.realize");
    reply(nullptr);
  }

  llvm::Expected<Value> showReport(const std::string& path) {
    const Verification* run = workspace_.verification(path);
    if (!run || !run->report)
      return failure(run ? "the run is not over yet" : "verify the file first");
    if (reports_.empty())
      if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("lusv", reports_))
        return failure("cannot make a folder for the report: " + error.message());
    const std::string file = (reports_ + "/report-" + llvm::Twine(asked_++) + ".html").str();
    if (llvm::Error error = llvm::writeToOutput(file, [&](llvm::raw_ostream& out) {
          out << run->html(path, settings_.request.model.dialect);
          return llvm::Error::success();
        }))
      return failure(toString(std::move(error)));
    const std::string uri = workspace_.buffers().uri(file).uri().str();
    if (supports(client_, {"window", "showDocument"}, "support"))
      ask("window/showDocument", Object{{"uri", uri}, {"external", true}});
    return uri;
  }

  void refreshLenses() {
    if (supports(client_, {"workspace", "codeLens"}, "refreshSupport"))
      ask("workspace/codeLens/refresh", nullptr);
  }

  const Settings& settings_;
  std::mutex lock_;
  wire::JSONTransport transport_{stdin, llvm::outs()};
  wire::MessageHandler handler_{transport_};
  Fields client_;
  std::vector<std::string> folders_;
  llvm::SmallString<128> reports_; ///< A folder, once there is one.
  int asked_ = 0;
  bool isShutDown_ = false;
  Workspace workspace_{settings_,
                       lock_,
                       {[this](Value message) {
                          transport_.notify("textDocument/publishDiagnostics", std::move(message));
                        },
                        [this] { refreshLenses(); }}};
};

} // namespace

int serve(const Settings& settings) { return Server(settings).run(); }

} // namespace lusv::lsp
