// Finding the file behind a name.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_SYNTAX_SEARCHPATH_H
#define MATDIALECT_SYNTAX_SEARCHPATH_H

#include "MatDialect/Syntax/Parser.h"

#include <optional>

namespace mat::syntax {

/// The nested or local function that `name` means inside `from`, or null.
const Function *findLocalFunction(const Function &from, std::string_view name);

/// Finds, parses and keeps files. To resolve a name that is no variable, try
/// `findLocalFunction`, `findUserFile`, the builtins, then `findLibraryFile`.
/// A file that is returned may have errors.
class SearchPath {
public:
  /// Searches the current folder, then `folders`.
  explicit SearchPath(std::vector<std::string> folders = {},
                      std::string encoding = {});
  ~SearchPath();

  /// The file at `path`, or null if it cannot be read.
  const File *load(const std::string &path);
  /// As `load`, for the file that a program starts in. Its folder is searched
  /// before all others from then on.
  const File *loadProgram(const std::string &path);

  /// Makes `text`, in UTF-8, the file at the absolute `path`. If a file is
  /// really there, that takes over once the program has changed it.
  void provide(const std::string &path, const std::string &shownPath,
               std::string text);
  bool isProvided(const File &file) const;

  /// The function, script or class `name`, which may be `package.name`, as seen
  /// from `from` (or null): imports, `private/`, then the folders.
  const File *findUserFile(const std::string &name, const Function *from);
  const File *findLibraryFile(const std::string &name, const Function *from);
  /// The files in `@className` folders.
  std::vector<const File *> findMethodFiles(const std::string &className);
  /// Whether `name`, which may have dots, is a `+package`.
  bool isPackage(const std::string &name);

  /// Absolute paths, without the program's folder and the current one.
  const std::vector<std::string> &getFolders() const;
  void setFolders(std::vector<std::string> folders);
  /// Forgets what the folders held, after a change of the current folder or of
  /// the files. Files that were returned stay valid.
  void refresh();

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

/// `path` with no links or dots; empty if nothing is there.
std::string getAbsolutePath(const std::string &path);
/// The name that calls `file`, with its packages: `geometry.area`.
std::string getQualifiedName(const File &file);
/// The class whose `@folder` holds `file`, with its packages; or empty.
std::string getFolderClass(const File &file);
/// The full names that `name` may stand for under the imports of `from`.
std::vector<std::string> expandImports(const Function &from,
                                       const std::string &name);
/// Unique in a program: `folder/file>outer>nested>`. With a variable's name
/// after it, it is the key of a persistent variable.
std::string getFunctionKey(const Function &function);
/// Whether `file` is part of lib/Stdlib.
bool isLibraryFile(const File &file);
/// A builtin whose name ends in an underscore serves front ends and the library
/// alone, except for the `__name__` that `arguments` blocks expand to.
bool isHiddenFrom(std::string_view name, const Function *from);

} // namespace mat::syntax

#endif // MATDIALECT_SYNTAX_SEARCHPATH_H
