// Linking with the wasm32 runtime, by lld, and shrinking by Binaryen.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Toolchain.h"

#include "MatDialect/Target/Resources.h"
#include "MatDialect/Target/Tools.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace mat;
using namespace mat::wasm;

Expected<std::string> wasm::findRuntimeFile(StringRef name) {
  Expected<std::string> path = findResource("lib/matdialect/wasm32/" + name);
  if (!path)
    return createStringError(toString(path.takeError()) +
                             "; './dev build wasm32' makes it");
  return path;
}

Expected<std::string> wasm::readRuntimeFile(StringRef name) {
  Expected<std::string> path = findRuntimeFile(name);
  if (!path)
    return path.takeError();
  return readFile(*path);
}

static Error shrink(const std::string &path) {
  // The higher level takes seconds for each 100 KB, and gains a few percent.
  constexpr uint64_t largeModule = 600 << 10;
  uint64_t size = 0;
  std::ignore = sys::fs::file_size(path, size);
  return runTool("wasm-opt",
                 {path, "-o", path, size > largeModule ? "-O1" : "-Os",
                  "--strip-producers", "--strip-target-features"});
}

Expected<std::string> wasm::link(ArrayRef<std::string> objects, Goal goal,
                                 ArrayRef<std::string> linkerOptions) {
  Expected<std::string> folder = findRuntimeFile("");
  if (!folder)
    return folder.takeError();
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  std::string output = *scratch / "module.wasm";
  std::vector<std::string> arguments;
  for (auto [index, object] : enumerate(objects))
    if (Error error = writeFile(
            arguments.emplace_back(*scratch / (Twine(index) + ".o")), object))
      return error;

  // With the stack below the data, an overflow traps rather than corrupts.
  append_values(arguments, "-o", output, "-L" + *folder, "--stack-first",
                "--strip-debug", "--threads=1",
                "@" + *folder + "/libraries.rsp");
  append_range(arguments, linkerOptions);
  if (Error error =
          runTool("wasm-ld-" + std::to_string(LLVM_VERSION_MAJOR), arguments))
    return error;
  if (goal == Goal::SmallModule)
    if (Error error = shrink(output))
      return error;
  return readFile(output);
}
