// Writing files and running other programs, as every target must.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Target/Tools.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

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

static Error replaceFile(StringRef path, StringRef content, bool isExecutable) {
  Expected<fs::TempFile> file = fs::TempFile::create(
      path + ".part-%%%%%%", fs::all_read | fs::all_write |
                                 (isExecutable ? fs::all_exe : fs::no_perms));
  if (!file)
    return file.takeError();
  raw_fd_ostream os(file->FD, /*shouldClose=*/false);
  if (std::error_code failure = send(os, content))
    return joinErrors(errorCodeToError(failure), file->discard());
  return file->keep(path);
}

bool mat::isReplaceable(StringRef path) {
  return path != "-" && (!fs::exists(path) || fs::is_regular_file(path));
}

Error mat::writeFile(const Twine &path, StringRef content, bool isExecutable) {
  std::string name = path.str();
  if (!isReplaceable(name)) {
    std::error_code failure;
    raw_fd_ostream os(name, failure);
    if (!failure)
      failure = send(os, content);
    return failure ? createFileError(name, failure) : Error::success();
  }
  if (Error error = replaceFile(name, content, isExecutable))
    return createFileError(name, std::move(error));
  return Error::success();
}

Error mat::copyFile(const Twine &source, const Twine &path, bool isExecutable) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(source);
  if (!file)
    return createFileError(source, file.getError());
  return writeFile(path, (*file)->getBuffer(), isExecutable);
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
  if (std::error_code failure = fs::createUniqueDirectory("matc", path))
    return createFileError("a temporary folder", failure);
  return ScratchFolder(path);
}

ScratchFolder::~ScratchFolder() {
  if (!path.empty())
    std::ignore = fs::remove_directories(path);
}
