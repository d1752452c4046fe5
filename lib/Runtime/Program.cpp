// Running a whole program, the same way under every tool.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Program.h"
#include "MatDialect/Runtime/WasmStack.h"

#include <cstdlib>
#ifdef __wasm__
#include <unistd.h>
#else
#include <csignal>
#include <malloc.h>
#include <pthread.h>
#endif

namespace mat::runtime {
namespace {

/// An endless recursion is reported with this many of its frames.
constexpr size_t maxStackEntries = 100, maxPrintedEntries = 10;

#ifdef __wasm__
constexpr size_t maxStackBytes = wasmCommandStack;
#else
constexpr size_t maxStackBytes = 256 << 20, minStackBytes = 16 << 20;
#endif
/// What builtins and the handling of an overflow may use beyond the limit.
constexpr size_t stackReserve = 2 << 20;

struct Run {
  const ProgramBody &body;
  std::span<const std::string> words;
  bool printStatistics;
  int exitCode = 0;
  size_t stackBytes = maxStackBytes;
};

/// Turns Ctrl-C into an interrupt while it exists. A second one ends the
/// process, in case the program is inside a library that never polls. A closed
/// pipe interrupts too, so that clean-ups run and files are flushed.
class InterruptScope {
#ifndef __wasm__
public:
  explicit InterruptScope(Context &context) {
    target = &context;
    handle(SIGINT, SA_RESETHAND, [](int) { target->interrupt(); });
    handle(SIGPIPE, 0, [](int) {
      if (!isPipeClosed)
        target->interrupt();
      isPipeClosed = true;
    });
    // A write past the limit on a file's size then just fails.
    handle(SIGXFSZ, 0, [](int) {});
  }
  ~InterruptScope() {
    for (auto &[signal, action] : previous)
      sigaction(signal, &action, nullptr);
  }
  static bool sawClosedPipe() { return isPipeClosed; }

private:
  void handle(int signal, int flags, void (*handler)(int)) {
    struct sigaction action = {}, before;
    action.sa_handler = handler;
    action.sa_flags = flags;
    sigaction(signal, &action, &before);
    previous.emplace_back(signal, before);
  }

  /// A signal handler takes no argument of ours.
  static inline Context *target = nullptr;
  static inline volatile sig_atomic_t isPipeClosed = false;
  std::vector<std::pair<int, struct sigaction>> previous;
#else
public:
  explicit InterruptScope(Context &) {}
  static bool sawClosedPipe() { return false; }
#endif
};

void printStatistics() {
  const Statistics &counts = statistics();
  for (auto [name, count] : {std::pair("type-tests", counts.typeTests),
                             {"bounds-checks", counts.boundsChecks},
                             {"boxes", counts.boxes},
                             {"copies", counts.copies},
                             {"allocations", counts.allocations},
                             {"live-at-exit", counts.live}})
    fprintf(stderr, "%s %lld\n", name, static_cast<long long>(count));
}

Value readArgument(const std::string &text) {
  char *end;
  double number = strtod(text.c_str(), &end);
  bool isNumber = !text.empty() && !isspace(uint8_t(text[0])) && *end == '\0';
  return isNumber ? Value::number(number) : Value::text(text);
}

std::vector<Value> readArguments(std::span<const std::string> words) {
  std::vector<Value> args;
  for (const std::string &word : words)
    args.push_back(readArgument(word));
  return args;
}

void reportError(Context &context, Run &run) {
  const Error &error = context.error;
  context.capture = nullptr;
  if (InterruptScope::sawClosedPipe() && error.identifier == "MATLAB:interrupt")
    return;
  run.exitCode = error.exitCode;
  // `exit` unwinds as an error with no message.
  if (error.catchable || !error.message.empty())
    context.writeError(describeError(error));
}

void execute(Run &run) {
  {
    Context context;
    context.allowStack(run.stackBytes - stackReserve);
    InterruptScope interrupts(context);
    if (std::vector<Value> args = readArguments(run.words);
        failed(run.body(context, args)))
      reportError(context, run);
    // Destructors may still write.
    context.releaseValues();
    fflush(stdout);
  }
  bool isPipeClosed = InterruptScope::sawClosedPipe();
  if ((isPipeClosed || ferror(stdout)) && run.exitCode == 0) {
    fprintf(stderr, "error: cannot write the output: %s\n",
            isPipeClosed ? "the pipe is closed" : "the disk may be full");
    run.exitCode = 1;
  }
  if (run.printStatistics)
    printStatistics();
}

#ifndef __wasm__
/// Keeps freed arrays in the process, so that the next ones take no page
/// faults.
void tuneAllocator() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

bool executeOnLargeStack(Run &run) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, run.stackBytes);
  auto start = [](void *run) -> void * {
    execute(*static_cast<Run *>(run));
    return nullptr;
  };
  pthread_t thread;
  bool started = pthread_create(&thread, &attributes, start, &run) == 0;
  pthread_attr_destroy(&attributes);
  if (!started)
    return false;
  // Ctrl-C must reach the thread that may be waiting in a system call.
  sigset_t interrupt, previous;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, &previous);
  pthread_join(thread, nullptr);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return true;
}
#endif

} // namespace

int runProgram(const ProgramBody &body, std::span<const std::string> words,
               bool printsStatistics) {
  Run run{body, words, printsStatistics};
#ifdef __wasm__
  // WASI has no current folder. Its C library keeps one, which starts at `/`.
  if (const char *folder = getenv("PWD"))
    chdir(folder);
  execute(run);
#else
  tuneAllocator();
  std::set_new_handler(exitOutOfMemory);
  while (!executeOnLargeStack(run))
    if ((run.stackBytes /= 4) < minStackBytes)
      exitOutOfMemory();
#endif
  return run.exitCode;
}

void exitOutOfMemory() {
  fflush(nullptr);
  fputs("error: Out of memory.\n", stderr);
  _Exit(1);
}

std::string describeError(const Error &error) {
  std::string text = "error: " + error.message;
  if (!text.ends_with('\n'))
    text += '\n';
  size_t printed = 0;
  for (const StackEntry &entry : error.stack) {
    if (printed++ == maxPrintedEntries)
      return text + "  ...\n";
    text += "  at " + entry.function + " (" + entry.file + ":" +
            std::to_string(entry.line) + ")\n";
  }
  return text;
}

void addStackEntry(Context &context, std::string_view function,
                   std::string_view file, int32_t line) {
  if (context.error.stack.size() < maxStackEntries)
    context.error.stack.push_back(
        {std::string(function), std::string(file), line});
}

} // namespace mat::runtime
