#include "backend/portfolio/process.h"

#include <llvm/Support/Errno.h>

#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lusv::backend {
namespace {

/// A free place holds zero, and one whose worker is paused holds -1.
std::array<std::atomic<pid_t>, 1 << 14> running;

std::string workerPath() {
  if (const char* chosen = std::getenv("LUSV_WORKER"))
    return chosen;
  namespace fs = std::filesystem;
  std::error_code missing;
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&workerPath), &library);
  for (const fs::path& folder : {fs::path(library.dli_fname).parent_path(),
                                 fs::read_symlink("/proc/self/exe", missing).parent_path(),
                                 fs::path(library.dli_fname).parent_path() / "../bin"})
    if (folder.is_absolute() && fs::exists(folder / "lusv-worker", missing))
      return folder / "lusv-worker";
  return LUSV_WORKER_PATH;
}

uint64_t residentBytesOf(pid_t pid) {
  uint64_t pages = 0;
  std::ifstream("/proc/" + std::to_string(pid) + "/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

} // namespace

llvm::Expected<std::unique_ptr<WorkerProcess>> WorkerProcess::spawn() {
  std::string path = workerPath();
  const auto failure = [&](int code) {
    return llvm::createStringError("cannot start '" + path + "': " + llvm::sys::StrError(code));
  };
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    return failure(errno);
  // In the place of a standard stream that is closed, a socket would get what is meant for that.
  for (int& socket : sockets)
    if (socket <= STDERR_FILENO)
      ::close(std::exchange(socket, fcntl(socket, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
  if (fcntl(STDERR_FILENO, F_GETFD) < 0)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  // In a group of its own it does not get the terminal's Ctrl-C, which the scheduler handles.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  char* const arguments[] = {path.data(), nullptr};
  pid_t pid = 0;
  // A Z3 context touches many megabytes as it starts, and page faults are much of a small model's
  // time.
  std::string hugePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> environment;
  for (char** variable = environ; variable && *variable; ++variable)
    environment.push_back(*variable);
  if (!std::getenv("GLIBC_TUNABLES"))
    environment.push_back(hugePages.data());
  environment.push_back(nullptr);
  const int error =
      posix_spawn(&pid, path.c_str(), &actions, &attributes, arguments, environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  ::close(sockets[1]);
  if (error == 0)
    return std::make_unique<WorkerProcess>(pid, sockets[0]);
  ::close(sockets[0]);
  return failure(error);
}

WorkerProcess::WorkerProcess(pid_t pid, int socket) : channel(socket), pid_(pid) {
  for (std::atomic<pid_t>& place : running) {
    if (pid_t none = 0; place.compare_exchange_strong(none, pid)) {
      running_ = &place;
      return;
    }
  }
}

void suspendWorkers(bool suspended) {
  for (const std::atomic<pid_t>& place : running)
    if (const pid_t pid = place; pid > 0)
      ::kill(pid, suspended ? SIGSTOP : SIGCONT);
}

WorkerProcess::~WorkerProcess() {
  if (running_)
    *running_ = 0;
  kill();
  llvm::sys::RetryAfterSignal(-1, ::waitpid, pid_, nullptr, 0);
}

void WorkerProcess::pause(bool paused) const {
  if (running_)
    *running_ = paused ? -1 : pid_;
  ::kill(pid_, paused ? SIGSTOP : SIGCONT);
}

void WorkerProcess::kill() const { ::kill(pid_, SIGKILL); }

bool WorkerProcess::hasFaulted() const {
  kill();
  siginfo_t end{};
  llvm::sys::RetryAfterSignal(-1, ::waitid, P_PID, pid_, &end, WEXITED | WNOWAIT);
  return end.si_code != CLD_EXITED &&
         llvm::is_contained({SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}, end.si_status);
}

uint64_t WorkerProcess::residentBytes() const { return residentBytesOf(pid_); }

uint64_t residentBytes() { return residentBytesOf(getpid()); }

} // namespace lusv::backend
