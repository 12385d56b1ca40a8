#include "ir/arrays.h"
#include "ir/compound_text.h"
#include "ir/scalar_text.h"
#include "ir/trace.h"
#include "tools/formats/csv/csv.h"
#include "tools/liblusv/element_columns.h"
#include "tools/liblusv/model.h"
#include "tools/liblusv/old_columns.h"
#include "tools/liblusv/stimulus.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/Regex.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace lusv::detail {
namespace {

using ir::Value;

/// For a variable that the file leaves open: the value nearest to zero in its subrange.
ir::Scalar defaultOf(const ir::System& system, Value variable) {
  const ir::Type type = system.type(variable);
  const ir::SourceType* source = system.stream(variable).type.get();
  if (source && source->low && *source->low > 0)
    return ir::Scalar::ofInteger(type, *source->low);
  if (source && source->high && *source->high < 0)
    return ir::Scalar::ofInteger(type, *source->high);
  return ir::Scalar::zero(type);
}

/// What stands before the bracket that the last one closes, and what follows it.
std::pair<llvm::StringRef, llvm::StringRef> splitCall(llvm::StringRef heading) {
  int depth = 0;
  for (size_t i = heading.size(); i-- > 0;)
    if (depth += heading[i] == ')' ? 1 : heading[i] == '(' ? -1 : 0; depth == 0)
      return {heading.take_front(i), heading.drop_front(i + 1)};
  return {heading, ""};
}

class CsvStimulus : public Stimulus {
public:
  CsvStimulus(const ir::System& system, const std::string& path,
              const std::optional<std::string>& text, ir::Diagnostics& diagnostics)
      : system_(system), diagnostics_(diagnostics), source_(ir::makeSource(path, "")),
        file_(text ? "" : path, std::ios::binary), text_(text.value_or("")),
        reader_(text          ? text_
                : path == "-" ? std::cin
                              : file_),
        tables_(system.functions().size()), oldColumns_(system) {
    if (!text && path != "-" && (!file_ || std::filesystem::is_directory(path))) {
      diagnostics.error({}, "cannot read '" + path +
                                "': " + llvm::sys::StrError(file_ ? EISDIR : errno));
      throw Refusal{Failure::Request};
    }
    llvm::StringSet<> names{"step", "#step"};
    for (const llvm::ArrayRef<Value> named : {system.inputs(), system.latches(), system.wires()})
      for (const Value stream : named)
        names.insert(llvm::StringRef(system.stream(stream).name).split('[').first.lower());
    auto header = reader_.header(
        [&](llvm::StringRef cell) { return names.contains(cell.split('[').first.lower()); });
    if (!header)
      fail("the file is empty; it needs a header that names the inputs");
    header_ = std::move(*header);
    if (llvm::any_of(header_, [](llvm::StringRef cell) { return cell.contains('\0'); }))
      fail("this is not a text file: it holds zero bytes, as binary and UTF-16 files do. Save it "
           "as CSV in UTF-8");
    findColumns();
  }

  bool drive(uint64_t step, ir::Evaluator& evaluator) override {
    if (!reader_.next(cells_)) {
      if (step == 0)
        fail("the file has a header, but no rows");
      return false;
    }
    if (reader_.isUnclosed())
      fail("a quote in this row is never closed");
    while (cells_.size() > header_.size() && cells_.back().empty())
      cells_.pop_back();
    if (cells_.size() > header_.size())
      fail("this row has " + llvm::Twine(cells_.size()) + " cells, and the header " +
           llvm::Twine(header_.size()) + "; is there a comma in a number that is not quoted?");
    cells_.resize(header_.size());
    checkStepNumber(step);
    heldSteps_ = 1;
    if (repeatColumn_ && !cells_[*repeatColumn_].empty()) {
      constexpr uint64_t mostSteps = uint64_t{1} << 60;
      const mpz_class count = parse(*repeatColumn_, step, ir::Type::integer(), nullptr).asInt();
      if (count < 1 || count + step > mostSteps)
        fail("'#repeat' must be at least 1, and the run at most " + llvm::Twine(mostSteps) +
             " steps long");
      heldSteps_ = count.get_ui();
    }
    std::vector<Value> absent;
    for (const auto& [variable, column] : columns_) {
      if (cells_[column] == ir::absentText && system_.presence(variable) &&
          system_.op(variable) == ir::Op::Input) {
        evaluator.set(absent.emplace_back(variable), defaultOf(system_, variable));
        continue;
      }
      const bool isLatch = system_.op(variable) == ir::Op::Latch;
      const ir::Stream& stream = system_.stream(variable);
      if (isLatch && step > 0 && (cells_[column].empty() || system_.next(variable) != variable))
        continue;
      const ir::Scalar value = parse(column, step, system_.type(variable), stream.type.get());
      if (isLatch && step > 0 && value != evaluator.get(variable))
        fail("'" + stream.name + "' is constant, but its value changes at step " +
             llvm::Twine(step));
      evaluator.set(variable, value);
    }
    std::map<size_t, ir::Scalar> arrays;
    for (const auto& [variable, column, indices] : arrayColumns_) {
      if (step > 0 && system_.op(variable) == ir::Op::Latch)
        continue;
      ir::Type type = system_.type(variable);
      for (size_t i = 0; i < indices.size(); ++i)
        type = ir::Type::array(ir::Type::integer(), type);
      if (!arrays.contains(column) || arrays.at(column).type() != type)
        arrays[column] = parse(column, step, type, system_.stream(variable).type.get());
      const ir::Scalar* element = &arrays.at(column);
      for (const ir::Scalar& index : indices)
        element = &ir::readArray(*element, index);
      evaluator.set(variable, *element);
    }
    for (const auto& [variable, elements] : elementColumns_) {
      if (step > 0 && system_.op(variable) == ir::Op::Latch)
        continue;
      ir::Scalar array = defaultOf(system_, variable);
      for (const auto& [column, indices] : elements)
        array = withElement(
            array, indices,
            parse(column, step, array.type().leaf(), system_.stream(variable).type.get()));
      evaluator.set(variable, array);
    }
    if (step == 0)
      start(evaluator);
    if (!absent.empty())
      evaluator.evaluate();
    for (const Value input : absent)
      if (evaluator.holds(system_.presence(input)))
        fail("'" + system_.stream(input).name + "' is absent at step " + llvm::Twine(step) +
             ", but its clock holds there; give it a value");
    return true;
  }

  uint64_t heldSteps() const override { return heldSteps_; }
  bool canRetry() const override { return false; }
  const std::vector<ir::FunctionTable>* tables() const override { return &tables_; }

  ir::Scalar apply(uint32_t number, llvm::ArrayRef<ir::Scalar> arguments) override {
    if (const auto found = tables_[number].find(arguments); found != tables_[number].end())
      return found->second;
    if (const auto otherwise = tables_[number].find({}); otherwise != tables_[number].end())
      return otherwise->second;
    if (std::optional<ir::Scalar> given = oldColumns_.find(number, arguments, *evaluator_))
      return tables_[number][arguments] = *given;
    const ir::Function& function = system_.functions()[number];
    ir::Scalar zero = ir::Scalar::zero(function.result);
    if (defaulted_.insert(number).second)
      diagnostics_.note({source_}, "the file leaves '" + entryHeading(function, arguments) +
                                       "' open; taking " + ir::toString(zero) +
                                       " for it, and wherever else it leaves that function open");
    return zero;
  }

  std::vector<std::string> spareHeadings() const override {
    std::vector<std::string> spare = header_;
    for (const size_t column : llvm::make_second_range(columns_))
      spare[column].clear();
    for (const auto& elements : llvm::make_second_range(elementColumns_))
      for (const size_t column : llvm::make_first_range(elements))
        spare[column].clear();
    for (const auto& each : arrayColumns_)
      spare[std::get<size_t>(each)].clear();
    for (const std::optional<size_t> column : {stepColumn_, repeatColumn_})
      if (column)
        spare[*column].clear();
    return spare;
  }

  llvm::StringRef cell(size_t column) const override { return cells_[column]; }

  ir::Scalar parse(size_t column, uint64_t step, ir::Type type,
                   const ir::SourceType* source) override {
    std::string text = cells_[column];
    const auto refuse = [&](const llvm::Twine& why) {
      fail("bad value for '" + header_[column] + "' in row " + llvm::Twine(reader_.line()) +
           " (step " + llvm::Twine(step) + "): " + why);
    };
    static const llvm::Regex grouped("^[-+]?[1-9][0-9]{0,2}(\\.[0-9]{3})+$");
    if (text.empty())
      refuse("the cell is empty");
    if (const size_t comma = text.find(',');
        comma != std::string::npos && type.isBasic() && !type.isBool()) {
      if (llvm::Regex("^[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]*)?$").match(text))
        refuse("the comma in '" + text + "' could mark decimals or thousands; write it without");
      text[comma] = '.';
      hasDecimalComma_ = true;
    } else if (reader_.separator() != ',' && type.isBasic() && llvm::is_contained(text, '.') &&
               grouped.match(text)) {
      if (type.isInt() || type.isBitVec())
        refuse("the point in '" + text + "' could mark decimals or thousands; write it without");
      pointed_ = text;
    }
    if (hasDecimalComma_ && !pointed_.empty())
      refuse("this file has decimal commas, so the point in '" + pointed_ +
             "' could mark decimals or thousands; write it with a comma, or without");
    llvm::Expected<ir::Scalar> value = ir::parseDisplayed(text, type, source);
    if (!value)
      refuse(llvm::toString(value.takeError()));
    return std::move(*value);
  }

private:
  [[noreturn]] void fail(const llvm::Twine& message) const {
    diagnostics_.error({source_, reader_.line()}, message);
    throw Refusal{Failure::Input};
  }

  void start(ir::Evaluator& evaluator) {
    readFunctions();
    evaluator_ = &evaluator;
    const std::vector<Value> rests = oldColumns_.rests();
    for (const auto& [variable, value] : defaults_)
      evaluator.set(variable, llvm::is_contained(rests, variable)
                                  ? ir::Scalar::ofInteger(value.type(), variable.id)
                                  : value);
  }

  /// A heading in other letter case stands for a name only if it can mean nothing else.
  std::optional<size_t> findColumn(llvm::StringRef name, llvm::ArrayRef<Value> rivals) const {
    std::vector<size_t> exact, alike;
    for (const auto [i, cell] : llvm::enumerate(header_))
      if (name.equals_insensitive(cell) && (name == cell || !system_.find(cell)))
        (name == cell ? exact : alike).push_back(i);
    const std::vector<size_t>& found = exact.empty() ? alike : exact;
    if (found.size() > 1)
      fail("the header has more than one column for '" + name + "'");
    if (found.empty())
      return std::nullopt;
    for (const Value rival : exact.empty() ? rivals : llvm::ArrayRef<Value>())
      if (const std::string& other = system_.stream(rival).name;
          other != name && name.equals_insensitive(other) && !llvm::is_contained(header_, other))
        fail("column '" + header_[found[0]] + "' could be '" + name + "' or '" + other +
             "'; match its letter case");
    return found[0];
  }

  bool findElements(Value variable) {
    for (size_t column = 0; column < header_.size() && system_.type(variable).isArray(); ++column)
      if (auto indices =
              indicesIn(header_[column], system_.stream(variable).name, system_.type(variable)))
        elementColumns_[variable].emplace(column, std::move(*indices));
    return elementColumns_.contains(variable);
  }

  bool findArray(Value variable) {
    for (auto& [name, indices] : arraysOf(system_.stream(variable).name)) {
      if (const std::optional<size_t> column =
              system_.find(name) ? std::nullopt : findColumn(name, {})) {
        arrayColumns_.emplace_back(variable, *column, std::move(indices));
        return true;
      }
    }
    return false;
  }

  void findColumns() {
    std::vector<Value> choices(system_.inputs());
    llvm::copy_if(system_.latches(), std::back_inserter(choices),
                  [&](Value latch) { return !system_.init(latch); });
    std::vector<std::string> missing, open;
    for (const Value variable : choices) {
      const ir::Stream& stream = system_.stream(variable);
      if (const std::optional<size_t> column = findColumn(stream.name, choices))
        columns_.emplace_back(variable, *column);
      else if (findElements(variable) || findArray(variable))
        continue;
      else if (system_.op(variable) == ir::Op::Input && stream.role == ir::Role::Input)
        missing.push_back(stream.name);
      else
        defaults_.emplace_back(variable, defaultOf(system_, variable));
    }
    for (const auto& [variable, value] : defaults_)
      open.push_back("'" + system_.stream(variable).name +
                     "' = " + ir::display(value, system_.stream(variable).type.get()));
    if (!missing.empty())
      fail("the header has no column for input '" + llvm::join(missing, "', '") + "'" +
           ir::didYouMean(missing[0], header_));
    if (!open.empty())
      diagnostics_.note({source_},
                        "the file leaves some values open; taking " + llvm::join(open, ", "));
    repeatColumn_ = findColumn("#repeat", {});
    stepColumn_ = findColumn("#step", {});
    if (!stepColumn_ && !system_.find("step"))
      stepColumn_ = findColumn("step", {});
    if (llvm::is_contained(llvm::make_second_range(columns_), stepColumn_))
      stepColumn_.reset();
  }

  /// Rows that were sorted or lost would otherwise run as a different trace.
  void checkStepNumber(uint64_t step) {
    if (!stepColumn_ || cells_[*stepColumn_].empty())
      return;
    const mpz_class number = parse(*stepColumn_, step, ir::Type::integer(), nullptr).asInt();
    if (step == 0)
      firstNumber_ = number;
    if (number != firstNumber_ + step)
      fail("this row is numbered " + number.get_str() + ", but step " +
           mpz_class(firstNumber_ + step).get_str() + " comes next");
  }

  void readFunctions() {
    for (size_t column = 0; column < header_.size(); ++column) {
      if (!cells_[column].empty())
        oldColumns_.add(header_[column],
                        [&](ir::Type type) { return parse(column, 0, type, nullptr); });
      const auto [name, list] = splitCall(header_[column]);
      const auto functions = system_.functions();
      auto function =
          llvm::find_if(functions, [&](const ir::Function& each) { return each.name == name; });
      if (function == functions.end())
        function = llvm::find_if(functions, [&](const ir::Function& each) {
          return name.equals_insensitive(each.name);
        });
      if (function == functions.end() || !list.ends_with(")") || cells_[column].empty())
        continue;
      const auto texts = ir::splitOutsideBrackets(list.drop_back(), ',');
      if (list == "_)")
        tables_[function - functions.begin()][{}] = parse(column, 0, function->result, nullptr);
      std::vector<ir::Scalar> arguments;
      for (const auto [text, type] : llvm::zip(texts, function->parameters))
        if (auto argument =
                llvm::expectedToOptional(ir::parseScalar(text.trim(), type, text.contains('-'))))
          arguments.push_back(std::move(*argument));
      // Any other heading of this shape is a property's text, such as `f(x)`.
      if (arguments.size() == texts.size() && arguments.size() == function->parameters.size())
        tables_[function - functions.begin()][arguments] =
            parse(column, 0, function->result, nullptr);
    }
  }

  const ir::System& system_;
  ir::Diagnostics& diagnostics_;
  ir::SourceRef source_;
  std::ifstream file_;
  std::istringstream text_;
  formats::CsvReader reader_;
  std::vector<std::string> header_, cells_;
  std::vector<std::pair<Value, size_t>> columns_;
  std::map<Value, std::map<size_t, std::vector<ir::Scalar>>> elementColumns_;
  std::vector<std::tuple<Value, size_t, std::vector<ir::Scalar>>> arrayColumns_;
  std::vector<std::pair<Value, ir::Scalar>> defaults_;
  std::optional<size_t> stepColumn_, repeatColumn_;
  uint64_t heldSteps_ = 1;
  mpz_class firstNumber_;
  bool hasDecimalComma_ = false;
  std::string pointed_; ///< A number whose point would mark thousands, beside decimal commas.
  std::vector<ir::FunctionTable> tables_;
  std::set<uint32_t> defaulted_;
  OldColumns oldColumns_;
  const ir::Evaluator* evaluator_ = nullptr;
};

} // namespace

std::unique_ptr<Stimulus> csvStimulus(const ir::System& system, const std::string& path,
                                      const std::optional<std::string>& text,
                                      ir::Diagnostics& diagnostics) {
  return std::make_unique<CsvStimulus>(system, path, text, diagnostics);
}

} // namespace lusv::detail
