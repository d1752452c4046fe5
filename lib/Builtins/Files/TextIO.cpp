// Formatted and line-wise reading and writing of files.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Files/Files.h"
#include "MatDialect/Runtime/Diary.h"
#include "Text/Input.h"

using namespace mat::runtime;

MAT_BUILTIN(fprintf, .arguments = {1, many}, .classes = "double",
            .shape = "#* -> $", .effects = Effects::Any,
            .accepts = AcceptsStrings,
            .summary = "Writes formatted data to the output or a file.") {
  Context &context = call.context;
  bool hasId = isNumeric(call[0].cls()) && call.nargin() > 1;
  Value id = hasId ? call[0] : Value::number(1);
  const Value &format = call[hasId];
  if (!format.is(Class::Char) && !isStringScalar(format))
    return context.raise("MATLAB:badformat_mx", "Invalid format.");

  Text text = MAT_TRY(
      formatText(context, textOf(format), call.args.subspan(1 + hasId)));
  std::string bytes = MAT_TRY(encodeFor(context, id, text));
  MAT_TRY(writeBytes(context, id, bytes));
  if (call.nargout > 0)
    call.outs[0] = Value::number(double(bytes.size()));
  return Status::Ok;
}

MAT_BUILTIN(fscanf, .arguments = {2, 3}, .results = 2, .effects = Effects::Any,
            .summary = "Reads formatted data from a file, as UTF-8.") {
  OpenFile *file = MAT_TRY(findOpenFile(call.context, call[0]));
  Input input(MAT_TRY(file->forReadingText(call.context)));
  MAT_TRY(scanFormatted(call, input));
  file->atEnd = input.peek() == EOF;
  return Status::Ok;
}

static int peekByte(std::FILE *stream) {
  return std::ungetc(getc_unlocked(stream), stream);
}

static Status readLine(Call &call, bool keepsEnding, int64_t limit) {
  OpenFile *file = MAT_TRY(findOpenFile(call.context, call[0]));
  std::FILE *stream = MAT_TRY(file->forReadingText(call.context));
  std::string line, ending;
  for (int c; ending.empty() && std::ssize(line) < limit &&
              (c = getc_unlocked(stream)) != EOF;)
    (c == '\n' || c == '\r' ? ending : line) += char(c);
  if (ending == "\r" && peekByte(stream) == '\n')
    ending += char(getc_unlocked(stream));
  file->atEnd = peekByte(stream) == EOF;
  if (call.nargout > 1) {
    std::vector<int64_t> codes(ending.begin(), ending.end());
    call.outs[1] = MAT_TRY(makeRow(call.context, codes));
  }
  if (file->atEnd && line.empty() && ending.empty())
    return call.result(Value::number(-1));
  return call.result(Value::text(MAT_TRY(decodeText(
      call.context, keepsEnding ? line + ending : line, file->encoding))));
}

MAT_BUILTIN(fgetl, .arguments = {1, 1}, .effects = Effects::Any,
            .summary = "Reads a line without its ending, or gives -1.") {
  return readLine(call, false, maxElements);
}

MAT_BUILTIN(fgets, .arguments = {1, 2}, .results = 2, .effects = Effects::Any,
            .summary = "Reads a line with its ending, or gives -1.") {
  return readLine(call, true,
                  call.nargin() > 1 ? MAT_TRY(toCount(call.context, call[1]))
                                    : maxElements);
}

MAT_BUILTIN(diary, .arguments = {0, 1}, .results = 0, .effects = Effects::Any,
            .summary = "Appends all further output to a file, or stops.") {
  Diary &diary = call.context.state<Diary>();
  std::string choice = diary.file ? "off" : "on";
  if (call.nargin() > 0)
    choice = MAT_TRY(toPath(call.context, call[0]));
  diary.close();
  if (choice == "off")
    return Status::Ok;
  if (choice != "on")
    diary.path = choice;
  diary.file = std::fopen(diary.path.c_str(), "ab");
  return diary.file ? Status::Ok
                    : raiseFileError(call.context, "MATLAB:diary:FileNotOpened",
                                     "write", diary.path);
}
