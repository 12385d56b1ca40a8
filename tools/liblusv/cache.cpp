#include "tools/liblusv/cache.h"

#include "ir/tuning.h"
#include "tools/liblusv/cache_entry.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

namespace lusv::detail {
namespace {

namespace fs = std::filesystem;

/// A name has three such parts: for the node, the model's file, and the properties.
constexpr size_t partSize = 13;

std::string part(const std::string& text) {
  return llvm::formatv("{0:x-12}", llvm::xxh3_64bits(text) >> 16);
}

} // namespace

llvm::Expected<Cache> Cache::open(const std::string& folder, const std::string& modelPath,
                                  Say say) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    return llvm::createStringError("cannot use '" + folder + "' as a cache: " + error.message());
  Cache cache;
  cache.folder_ = folder;
  cache.modelPath_ = fs::weakly_canonical(modelPath, error);
  cache.say_ = std::move(say);
  cache.list();
  return cache;
}

/// Another run may remove a file at any time, and then it does not count.
void Cache::list() {
  static const llvm::Regex entry(
      "^[0-9a-f]{12}-[0-9a-f]{12}-[0-9a-f]{12}\\.json(\\.temp-stream-[0-9a-f]+)?$");
  files_.clear();
  std::error_code error, gone;
  for (fs::directory_iterator each(folder_, error); !error && each != fs::directory_iterator();
       each.increment(error))
    if (const File file{each->last_write_time(gone), each->file_size(gone)};
        !gone && entry.match(each->path().filename().string()))
      files_[each->path().filename()] = file;
}

/// The entry itself; or else the newest for the same node, of this file if there are any.
std::vector<std::string> Cache::standIns(const std::string& name) const {
  std::vector<std::string> found;
  for (size_t parts = 3; parts > 0 && found.empty(); --parts) {
    const std::string prefix = name.substr(0, parts * partSize);
    for (auto each = files_.lower_bound(prefix);
         each != files_.end() && each->first.starts_with(prefix); ++each)
      if (each->first.ends_with(".json"))
        found.push_back(each->first);
  }
  std::ranges::sort(found, std::greater(),
                    [&](const std::string& each) { return files_.at(each).used; });
  found.resize(std::min(found.size(), tuning::cacheMostStandIns));
  return found;
}

void Cache::load(const std::string& name, backend::VerifyRequest& request) {
  const fs::path path = folder_ / name;
  const auto text = llvm::MemoryBuffer::getFile(path.string());
  if (text.getError() == std::errc::no_such_file_or_directory)
    return;
  if (llvm::Error error = text ? readCacheEntry((*text)->getBuffer(), request.system, request.hints)
                               : llvm::errorCodeToError(text.getError())) {
    say_({ir::Severity::Note,
          {},
          "skipped the cache entry '" + path.string() + "': " + llvm::toString(std::move(error))});
    files_.erase(name);
  }
}

void Cache::attend(const ir::Inlined& model, backend::VerifyRequest& request,
                   backend::VerifyCallbacks& callbacks) {
  // A worker adds variables of its own to lower a modal property.
  if (request.system.targets[0].origin == ir::Target::Origin::Modal)
    return;
  std::string node = model.system.name, targets;
  for (const std::string& callee : llvm::make_second_range(model.abstracted))
    node += "\n" + callee;
  for (const ir::Target& target : request.system.targets)
    targets += target.name + "\n";
  const std::string name = part(node) + "-" + part(modelPath_) + "-" + part(targets) + ".json";
  for (const std::string& each : standIns(name))
    load(each, request);
  if (request.settings.objective.kind)
    request.hints.traces.clear();
  request.settings.reportsClaims = true;

  Findings& found = findings_.emplace(name, Findings{&model.system})->second;
  const auto note = [&found](uint32_t target, const backend::Outcome& outcome) {
    found.isNews |= outcome.verdict != backend::Reachability::Unknown;
    if (outcome.verdict == backend::Reachability::Reachable)
      found.traces[target] = outcome.trace;
  };
  callbacks.checked = [&found](const backend::DetachedProof& claims) {
    llvm::append_range(found.claims, claims);
  };
  callbacks.settled = [&found, note, next = callbacks.settled](
                          uint32_t target, backend::Outcome outcome, backend::Stop stop) {
    note(target, outcome);
    found.wasCut |= stop == backend::Stop::Interrupted;
    next(target, std::move(outcome), stop);
  };
  callbacks.shorter = [note, next = callbacks.shorter](uint32_t target, backend::Outcome outcome) {
    note(target, outcome);
    next(target, std::move(outcome));
  };
}

void Cache::save() {
  for (auto& [name, found] : findings_) {
    if (!found.isNews || (found.wasCut && files_.contains(name)))
      continue;
    backend::Hints evidence{std::move(found.claims)};
    std::set<std::tuple<const decltype(ir::Trace::inputs)&, const decltype(ir::Trace::initial)&,
                        const decltype(ir::Trace::repeats)&, const decltype(ir::Trace::functions)&>>
        seen;
    for (const ir::Trace& trace : llvm::make_second_range(found.traces))
      if (seen.emplace(trace.inputs, trace.initial, trace.repeats, trace.functions).second)
        evidence.traces.push_back(trace);
    const std::string text = writeCacheEntry(*found.system, evidence);
    if (llvm::Error error =
            llvm::writeToOutput((folder_ / name).string(), [&](llvm::raw_ostream& out) {
              out << text;
              return llvm::Error::success();
            }))
      return say_({ir::Severity::Warning,
                   {},
                   "cannot write to the cache: " + llvm::toString(std::move(error))});
  }
  prune();
}

void Cache::prune() {
  list();
  std::vector<std::pair<std::string, File>> all(files_.begin(), files_.end());
  std::ranges::sort(all, std::greater(), [](const auto& each) { return each.second.used; });
  uintmax_t bytes = 0;
  std::error_code gone;
  for (const auto [count, each] : llvm::enumerate(all)) {
    bytes += each.second.bytes;
    if (count >= tuning::cacheMostEntries || bytes > tuning::cacheMostBytes)
      fs::remove(folder_ / each.first, gone);
  }
}

} // namespace lusv::detail
