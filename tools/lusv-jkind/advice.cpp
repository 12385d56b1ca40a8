#include "tools/lusv-jkind/advice.h"

#include "tools/formats/text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fstream>

namespace lusv::jkind {

namespace fs = std::filesystem;
namespace json = llvm::json;

Advice::Advice() {
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("lusv-advice", path))
    throw std::system_error(error, "cannot make a temporary folder for advice");
  folder_ = path.str().str();
}

Advice::~Advice() {
  std::error_code left;
  fs::remove_all(folder_, left);
}

llvm::Error Advice::read(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::errorCodeToError(file.getError());
  const auto whole = llvm::expectedToOptional(formats::parseJson((*file)->getBuffer()));
  const json::Object* fields = whole ? whole->getAsObject() : nullptr;
  if (!fields || fields->getInteger("lusv_advice") != 1 || !fields->getObject("entries"))
    return llvm::createStringError("it is not advice that lusv wrote, in format 1");
  for (const auto& [name, entry] : *fields->getObject("entries"))
    if (!llvm::StringRef(name).contains('/'))
      std::ofstream(folder_ / given_.emplace_back(name.str()))
          << std::string_view(entry.getAsString().value_or(""));
  return llvm::Error::success();
}

std::string Advice::text() const {
  json::Object all, fresh;
  for (const fs::path& path : fs::directory_iterator(folder_))
    if (const auto file = llvm::MemoryBuffer::getFile(path.string()))
      (llvm::is_contained(given_, path.filename()) ? all : fresh)[path.filename().string()] =
          formats::jsonText((*file)->getBuffer().str());
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(json::Object{
                                        {"lusv_advice", 1},
                                        {"entries", std::move(fresh.empty() ? all : fresh)}})
                                 << "\n";
  return text;
}

} // namespace lusv::jkind
