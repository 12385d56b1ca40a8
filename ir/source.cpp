#include "ir/source.h"

#include <llvm/Support/MemoryBuffer.h>

namespace lusv::ir {

llvm::StringRef SourceFile::line(unsigned number) const {
  llvm::StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  for (; number > 1 && !rest.empty(); --number)
    rest = rest.split('\n').second;
  return rest.split('\n').first.rtrim('\r');
}

SourceRef makeSource(std::string name, std::string text) {
  return std::make_shared<const SourceFile>(SourceFile{std::move(name), std::move(text)});
}

llvm::Expected<SourceRef> readSource(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return llvm::createStringError(buffer.getError(),
                                   "cannot read '" + path + "': " + buffer.getError().message());
  return makeSource(path == "-" ? "<stdin>" : path, (*buffer)->getBuffer().str());
}

} // namespace lusv::ir
