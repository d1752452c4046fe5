// Programs as WASI commands, and running them under Node.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Toolchain.h"

#include "MatDialect/Runtime/WasmStack.h"
#include "MatDialect/Target/Tools.h"

#include <sys/resource.h>

using namespace llvm;
using namespace mat;
using namespace mat::wasm;

Expected<std::string> wasm::compileCommand(mlir::ModuleOp op, Goal goal,
                                           bool printsStatistics) {
  Expected<std::unique_ptr<Unit>> unit = Unit::translate(op);
  if (!unit)
    return unit.takeError();
  native::addMain((*unit)->getModule(), printsStatistics);
  if (Error error = (*unit)->optimize(goal))
    return error;
  return (*unit)->emit();
}

Expected<std::string> wasm::linkCommand(StringRef object, Goal goal) {
  return link(object.str(), goal,
              {"-l:crt1-command.o",
               "-zstack-size=" + std::to_string(runtime::wasmCommandStack)});
}

/// Raises the limit that a child inherits, and gives the bytes that it has.
static rlim_t enlargeStack() {
  constexpr rlim_t wanted = 256 << 20;
  rlimit limit = {};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(std::max(limit.rlim_cur, wanted), limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
  return std::min(limit.rlim_cur, wanted);
}

Expected<int> wasm::runCommand(StringRef command, ArrayRef<std::string> words) {
  Expected<std::string> launcher = findRuntimeFile("run.mjs");
  if (!launcher)
    return launcher.takeError();
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  std::string path = *scratch / "program.wasm";
  if (Error error = writeFile(path, command))
    return error;
  std::vector<std::string> arguments{
      "--no-warnings", "--experimental-wasi-unstable-preview1",
      // A loop that has started in baseline code would stay in it.
      "--no-liftoff", "--wasm-lazy-compilation",
      // Node 20 crashes if it collects garbage during a fast call of WASI.
      "--no-turbo-fast-api-calls",
      "--stack-size=" + std::to_string(enlargeStack() / 1024 * 7 / 8),
      *launcher, path};
  append_range(arguments, words);
  return runProgram("node", arguments);
}
