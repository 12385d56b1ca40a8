#include "backend/portfolio/serialise.h"

#include "ir/cone.h"
#include "ir/scalar_text.h"

#include <bit>
#include <cstring>
#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

template <class T, class... Types>
concept OneOf = (std::same_as<std::remove_const_t<T>, Types> || ...);

/// A type's number means nothing to another process.
template <class T>
concept Plain =
    std::is_trivially_copyable_v<T> && !OneOf<T, DetachedTerms::Operation, ir::Parameter>;

/// A struct's fields, in the one order that both directions use. They are bound by position, so a
/// struct that gains a field does not compile until it is moved here.
template <class T>
auto fields(T& value) {
  if constexpr (OneOf<T, LemmaFound, ClaimsChecked, WorkerWarning, SmtExportReply, TruthRequest>) {
    auto& [a] = value;
    return std::tie(a);
  } else if constexpr (OneOf<T, OutcomeFound, ReplyFound, InvariantRequest, CoreReply,
                             SmtExportRequest, Hints, ir::Parameter, ir::Datatype,
                             ir::Datatype::Constructor, GameRequest, ir::Game, Conflict>) {
    auto& [a, b] = value;
    return std::tie(a, b);
  } else if constexpr (OneOf<T, DetachedClaim, DetachedTerms::Operation, ir::Datatype::Field,
                             DeadEnd>) {
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
  } else if constexpr (OneOf<T, DetachedTerms, CoreRequest, ir::Trace, ir::Function>) {
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
  } else if constexpr (OneOf<T, InvariantReply>) {
    auto& [a, b, c, d, e] = value;
    return std::tie(a, b, c, d, e);
  } else if constexpr (OneOf<T, TreeLine>) {
    auto& [a, b, c, d, e, f, g] = value;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (OneOf<T, GameReply>) {
    auto& [a, b, c, d, e, f, g, h] = value;
    return std::tie(a, b, c, d, e, f, g, h);
  } else {
    static_assert(OneOf<T, Outcome>);
    auto& [a, b, c, d, e, f, g, h, i, j] = value;
    return std::tie(a, b, c, d, e, f, g, h, i, j);
  }
}

class Serialiser {
public:
  std::string bytes;

  template <class T>
  void put(const T& value) {
    if constexpr (Plain<T>)
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    else
      std::apply([&](const auto&... field) { (put(field), ...); }, fields(value));
  }

  template <class T>
  void put(const std::vector<T>& values) {
    put(values.size());
    for (const T& value : values)
      put(value);
  }

  template <class... Types>
  void put(const std::variant<Types...>& value) {
    put(value.index());
    std::visit([&](const auto& held) { put(held); }, value);
  }

  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }

  /// Each is described only where the message first has it.
  void put(ir::Type type) {
    put(std::bit_cast<uint32_t>(type));
    if (type.isBasic() || !described_.insert(type).second)
      return;
    if (!type.isArray())
      return put(type.datatype());
    put(type.index());
    put(type.element());
  }

  void put(std::optional<ir::Type> type) {
    put(type.has_value());
    put(type.value_or(ir::Type()));
  }

  void put(const ir::Scalar& scalar) {
    const ir::Type type = scalar.type();
    put(type);
    if (type.isArray() || type.isData()) {
      put(scalar.constructor());
      return put(scalar.parts().vec());
    }
    if (type.isBool())
      put(scalar.asBool());
    else if (type.isFloat())
      put(scalar.bits().getZExtValue());
    else
      put(type.isReal() ? scalar.asReal().get_str() : ir::toString(scalar));
  }

  void put(const ir::FunctionTable& table) {
    put(table.size());
    for (const auto& [arguments, result] : table) {
      put(arguments);
      put(result);
    }
  }

  /// All its variables, assumptions and targets, and `more` if that is a value.
  void put(const ir::System& system, Value more = {}) {
    put(system.name);
    put(system.functions().vec());
    std::vector<Value> roots = ir::verdictRoots(system);
    for (const Value latch : system.latches())
      roots.insert(roots.end(),
                   {latch, system.next(latch), system.init(latch) ? system.init(latch) : latch});
    llvm::append_range(roots, ir::definitions(system));
    // Of the calls, a worker needs those that have targets, and their arguments.
    llvm::DenseMap<const ir::Call*, size_t> calls;
    std::vector<std::string> paths{""};
    for (const ir::Target& target : system.targets)
      if (target.call && calls.try_emplace(target.call.get(), paths.size()).second)
        paths.push_back(ir::pathOf(target.call));
    std::vector<size_t> arguments;
    for (const Value wire : system.wires()) {
      if (const ir::Stream& stream = system.stream(wire);
          stream.isParameter && calls.contains(stream.call.get())) {
        roots.push_back(wire);
        arguments.push_back(calls.lookup(stream.call.get()));
      }
    }
    if (more)
      roots.push_back(more);
    llvm::append_range(roots, system.inputs());
    const DetachedTerms terms = detach(system, roots);
    put(terms);
    for (const auto& [op, parameter, arity] : terms.operations) {
      if (!isVariable(op))
        continue;
      const ir::Stream& stream =
          system.stream((op == Op::Input ? system.inputs() : system.latches())[parameter.index]);
      put(stream.name);
      put(stream.role);
    }
    put(paths);
    put(system.assumptions.size());
    put(system.targets.size());
    for (const ir::Target& target : system.targets) {
      put(target.name);
      put(target.kind);
      put(calls.lookup(target.call.get()));
      put(target.cases.size());
    }
    for (uint32_t function = 0; function < system.functions().size(); ++function)
      put(bool(system.definition(function)));
    put(arguments);
  }

  void put(const VerifyRequest& request) {
    const auto& [system, passes, engines, settings, hints, portfolio] = request;
    put(passes);
    put(engines);
    put(settings);
    put(system, settings.objective.stream);
    put(hints);
    put(portfolio);
  }

private:
  std::set<ir::Type> described_;
};

class Deserialiser {
public:
  explicit Deserialiser(llvm::StringRef bytes) : rest_(bytes) {}

  template <class T>
  T take() {
    T value{};
    get(value);
    return value;
  }

private:
  llvm::StringRef takeBytes(size_t count) {
    return std::exchange(rest_, rest_.drop_front(count)).take_front(count);
  }

  template <class T>
  void get(T& value) {
    if constexpr (Plain<T>)
      std::memcpy(&value, takeBytes(sizeof value).begin(), sizeof value);
    else
      std::apply([&](auto&... field) { (get(field), ...); }, fields(value));
  }

  template <class T>
  void get(std::vector<T>& values) {
    values.resize(take<size_t>());
    for (T& value : values)
      get(value);
  }

  template <class... Types>
  void get(std::variant<Types...>& value) {
    auto index = take<size_t>();
    ((index-- == 0 ? get(value.template emplace<Types>()) : void()), ...);
  }

  void get(std::string& text) { text = takeBytes(take<size_t>()); }

  void get(ir::Type& type) {
    const auto theirs = type = std::bit_cast<ir::Type>(take<uint32_t>());
    if (type.isBasic())
      return;
    if (const auto known = types_.find(theirs); known != types_.end()) {
      type = known->second;
    } else if (type.isArray()) {
      const auto index = take<ir::Type>();
      type = ir::Type::array(index, take<ir::Type>());
    } else {
      const auto described = take<ir::Datatype>();
      type = type.isSort() ? ir::Type::sort(described.name) : ir::Type::data(described);
    }
    types_[theirs] = type;
  }

  void get(std::optional<ir::Type>& type) {
    const bool isGiven = take<bool>();
    if (const auto given = take<ir::Type>(); isGiven)
      type = given;
  }

  void get(ir::Scalar& scalar) {
    const auto type = take<ir::Type>();
    if (type.isArray() || type.isData()) {
      const auto constructor = take<uint32_t>();
      scalar = ir::Scalar::compound(type, constructor, take<std::vector<ir::Scalar>>());
      return;
    }
    scalar = type.isBool()    ? ir::Scalar::boolean(take<bool>())
             : type.isFloat() ? ir::Scalar::floatFromBits(type, take<uint64_t>())
             : type.isReal()  ? ir::Scalar::real(mpq_class(take<std::string>()))
                              : ir::Scalar::ofInteger(type, mpz_class(take<std::string>()));
  }

  void get(ir::FunctionTable& table) {
    for (auto left = take<size_t>(); left > 0; --left)
      get(table[take<std::vector<ir::Scalar>>()]);
  }

  void get(ir::System& system, Value* more = nullptr) {
    get(system.name);
    for (ir::Function& function : take<std::vector<ir::Function>>())
      system.addFunction(std::move(function));
    const std::vector<Value> roots =
        attach(system, take<DetachedTerms>(), [&](Op op, ir::Parameter parameter) {
          ir::Stream stream{take<std::string>(), take<ir::Role>()};
          return op == Op::Input ? system.addInput(parameter.type, std::move(stream))
                                 : system.addLatch(parameter.type, std::move(stream));
        });
    std::vector<ir::CallRef> calls;
    for (const std::string& path : take<std::vector<std::string>>())
      calls.push_back(calls.empty() ? nullptr : std::make_shared<ir::Call>(nullptr, "", path));
    auto next = roots.begin();
    for (auto left = take<size_t>(); left > 0; --left)
      system.assumptions.push_back({*next++});
    system.targets.resize(take<size_t>());
    for (ir::Target& target : system.targets) {
      get(target.name);
      get(target.kind);
      target.call = calls[take<size_t>()];
      for (auto left = take<size_t>(); left > 0; --left)
        target.cases.push_back(*next++);
    }
    for (size_t i = 0; i < system.latches().size(); ++i, next += 3) {
      system.setNext(next[0], next[1]);
      system.setInit(next[0], next[2] == next[0] ? Value() : next[2]);
    }
    for (uint32_t function = 0; function < system.functions().size(); ++function)
      if (take<bool>())
        system.define(function, *next++);
    for (const size_t call : take<std::vector<size_t>>())
      system.addWire(*next++,
                     {.name = calls[call]->name + ".", .call = calls[call], .isParameter = true});
    if (more && *more)
      *more = *next;
  }

  void get(VerifyRequest& request) {
    auto& [system, passes, engines, settings, hints, portfolio] = request;
    get(passes);
    get(engines);
    get(settings);
    get(system, &settings.objective.stream);
    get(hints);
    get(portfolio);
  }

  llvm::StringRef rest_;
  std::map<ir::Type, ir::Type> types_; ///< From the sender's to this process's.
};

} // namespace

template <class Message>
std::string serialise(const Message& message) {
  Serialiser serialiser;
  serialiser.put(message);
  return std::move(serialiser.bytes);
}

template <class Message>
Message deserialise(llvm::StringRef bytes) {
  return Deserialiser(bytes).take<Message>();
}

template std::string serialise(const WorkerRequest&);
template std::string serialise(const WorkerUpdate&);
template std::string serialise(const WorkerEvent&);
template WorkerRequest deserialise(llvm::StringRef);
template WorkerUpdate deserialise(llvm::StringRef);
template WorkerEvent deserialise(llvm::StringRef);

} // namespace lusv::backend
