// Linking compiled code with the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Link.h"

#include "MatDialect/Target/Resources.h"
#include "MatDialect/Target/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mat;

/// Beside a program, and shared by all the programs of that folder.
static constexpr StringLiteral bundleName = "matdialect-libs";

/// Gives the path of the result, in `scratch`.
static Expected<std::string> link(const ScratchFolder &scratch,
                                  StringRef object,
                                  ArrayRef<std::string> options,
                                  StringRef libraries) {
  Expected<std::string> folder = findResource("lib");
  if (!folder)
    return folder.takeError();
  std::string input = scratch / "program.o", result = scratch / "program";
  if (Error error = writeFile(input, object))
    return error;
  std::vector<std::string> arguments{input,
                                     "-o",
                                     result,
                                     "-L",
                                     *folder,
                                     "-fuse-ld=lld",
                                     "-Wl,--gc-sections,--as-needed"};
  append_range(arguments, options);
  SmallVector<StringRef> words{"-lMatABI", "-lMatEvaluator", "-lMatBuiltins",
                               "-lMatSyntax", "-lMatRuntime"};
  SplitString(libraries, words);
  append_range(arguments, map_range(words, std::mem_fn(&StringRef::str)));
  if (Error error = runTool(MAT_LINKER_DRIVER, arguments))
    return error;
  return result;
}

static bool isPartOfGlibc(StringRef library) {
  return is_contained({"libc", "libdl", "libm", "libmvec", "libpthread",
                       "libresolv", "librt", "libutil"},
                      library.split(".so").first);
}

/// Leaves alone a copy that is there, which other programs may be running.
static Error bundle(StringRef library, StringRef folder) {
  if (std::error_code failure = sys::fs::create_directory(
          folder, /*IgnoreExisting=*/true, sys::fs::all_all))
    return createFileError(folder, failure);
  std::string copy = (folder + "/" + sys::path::filename(library)).str();
  Expected<std::string> content = readFile(library);
  if (!content)
    return content.takeError();
  if (expectedToOptional(readFile(copy)) == *content)
    return Error::success();
  return writeFile(copy, *content);
}

/// Copies what the loader would load for `binary`.
static Error bundleDependencies(const ScratchFolder &scratch, StringRef binary,
                                StringRef folder) {
  std::string listing, path = scratch / "dependencies";
  if (Error error = runTool("ldd", binary.str(), path))
    return error;
  if (Error error = readFile(path).moveInto(listing))
    return error;
  for (StringRef line : split(listing, '\n')) {
    auto [name, place] = line.trim().split(" => ");
    if (place.starts_with("/") && !isPartOfGlibc(name))
      if (Error error = bundle(place.rsplit(" (").first, folder))
        return error;
  }
  return Error::success();
}

static Error bundleLibraries(const ScratchFolder &scratch, StringRef program,
                             StringRef content, StringRef folder) {
  // A program that can open MAT-files loads matio by name when it first does.
  if (content.contains(sys::path::filename(MAT_MATIO_PATH))) {
    if (Error error = bundle(MAT_MATIO_PATH, folder))
      return error;
    if (Error error = bundleDependencies(scratch, MAT_MATIO_PATH, folder))
      return error;
  }
  return bundleDependencies(scratch, program, folder);
}

Error native::linkProgram(StringRef object, StringRef output) {
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  // The older kind of search path also serves the libraries' own needs.
  std::string program, content,
      search = ("-Wl,--disable-new-dtags,-rpath,$ORIGIN/" + bundleName).str();
  if (Error error = link(*scratch, object, search, MAT_PROGRAM_LIBRARIES)
                        .moveInto(program))
    return error;
  if (Error error = readFile(program).moveInto(content))
    return error;
  SmallString<128> folder(sys::path::parent_path(output));
  sys::path::append(folder, bundleName);
  if (isReplaceable(output))
    if (Error error = bundleLibraries(*scratch, program, content, folder))
      return error;
  return writeFile(output, content, /*isExecutable=*/true);
}

Error native::linkWithRuntime(StringRef object, StringRef output,
                              ArrayRef<std::string> options) {
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  Expected<std::string> result =
      link(*scratch, object, options, MAT_SYSTEM_LIBRARIES);
  return result ? copyFile(*result, output, /*isExecutable=*/true)
                : result.takeError();
}
