// Writing files and running other programs, as every target must.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_TOOLS_H
#define MATDIALECT_TARGET_TOOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace mat {

/// Whether `path` is a file or is free, rather than a device or a pipe.
bool isReplaceable(llvm::StringRef path);

llvm::Expected<std::string> readFile(const llvm::Twine &path);

/// Replaces the file `path` as a whole or not at all; `-` is standard output.
/// Unlike LLVM's own streams, it survives a full disk.
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef content,
                      bool isExecutable = false);

/// Copies `source` to `path` in the same way.
llvm::Error copyFile(const llvm::Twine &source, const llvm::Twine &path,
                     bool isExecutable = false);

/// Runs the program `name` from the PATH, through no shell, and gives its exit
/// status. It is an error if the program is missing or is killed. Its standard
/// output goes to the file `output`, if that is given.
llvm::Expected<int> runProgram(llvm::StringRef name,
                               llvm::ArrayRef<std::string> arguments,
                               llvm::StringRef output = {});

/// The same for a step of a build, which must also succeed.
llvm::Error runTool(llvm::StringRef name, llvm::ArrayRef<std::string> arguments,
                    llvm::StringRef output = {});

/// A private temporary folder, which goes with this object. Other programs
/// write there, and `copyFile` delivers what they finish.
class ScratchFolder {
public:
  static llvm::Expected<ScratchFolder> create();
  ScratchFolder(ScratchFolder &&other) : path(std::exchange(other.path, "")) {}
  ~ScratchFolder();

  /// The path of `name` in this folder.
  std::string operator/(const llvm::Twine &name) const {
    return (path + "/" + name).str();
  }

private:
  explicit ScratchFolder(llvm::StringRef path) : path(path) {}

  std::string path;
};

} // namespace mat

#endif // MATDIALECT_TARGET_TOOLS_H
