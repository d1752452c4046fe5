// Writing files and running other programs, as every target must.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Target/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <random>

using namespace llvm;
using namespace mat;
namespace fs = sys::fs;

/// A stream that is destroyed with an error ends the process.
static std::error_code send(raw_fd_ostream &os, StringRef content) {
  os << content;
  os.flush();
  std::error_code failure = os.error();
  os.clear_error();
  return failure;
}

/// LLVM's TempFile would install signal handlers, and misread a `%` in `path`.
static std::error_code replaceFile(StringRef path, StringRef content,
                                   bool isExecutable) {
  std::string part =
      (path + ".part-" + utohexstr(std::random_device()())).str();
  int descriptor;
  if (std::error_code failure =
          fs::openFileForWrite(part, descriptor, fs::CD_CreateNew, fs::OF_None,
                               fs::all_read | fs::all_write |
                                   (isExecutable ? fs::all_exe : fs::no_perms)))
    return failure;
  std::error_code failure;
  {
    raw_fd_ostream os(descriptor, /*shouldClose=*/true);
    failure = send(os, content);
  }
  if (failure || (failure = fs::rename(part, path)))
    std::ignore = fs::remove(part);
  return failure;
}

bool mat::isReplaceable(StringRef path) {
  return path != "-" && (!fs::exists(path) || fs::is_regular_file(path));
}

static std::error_code writeToDevice(StringRef path, StringRef content) {
  std::error_code failure;
  raw_fd_ostream os(path, failure);
  return failure ? failure : send(os, content);
}

Error mat::writeFile(const Twine &path, StringRef content, bool isExecutable) {
  std::string name = path.str();
  std::error_code failure = isReplaceable(name)
                                ? replaceFile(name, content, isExecutable)
                                : writeToDevice(name, content);
  return failure ? createFileError(name, failure) : Error::success();
}

Expected<std::string> mat::readFile(const Twine &path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  return (*file)->getBuffer().str();
}

Error mat::copyFile(const Twine &source, const Twine &path, bool isExecutable) {
  Expected<std::string> content = readFile(source);
  return content ? writeFile(path, *content, isExecutable)
                 : content.takeError();
}

Expected<int> mat::runProgram(StringRef name, ArrayRef<std::string> arguments,
                              StringRef output) {
  ErrorOr<std::string> program = sys::findProgramByName(name);
  if (!program)
    return createStringError("cannot find the program '" + name + "'");
  SmallVector<StringRef> words{*program};
  append_range(words, arguments);
  std::string problem;
  std::optional<StringRef> streams[3];
  if (!output.empty())
    streams[1] = output;
  int status = sys::ExecuteAndWait(*program, words, std::nullopt, streams, 0, 0,
                                   &problem);
  if (status < 0)
    return createStringError("'" + name + "' did not finish: " + problem);
  return status;
}

Error mat::runTool(StringRef name, ArrayRef<std::string> arguments,
                   StringRef output) {
  Expected<int> status = runProgram(name, arguments, output);
  if (!status)
    return status.takeError();
  return *status ? createStringError("'" + name + "' has failed")
                 : Error::success();
}

Expected<ScratchFolder> ScratchFolder::create() {
  SmallString<128> path;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, path);
  sys::path::append(path, "matc-XXXXXX");
  if (!mkdtemp(const_cast<char *>(path.c_str())))
    return createFileError(path, errnoAsErrorCode());
  return ScratchFolder(path);
}

ScratchFolder::~ScratchFolder() {
  if (!path.empty())
    std::ignore = fs::remove_directories(path);
}
