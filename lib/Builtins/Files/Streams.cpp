// Opening, closing and positioning files.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Files/Files.h"
#include "MatDialect/Runtime/Interpreter.h"

#include <cerrno>
#include <sys/stat.h>

using namespace mat::runtime;

namespace {
struct FileTable final : ContextState {
  /// Those below are the standard streams.
  static constexpr int firstId = 3;
  std::map<double, OpenFile> files;
};
} // namespace

static std::map<double, OpenFile> &openFiles(Context &context) {
  return context.state<FileTable>().files;
}

/// The number of a file, or -1.
static double toId(const Value &id) {
  bool valid = isNumeric(id.cls()) && id.isScalar();
  return valid && elementAsDouble(id) >= 0 ? elementAsDouble(id) : -1;
}

Result<OpenFile *> mat::runtime::findOpenFile(Context &context,
                                              const Value &id) {
  auto found = openFiles(context).find(toId(id));
  if (found == openFiles(context).end())
    return context.raise("MATLAB:FileIO:InvalidFid",
                         "Invalid file identifier. Use fopen to generate a "
                         "valid file identifier.");
  return &found->second;
}

Result<std::FILE *> OpenFile::turn(Context &context, bool toWriting) {
  if (permission.find('+') == permission.npos &&
      (permission[0] != 'r') != toWriting)
    return context.raise("MATLAB:FileIO:InvalidPermission",
                         "The file '%s' is not open for %s.", path.c_str(),
                         toWriting ? "writing" : "reading");
  if (std::exchange(isWriting, toWriting) != toWriting)
    fseeko(handle.get(), 0, SEEK_CUR);
  error.clear();
  return handle.get();
}

Result<std::FILE *> OpenFile::forReading(Context &context) {
  return turn(context, false);
}

Result<std::FILE *> OpenFile::forWriting(Context &context) {
  return turn(context, true);
}

Result<std::FILE *> OpenFile::forReadingText(Context &context) {
  std::FILE *file = MAT_TRY(forReading(context));
  char start[byteOrderMark.size()] = {};
  if (std::exchange(mayBeAtStart, false) && ftello(file) == 0 &&
      std::string_view(start, std::fread(start, 1, sizeof start, file)) !=
          byteOrderMark)
    std::rewind(file);
  return file;
}

Status mat::runtime::writeBytes(Context &context, const Value &id,
                                std::string_view bytes) {
  if (toId(id) == 1 || toId(id) == 2) {
    toId(id) == 1 ? context.write(bytes) : context.writeError(bytes);
    return Status::Ok;
  }
  OpenFile *file = MAT_TRY(findOpenFile(context, id));
  std::FILE *stream = MAT_TRY(file->forWriting(context));
  // A lower-case permission promises that other readers see each write.
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() ||
      (std::islower(file->permission[0]) && std::fflush(stream) != 0))
    return raiseFileError(context, "MATLAB:FileIO:WriteFailed", "write",
                          file->path);
  return Status::Ok;
}

Result<std::string> mat::runtime::encodeFor(Context &context, const Value &id,
                                            TextView text) {
  if (toId(id) == 1 || toId(id) == 2)
    return toUtf8(text);
  OpenFile *file = MAT_TRY(findOpenFile(context, id));
  return file->encode(context, text, file->encoding);
}

Result<bool> mat::runtime::toByteOrder(Context &context, const Value &format) {
  return MAT_TRY(toOption(context, "fopen", format,
                          {"b", "s", "ieee-be", "ieee-be.l64", "n", "l", "a",
                           "native", "ieee-le", "ieee-le.l64"})) < 4;
}

static Status describeFile(Call &call) {
  auto found = openFiles(call.context).find(toId(call[0]));
  std::array<std::string, 4> facts;
  if (found != openFiles(call.context).end()) {
    const OpenFile &file = found->second;
    facts = {file.path, file.permission, file.bigEndian ? "ieee-be" : "ieee-le",
             file.encoding.empty() ? "UTF-8" : file.encoding};
  }
  for (int i = 0; i < std::max(call.nargout, 1); ++i)
    call.outs[i] = Value::text(facts[i]);
  return Status::Ok;
}

static Status listFiles(Call &call) {
  std::vector<int64_t> ids;
  for (auto &entry : openFiles(call.context))
    ids.push_back(int64_t(entry.first));
  return call.result(ids.empty() ? Value::empty() : makeRow(call.context, ids));
}

/// Sets what the arguments of fopen after the name say.
static Status readOpenOptions(Call &call, OpenFile &file) {
  Context &context = call.context;
  std::string &permission = file.permission;
  permission = call.nargin() > 1 ? MAT_TRY(toUtf8(context, call[1])) : "r";
  if (permission.find_first_of("rwaWA") != 0 ||
      permission.find_first_not_of("+tb", 1) != permission.npos)
    return context.raise("MATLAB:fopen:InvalidPermission",
                         "Invalid permission '%s'.", permission.c_str());
  if (call.nargin() > 2)
    file.bigEndian = MAT_TRY(toByteOrder(context, call[2]));
  if (call.nargin() > 3 && !isOption(call[3], "UTF-8"))
    file.encoding = MAT_TRY(toUtf8(context, call[3], "The encoding"));
  file.encode = encodeText;
  if (MAT_TRY(encodeText(context, u"\n", file.encoding)) != "\n")
    return raiseUnsupportedOption(context, "fopen", call[3]);
  return Status::Ok;
}

MAT_BUILTIN(fopen, .arguments = {1, 4}, .results = 4, .effects = Effects::Any,
            .summary = "Opens a file, in any encoding that extends ASCII.") {
  Context &context = call.context;
  if (call.nargin() == 1 && isNumeric(call[0].cls()))
    return describeFile(call);
  OpenFile file;
  file.path = MAT_TRY(toPath(context, call[0]));
  if (call.nargin() == 1 && file.path == "all")
    return listFiles(call);
  MAT_TRY(readOpenOptions(call, file));
  std::string mode = {char(std::tolower(file.permission[0])), 'b'};
  if (file.permission.find('+') != file.permission.npos)
    mode += '+';
  if (mode[0] == 'r')
    file.path = locateFile(context, file.path);
  if (isFolder(file.path))
    errno = EISDIR;
  else
    file.handle.reset(std::fopen(file.path.c_str(), mode.c_str()));
  if (call.nargout > 1)
    call.outs[1] = Value::text(file.handle ? "" : std::strerror(errno));
  if (!file.handle)
    return call.result(Value::number(-1));
  double id = FileTable::firstId;
  while (openFiles(context).contains(id))
    ++id;
  openFiles(context).emplace(id, std::move(file));
  return call.result(Value::number(id));
}

static Status closeFile(Context &context, double id) {
  OpenFile file = std::move(openFiles(context).extract(id).mapped());
  if (std::fclose(file.handle.release()) != 0)
    return raiseFileError(context, "MATLAB:FileIO:WriteFailed", "write",
                          file.path);
  if (file.path.ends_with(".m") && file.permission[0] != 'r')
    refreshPath(context);
  return Status::Ok;
}

MAT_BUILTIN(fclose, .arguments = {1, 1}, .classes = "double", .shape = "# -> $",
            .effects = Effects::Any, .summary = "Closes a file, or all.") {
  Context &context = call.context;
  if (isOption(call[0], "all")) {
    while (!openFiles(context).empty())
      MAT_TRY(closeFile(context, openFiles(context).begin()->first));
  } else {
    MAT_TRY(findOpenFile(context, call[0]));
    MAT_TRY(closeFile(context, toId(call[0])));
  }
  return call.result(Value::number(0));
}

/// Returns whether the place lies within the file.
static bool seek(OpenFile &file, int64_t offset, int origin) {
  std::FILE *stream = file.handle.get();
  struct stat status = {};
  if (file.permission != "r")
    std::fflush(stream);
  fstat(fileno(stream), &status);
  offset += origin < 0 ? 0 : origin == 0 ? ftello(stream) : status.st_size;
  bool moved = offset >= 0 && offset <= status.st_size &&
               fseeko(stream, offset, SEEK_SET) == 0;
  file.error = moved ? "" : "The offset lies outside the file.";
  file.atEnd &= !moved;
  file.mayBeAtStart = true;
  return moved;
}

MAT_BUILTIN(fseek, .arguments = {3, 3}, .classes = "double", .shape = "#* -> $",
            .effects = Effects::Any, .summary = "Moves within a file.") {
  Context &context = call.context;
  OpenFile *file = MAT_TRY(findOpenFile(context, call[0]));
  int64_t offset = MAT_TRY(toWhole(context, call[1], "The offset"));
  int64_t origin = isText(call[2])
                       ? MAT_TRY(toOption(context, "fseek", call[2],
                                          {"bof", "cof", "eof"})) -
                             1
                       : MAT_TRY(toWhole(context, call[2], "The origin"));
  if (std::abs(origin) > 1)
    return context.raise("MATLAB:badorigin_mx", "Invalid origin.");
  return call.result(Value::number(seek(*file, offset, int(origin)) ? 0 : -1));
}

MAT_BUILTIN(frewind, .arguments = {1, 1}, .results = 0, .effects = Effects::Any,
            .summary = "Moves to the start of a file.") {
  OpenFile *file = MAT_TRY(findOpenFile(call.context, call[0]));
  if (seek(*file, 0, -1))
    return Status::Ok;
  return raiseFileError(call.context, "MATLAB:frewind:Failed", "rewind",
                        file->path);
}

MAT_BUILTIN(ftell, .arguments = {1, 1}, .classes = "double", .shape = "# -> $",
            .effects = Effects::Any, .summary = "The position in a file.") {
  OpenFile *file = MAT_TRY(findOpenFile(call.context, call[0]));
  return call.result(Value::number(double(ftello(file->handle.get()))));
}

MAT_BUILTIN(feof, .arguments = {1, 1}, .classes = "double", .shape = "# -> $",
            .effects = Effects::Any,
            .summary = "Whether reading has reached the end of a file.") {
  return call.result(
      Value::number(MAT_TRY(findOpenFile(call.context, call[0]))->atEnd));
}

MAT_BUILTIN(ferror, .arguments = {1, 2}, .results = 2, .effects = Effects::Any,
            .summary = "Why the last operation on a file failed.") {
  OpenFile *file = MAT_TRY(findOpenFile(call.context, call[0]));
  call.outs[0] = Value::text(file->error);
  if (call.nargout > 1)
    call.outs[1] = Value::number(file->error.empty() ? 0 : -1);
  if (call.nargin() > 1) {
    MAT_TRY(toOption(call.context, "ferror", call[1], {"clear"}));
    file->error.clear();
  }
  return Status::Ok;
}
