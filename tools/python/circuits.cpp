// Circuits, engines and the simulator. Each object owns all that it refers to.
#include "tools/python/convert.h"
#include "tools/python/work.h"

#include <lusv/engines.h>
#include <lusv/loaded_model.h>

namespace lusv::python {
namespace {

/// What is made from one context may be used on one thread at a time.
template <class T>
struct Guarded {
  std::shared_ptr<T> value;
  std::shared_ptr<std::atomic<bool>> isBusy = std::make_shared<std::atomic<bool>>();

  T* operator->() const { return &**this; }
  T& operator*() const {
    if (*isBusy)
      raise("CircuitError", "an engine is at work on this context; use it on one thread at a time");
    return *value;
  }

  template <class Result>
  Result work(std::function<Result(T&, Work&)> job) const {
    std::ignore = **this;
    *isBusy = true;
    const std::shared_ptr<void> claim(nullptr, [flag = isBusy](void*) { *flag = false; });
    return Work::get<Result>(
        [own = value, claim, job = std::move(job)](Work& work) { return job(*own, work); });
  }
};

using Circuit = Guarded<Context>;

Net good(Net net) {
  if (!net)
    raise("CircuitError", net.error());
  return net;
}

Type typeOf(int kind, unsigned bits) {
  if (kind < Type::Boolean || kind > Type::Float)
    raise("CircuitError", "there is no such type");
  return {static_cast<Type::Kind>(kind), bits};
}

Circuit load(const nb::kwargs& given) {
  const Options options(given);
  LoadRequest request{.model = options.model()};
  options.read("path", request.path);
  options.read("text", request.text);
  auto context = Work::get<Result<Context>>([request](Work&) {
    return request.text ? Context::parse(*request.text, request.path, request.model)
                        : Context::load(request.path, request.model);
  });
  if (!context) {
    // Only this gives the error's place.
    const auto model = Work::get<LoadedModel>([request](Work&) { return LoadedModel(request); });
    require(model.failure(), convertAll(model.diagnostics()));
    raise("RequestError", context.error());
  }
  return {std::make_shared<Context>(*std::move(context))};
}

void bindContext(nb::module_& module) {
  nb::class_<Net>(module, "Net").def("id", &Net::id).def("type", [](const Net& net) {
    return nb::make_tuple(static_cast<int>(net.type().kind), net.type().bits);
  });
  nb::class_<Circuit>(module, "Context")
      .def_static("empty", [] { return Circuit{std::make_shared<Context>()}; })
      .def_static("load", &load)
      .def("input", [](const Circuit& self, const std::string& name, int kind,
                       unsigned bits) { return good(self->input(name, typeOf(kind, bits))); })
      .def("latch", [](const Circuit& self, const std::string& name, int kind,
                       unsigned bits) { return good(self->latch(name, typeOf(kind, bits))); })
      .def("number", [](const Circuit& self, const std::string& text, int kind,
                        unsigned bits) { return good(self->number(text, typeOf(kind, bits))); })
      .def("make",
           [](const Circuit& self, int op, const std::vector<Net>& operands, int kind,
              unsigned bits, unsigned index) {
             return good(self->make(static_cast<Op>(op), operands, typeOf(kind, bits), index));
           })
      .def("apply",
           [](const Circuit& self, const std::string& name, const std::vector<Net>& arguments,
              int kind,
              unsigned bits) { return good(self->apply(name, arguments, typeOf(kind, bits))); })
      .def("wire", [](const Circuit& self, const std::string& name,
                      const Net& net) { return good(self->wire(name, net)); })
      .def("find",
           [](const Circuit& self, const std::string& name) { return good(self->find(name)); })
      .def("set_initial", [](const Circuit& self, const Net& latch,
                             const Net& value) { take(self->setInitial(latch, value)); })
      .def("set_next", [](const Circuit& self, const Net& latch,
                          const Net& value) { take(self->setNext(latch, value)); })
      .def("assume",
           [](const Circuit& self, const Net& condition) { take(self->assume(condition)); })
      .def("goals",
           [](const Circuit& self) {
             nb::list all;
             for (const Goal& each : self->goals())
               all.append(nb::make_tuple(convert(each.name), each.target, each.isProperty));
             return all;
           })
      .def("diagnostics", [](const Circuit& self) { return convertAll(self->diagnostics()); })
      .def("text", [](const Circuit& self) { return convert(self->toString()); });
}

using Solver = Guarded<Engine>;

template <class T>
Solver solver(const Circuit& circuit, auto... more) {
  return {std::make_shared<T>(*circuit, more...), circuit.isBusy};
}

int solve(const Solver& self, double seconds) {
  return static_cast<int>(take(self.work<Result<Answer>>([=](Engine& engine, Work& work) {
    engine.setTimeLimit(seconds);
    engine.setInterrupt(&work.interrupt);
    return engine.solve();
  })));
}

/// Only a BMC has a depth, so this is a class of its own.
struct Bounded : Solver {};

void bindEngines(nb::module_& module) {
  nb::class_<Solver>(module, "Engine")
      .def_static("backward", &solver<BackwardReachability>)
      .def_static("pdr", &solver<Pdr>)
      .def_static("portfolio", &solver<Portfolio, unsigned>)
      .def("add_target", [](const Solver& self, const Net& net,
                            const std::string& name) { take(self->addTarget(net, name)); })
      .def("add_watch", [](const Solver& self, const Net& net,
                           const std::string& name) { take(self->addWatch(net, name)); })
      .def("minimize", [](const Solver& self, const Net& net) { take(self->minimize(net)); })
      .def("maximize", [](const Solver& self, const Net& net) { take(self->maximize(net)); })
      .def("smooth", [](const Solver& self) { self->smooth(); })
      .def("solve", &solve)
      .def("answer", [](const Solver& self,
                        const Net& net) { return static_cast<int>(take(self->answer(net))); })
      .def("optimum", [](const Solver& self,
                         const Net& net) { return static_cast<int>(take(self->optimum(net))); })
      .def(
          "trace",
          [](const Solver& self, const std::optional<Net>& net) {
            return convert(take(self.work<Result<Trace>>(
                [=](Engine& engine, Work&) { return net ? engine.trace(*net) : engine.trace(); })));
          },
          nb::arg().none())
      .def("certificate",
           [](const Solver& self, const Net& net) { return convert(take(self->certificate(net))); })
      .def("warnings", [](const Solver& self) { return convertAll(self->warnings()); });
  nb::class_<Bounded, Solver>(module, "Bmc")
      .def_static("of", [](const Circuit& circuit) { return Bounded{solver<Bmc>(circuit)}; })
      .def("configure", [](const Bounded& self, unsigned depth, bool isUpTo, bool usesInduction) {
        auto& bmc = static_cast<Bmc&>(*self);
        bmc.setDepth(depth);
        bmc.setUpToDepth(isUpTo);
        bmc.setInduction(usesInduction);
      });
}

void bindSimulator(nb::module_& module) {
  using Stepper = Guarded<Simulator>;
  nb::class_<Stepper>(module, "Simulator")
      .def_static("of",
                  [](const Circuit& circuit) {
                    return Stepper{std::make_shared<Simulator>(*circuit), circuit.isBusy};
                  })
      .def("set", [](const Stepper& self, const Net& net,
                     const std::string& value) { take(self->set(net, value)); })
      .def("step", [](const Stepper& self) { return take(self->step()); })
      .def("value", [](const Stepper& self, const Net& net) { return take(self->value(net)); });
}

} // namespace

void bindCircuits(nb::module_& module) {
  bindContext(module);
  bindEngines(module);
  bindSimulator(module);
}

} // namespace lusv::python
