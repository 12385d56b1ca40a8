#include "ir/diagnostics.h"

#include <catch2/catch_test_macros.hpp>

#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

using namespace lusv::ir;

namespace {

Span find(const SourceRef& source, const std::string& first, const std::string& last) {
  return {source.get(), static_cast<uint32_t>(source->text.find(first)),
          static_cast<uint32_t>(source->text.find(last) + last.size())};
}

std::string drawn(const std::string& text, const std::string& first, const std::string& last) {
  const SourceRef source = makeSource("f", text);
  return render({Severity::Error, find(source, first, last), "m"});
}

} // namespace

TEST_CASE("A span's column and length count characters") {
  std::string text = "\xEF\xBB\xBFone\r\n\xFF";
  for (int i = 0; i < 1000; ++i)
    text += "€";
  const SourceRef source = makeSource("f", text + "<é>\n");
  const Location first = find(source, "one", "one");
  CHECK(std::tuple(first.line, first.column, first.length) == std::tuple(1U, 1U, 3U));
  const Location far = find(source, "<", ">");
  CHECK(std::tuple(far.line, far.column, far.length) == std::tuple(2U, 1002U, 3U));
  CHECK_FALSE(Location(Span()));
}

TEST_CASE("A range is marked on each of its lines") {
  CHECK(drawn("x = a +\r\n\r\n\té + b; y\n", "a", "b") == "f:1:5: error: m\n"
                                                          "x = a +\n"
                                                          "    ^~~\n"
                                                          "\té + b; y\n"
                                                          "\t~~~~~\n");
}

TEST_CASE("The middle of a long range is left out") {
  CHECK(drawn("a\nbb\nc\nd\ne\n f;\n", "a", "f") ==
        "f:1:1: error: m\na\n^\nbb\n~~\n...\n f;\n ~\n");
}

TEST_CASE("Waiting for a pipe can be cancelled") {
  int asked = 0;
  const Cancellation soon([&] { return ++asked % 3 == 0; });

  SECTION("that has no writer yet") {
    const std::string path =
        std::filesystem::temp_directory_path() / ("lusv-fifo-" + std::to_string(getpid()));
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
    CHECK_THROWS_AS(readSource(path, soon), Cancelled);
    std::filesystem::remove(path);
  }
  SECTION("whose writer is silent") {
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    const std::string path = "/dev/fd/" + std::to_string(ends[0]);
    CHECK_THROWS_AS(readSource(path, soon), Cancelled);
    REQUIRE(write(ends[1], "text", 4) == 4);
    close(ends[1]);
    CHECK(llvm::cantFail(readSource(path))->text == "text");
    close(ends[0]);
  }
}
