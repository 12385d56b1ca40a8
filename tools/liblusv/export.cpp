#include <lusv/loaded_model.h>

#include "backend/export/btor2.h"
#include "backend/export/dot.h"
#include "backend/export/kripke.h"
#include "backend/portfolio/scheduler.h"
#include "ir/cone.h"
#include "ir/formula.h"
#include "passes/passes.h"
#include "tools/liblusv/modal_targets.h"

#include <llvm/Support/Regex.h>

namespace lusv {
namespace {

using ir::Op;
using ir::Value;

class Exporter {
public:
  Exporter(const detail::Model::Origin& origin, const ExportRequest& request,
           ir::Diagnostics& diagnostics)
      : request_(request), model_(origin, detail::byElements(request.model), diagnostics),
        modal_(model_, request.model), node_(withAtoms()), system_(node_.system) {}

  std::string run() {
    const std::string& format = request_.format;
    if (!llvm::is_contained({"chc", "vmt", "btor2", "dot", "kripke"}, format))
      model_.refuse(Failure::Request,
                    "the format is one of chc, vmt, btor2, dot, kripke, not '" + format + "'");
    if (format == "kripke")
      return kripke();

    std::erase_if(system_.targets, [](const ir::Target& each) { return each.isAuxiliary; });
    modal_.addDeclared(node_, request_.properties);
    model_.selectProperties(&system_, request_.properties);
    modal_.addFiles(node_);
    model_.addReachTargets(&system_, request_.reach);
    for (const ir::Target& target : system_.targets)
      if (target.origin == ir::Target::Origin::Modal && format != "dot")
        refuse("the modal property '" + target.name + "'; choose others with --prop",
               target.location);
    simplify();
    if (format == "dot")
      return backend::dot(system_);
    refuseBinders();
    if (format != "vmt")
      refuseFunctions();
    // A solver for the logic HORN skips a clause with floats, and may then answer `sat`.
    if (format == "chc")
      refuseTypes(
          [](ir::Type type) { return type.has(ir::Type::Float) || type.has(ir::Type::Sort); });
    if (format != "btor2")
      return inWorker(format == "chc" ? backend::SmtExportRequest::Chc
                                      : backend::SmtExportRequest::Vmt);
    refuseTypes([](ir::Type type) { return !type.isBool() && !type.isBitVec(); });
    return backend::btor2(system_);
  }

private:
  ir::Inlined withAtoms() {
    const std::string node = model_.onlyMainNode();
    if (request_.format == "kripke")
      modal_.readAtomsOfOptions(node);
    else
      modal_.readAtoms(node, request_.properties);
    return model_.inlined(node);
  }

  [[noreturn]] void refuse(const llvm::Twine& what, const ir::Location& at = {}) const {
    model_.refuse(Failure::Input, request_.format + " cannot express " + what, at);
  }

  void simplify() {
    if (request_.runsPasses)
      system_ = passes::simplify(system_, passes::defaultPipeline()).system;
  }

  void refuseBinders() const {
    for (const Value value : ir::fullCone(system_, ir::verdictRoots(system_))) {
      if (system_.isRecursiveCall(value))
        refuse("the recursive function '" + system_.functions()[system_.index(value)].name + "'");
      if (system_.op(value) == Op::Merge)
        refuse("the union, intersection or difference of sets, or the equality of maps");
      if (isBinder(system_.op(value)))
        refuse("a quantifier over many values, or all the elements of an array of unknown size");
    }
  }

  void refuseFunctions() {
    passes::Statistics unused;
    system_ = passes::cone(system_, unused).system;
    for (uint32_t id = 0; id < system_.size(); ++id)
      if (system_.op({id}) == Op::Apply)
        refuse("the unknown function '" + system_.functions()[system_.index({id})].name + "'");
  }

  void refuseTypes(llvm::function_ref<bool(ir::Type)> isRefused) const {
    const auto advice = [&](Value value) {
      return toString(system_.type(value)) +
             (system_.type(value).isInt() ? "; try --inttype int32" : "");
    };
    for (const Value stream :
         llvm::concat<const Value>(system_.inputs(), system_.wires(), system_.latches()))
      if (isRefused(system_.type(stream)))
        refuse("'" + system_.stream(stream).name + "', of type " + advice(stream),
               system_.stream(stream).location);
    for (const Value value : ir::fullCone(system_, ir::verdictRoots(system_)))
      if (isRefused(system_.type(value)))
        refuse("a value of type " + advice(value));
  }

  /// Only workers load Z3, which prints these formats.
  std::string inWorker(backend::SmtExportRequest::Format format) {
    if (system_.targets.empty())
      model_.refuse(Failure::Request,
                    "there is nothing to export: declare a property, or give --prop or --reach");
    std::string text, trouble;
    backend::Scheduler scheduler({});
    scheduler.submit(
        backend::SmtExportRequest{system_, format},
        [&](const std::optional<backend::SmtExportReply>& reply) {
          text = reply ? reply->text : "";
        },
        [&](const std::string& warning) { trouble = warning; });
    if (llvm::Error error = scheduler.run())
      trouble = llvm::toString(std::move(error));
    if (text.empty())
      model_.refuse(Failure::Other, trouble);
    return text;
  }

  std::string kripke() {
    std::map<std::string, Value> atoms;
    const llvm::Regex isProposition("^[A-Za-z_][A-Za-z0-9_]*$");
    for (const Value stream : detail::visibleStreams(system_))
      if (const std::string& name = system_.stream(stream).name;
          system_.type(stream).isBool() && isProposition.match(name))
        atoms[ir::propositionName(name)] = stream;
    for (const auto& [name, stream] : modal_.atoms)
      atoms[name] = modal_.stream(system_, stream);

    backend::Labelling labelling{.rootsAtInitial = request_.model.modal.atInitial};
    uint32_t highest = 0;
    for (const auto& [name, stream] : atoms)
      highest = std::max(highest, ir::dimacsNumber(name));
    std::string text = "s SATISFIABLE\n";
    system_.targets.clear();
    for (const auto& [name, stream] : atoms) {
      system_.targets.push_back({name, {stream}});
      if (labelling.variables.emplace_back(ir::dimacsNumber(name)) == 0)
        text += "c variable " + std::to_string(labelling.variables.back() = ++highest) + " " +
                name + "\n";
    }
    for (const auto& [number, stream] : modal_.relations) {
      system_.targets.push_back(
          {"relation " + std::to_string(number), {modal_.stream(system_, stream)}});
      labelling.relations.push_back(number);
    }
    simplify();
    refuseBinders();
    refuseFunctions();
    refuseTypes([](ir::Type type) { return !type.isBasic(); });
    const std::optional<std::string> graph =
        backend::kripke(system_, labelling, model_.diagnostics());
    if (!graph)
      throw detail::Refusal{Failure::Input};
    return text + *graph;
  }

  const ExportRequest& request_;
  detail::Model model_;
  detail::ModalTargets modal_;
  ir::Inlined node_;
  ir::System& system_;
};

Export exportFrom(const detail::Model::Origin& origin, const ExportRequest& request) {
  Export result;
  ir::Diagnostics diagnostics;
  try {
    result.text = Exporter(origin, request, diagnostics).run();
  } catch (const detail::Refusal& refusal) {
    result.failure = refusal.failure;
  }
  result.diagnostics = detail::publish(diagnostics);
  return result;
}

} // namespace

Export exportModel(const ExportRequest& request) { return exportFrom({request.path}, request); }

Export LoadedModel::exportAs(const ExportRequest& request) const {
  return loaded_ ? exportFrom({.loaded = loaded_}, request) : Export{failure_, "", diagnostics_};
}

} // namespace lusv
