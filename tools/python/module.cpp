// The private module `lusv._native`, and its calls on whole files. lusv/_native.pyi describes it.
#include "tools/formats/exit_code.h"
#include "tools/formats/report/report.h"
#include "tools/python/convert.h"
#include "tools/python/work.h"

#include <lusv/modal.h>
#include <lusv/realize.h>

namespace lusv::python {
namespace {

/// A report with all that its page shows.
struct Page {
  Report report;
  std::vector<Diagnostic> diagnostics;
  std::string path, dialect;
};

template <class Request>
Request requestFrom(const Options& options) {
  Request request;
  options.read("path", request.path);
  options.read("text", request.text);
  request.model = options.model();
  if constexpr (requires { request.jobs; }) {
    options.read("timeout", request.timeoutSeconds);
    options.read("memory", request.memoryMegabytes);
    options.read("jobs", request.jobs);
  }
  return request;
}

/// Gives the result with its diagnostics, or raises its failure.
template <class Request, class Answer>
std::pair<Answer, std::vector<Diagnostic>> ask(Answer (*call)(const Request&), const Request& given,
                                               nb::handle onResult = nb::none()) {
  const bool listens = !onResult.is_none();
  auto outcome = Work::get<std::pair<Answer, std::vector<Diagnostic>>>(
      [=, request = given](Work& work) mutable {
        std::vector<Diagnostic> said;
        request.interrupt = &work.interrupt;
        request.onDiagnostic = [&](const Diagnostic& each) { said.push_back(each); };
        if constexpr (requires { request.onResult; })
          request.onResult = [&](const PropertyResult& result) {
            if (listens)
              work.post([=] { onResult(convert(result)); });
          };
        Answer answer = call(request);
        return std::pair(std::move(answer), std::move(said));
      });
  require(outcome.first.failure, convertAll(outcome.second));
  return outcome;
}

template <class Request>
nb::object report(Report (*call)(const Request&), Request& request, const Options& options) {
  request.wantsSources = true;
  options.read("certificates", request.wantsCertificates);
  auto [found, said] = ask(call, request, options.get("on_result"));
  found.isPastLimits = {};
  const nb::object made =
      nb::module_::import_("lusv.results")
          .attr("Report")(convertAll(found.properties), convertAll(said),
                          static_cast<int>(formats::exitCode(found)), convertAll(found.objections),
                          found.implementation.empty() ? nb::none() : convert(found.implementation),
                          Page{found, said, request.path, request.model.dialect});
  return made;
}

nb::object checkModel(const nb::kwargs& given) {
  const Options options(given);
  auto request = requestFrom<CheckRequest>(options);
  for (const auto& [name, list] : {std::pair("props", &request.properties),
                                   {"reach", &request.reach},
                                   {"watch", &request.watches},
                                   {"engines", &request.engines},
                                   {"without", &request.without}})
    options.read(name, *list);
  for (const auto& [name, flag] : {std::pair("compositional", &request.compositional),
                                   {"modular", &request.modular},
                                   {"smooth", &request.smooth},
                                   {"explain", &request.explain},
                                   {"core", &request.core},
                                   {"core", &request.minimalCore},
                                   {"vacuity", &request.vacuity},
                                   {"strict", &request.strict},
                                   {"cut_sets", &request.cutSets},
                                   {"passes", &request.runsPasses}})
    options.read(name, *flag);
  options.read("minimize", request.minimize);
  options.read("maximize", request.maximize);
  options.read("depth", request.depth);
  options.read("cache", request.cache);
  return report(&check, request, options);
}

nb::object realizeModel(const nb::kwargs& given) {
  const Options options(given);
  auto request = requestFrom<RealizeRequest>(options);
  options.read("implement", request.wantsImplementation);
  options.read("all_conflicts", request.allConflicts);
  return report(&realize, request, options);
}

nb::object simulateModel(const nb::kwargs& given) {
  const Options options(given);
  auto request = requestFrom<SimulationRequest>(options);
  options.read("props", request.properties);
  options.read("watch", request.watches);
  options.read("inputs", request.inputs);
  options.read("inputs_text", request.inputsText);
  options.read("steps", request.steps);
  options.read("seed", request.seed);
  options.read("compare", request.compares);
  request.wantsTrace = true;
  const auto [run, said] = ask(&simulate, request);
  return convert(run, convertAll(said));
}

nb::object cover(const nb::kwargs& given) {
  const Options options(given);
  auto request = requestFrom<CoverageRequest>(options);
  options.read("coverage", request.criterion);
  options.read("seed", request.seed);
  options.read("tests", request.tests);
  const auto [coverage, said] =
      ask(options.get("tests").is_none() ? &generateTests : &measureCoverage, request);
  return convert(coverage, convertAll(said));
}

Source sourceFrom(const Options& options, const char* path, const char* text) {
  Source source;
  options.read(path, source.path);
  options.read(text, source.text);
  return source;
}

template <class Output>
nb::tuple modal(std::function<Output(Work&)> job) {
  const auto output = Work::get(std::move(job));
  require(output.failure, convertAll(output.diagnostics));
  return nb::make_tuple(static_cast<int>(output.status), convert(output.text),
                        convertAll(output.diagnostics));
}

nb::tuple solveFormula(const nb::kwargs& given) {
  const Options options(given);
  ModalSolveOptions settings;
  options.read("logic", settings.logic);
  options.read("jobs", settings.jobs);
  options.read("proof", settings.wantsProof);
  options.read("passes", settings.runsPasses);
  options.read("timeout", settings.timeoutSeconds);
  options.read("memory", settings.memoryMegabytes);
  return modal<ModalAnswer>(
      [settings, formula = sourceFrom(options, "path", "text")](Work& work) mutable {
        settings.interrupt = &work.interrupt;
        return solveModal(formula, settings);
      });
}

nb::tuple checkSolution(const nb::kwargs& given) {
  const Options options(given);
  std::string logic;
  options.read("logic", logic);
  return modal<ModalCheck>([logic, formula = sourceFrom(options, "path", "text"),
                            solution = sourceFrom(options, "solution", "solution_text")](Work&) {
    return checkModal(formula, solution, logic);
  });
}

void bindResults(nb::module_& module) {
  nb::class_<Page>(module, "Page").def("html", [](const Page& page) {
    return convert(Work::get<std::string>([page = page](Work& work) mutable {
      page.report.isPastLimits = [&] { return work.interrupt.load(); };
      return formats::htmlReport("lusv: " + page.path, page.report, page.diagnostics,
                                 {{"python"}, page.dialect});
    }));
  });
  nb::class_<Trace>(module, "Run")
      .def("length", &Trace::length)
      .def("steps", &Trace::steps)
      .def("rows", [](const Trace& run) { return convertAll(run.rows()); })
      .def("all_rows",
           [](const Trace& run) {
             return convertAll(
                 Work::get<std::vector<Trace::Row>>([run](Work&) { return run.allRows(); }));
           })
      .def("values", [](const Trace& run, const Net& net) { return take(run.values(net)); })
      .def("table",
           [](const Trace& run, size_t width) { return convert(run.table(width, true, true)); })
      .def("csv", [](const Trace& run) { return convert(run.csv()); });
}

} // namespace
} // namespace lusv::python

NB_MODULE(_native, module) {
  using namespace lusv::python;
  // Objects that are alive when the interpreter ends are no fault.
  nb::set_leak_warnings(false);
  bindCircuits(module);
  bindResults(module);
  module.def("version", &lusv::versionNumber);
  module.def("check", &checkModel);
  module.def("realize", &realizeModel);
  module.def("simulate", &simulateModel);
  module.def("cover", &cover);
  module.def("solve_formula", &solveFormula);
  module.def("check_solution", &checkSolution);
}
