// Open files, and the paths that name them.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_FILES_FILES_H
#define MATDIALECT_LIB_BUILTINS_FILES_FILES_H

#include "Text/Encoding.h"

#include <functional>

namespace mat::runtime {

struct FileCloser {
  void operator()(std::FILE *file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// What `fopen` opened.
struct OpenFile {
  FileHandle handle;
  std::string path, permission;
  /// Empty for UTF-8.
  std::string encoding;
  /// `encodeText`. Through this pointer, a program that opens no file does not
  /// link the tables of every encoding.
  Result<std::string> (*encode)(Context &, std::u16string_view,
                                const std::string &);
  bool bigEndian = false;
  bool atEnd = false;
  /// Whether a byte order mark may come next.
  bool mayBeAtStart = true;
  /// What `ferror` gives.
  std::string error;

  /// The stream, after the seek that C needs between reading and writing. It is
  /// an error if the file was not opened for that.
  Result<std::FILE *> forReading(Context &context);
  Result<std::FILE *> forWriting(Context &context);
  /// Like `forReading`, past any byte order mark.
  Result<std::FILE *> forReadingText(Context &context);

private:
  Result<std::FILE *> turn(Context &context, bool toWriting);
  bool isWriting = false;
};

/// The file that the identifier `id` names.
Result<OpenFile *> findOpenFile(Context &context, const Value &id);

/// Writes to the file `id`, which may be 1 or 2.
Status writeBytes(Context &context, const Value &id, std::string_view bytes);
/// `text` in the encoding of the file `id`, which may be 1 or 2.
Result<std::string> encodeFor(Context &context, const Value &id,
                              std::u16string_view text);
/// Whether a machine format such as 'ieee-be' is big-endian.
Result<bool> toByteOrder(Context &context, const Value &format);

/// The path that a text argument names, with a leading `~` expanded.
Result<std::string> toPath(Context &context, const Value &value);
bool isFolder(const std::string &path);
bool isFile(const std::string &path);
/// Where a file that is to be read is: here, or else on the search path.
std::string locateFile(Context &context, const std::string &path);

/// Whether `name` fits `pattern`, in which `*` stands for any characters.
bool matchesWildcards(std::string_view name, std::string_view pattern);
/// The entries of a folder, sorted, with "." and "..".
std::vector<std::string> listFolder(const std::string &path);
/// The paths that exist and fit `pattern`, where `**` spans folders.
std::vector<std::string> expandWildcards(const std::string &pattern);

/// "Unable to `action` 'path': `errno`'s text."
[[gnu::cold]] Status raiseFileError(Context &context, const char *identifier,
                                    const char *action,
                                    const std::string &path);

[[gnu::cold]] Status raiseDecimalCommas(Context &context,
                                        const std::string &path);

/// The bytes of a whole file, without any byte order mark of UTF-8.
Result<std::string> readTextFile(Context &context, const std::string &path);

/// Lets `write` make a file at a temporary path, which replaces `path` only if
/// that succeeds.
Status replaceFile(Context &context, const std::string &path,
                   const std::function<Status(const std::string &)> &write);

/// Appends `bytes` to a file, or replaces it as `replaceFile` does.
Status writeTextFile(Context &context, const std::string &path,
                     std::string_view bytes, bool append);

/// Sixteen random hexadecimal digits.
std::string randomName();

} // namespace mat::runtime

#endif // MATDIALECT_LIB_BUILTINS_FILES_FILES_H
