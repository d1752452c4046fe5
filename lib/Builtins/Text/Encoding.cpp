// Converts between encodings, through iconv.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Text/Encoding.h"

#include <cerrno>
#include <clocale>
#include <iconv.h>

using namespace mat::runtime;

/// What cannot be converted is skipped `unit` bytes at a time.
static Result<std::string> transcode(Context &context, std::string_view bytes,
                                     const char *from, const char *to,
                                     size_t unit, std::string_view substitute) {
#ifdef __wasi__
  // This iconv reads and writes UTF-8 through the locale.
  std::setlocale(LC_CTYPE, "C.UTF-8");
#endif
  iconv_t converter = iconv_open(to, from);
  if (converter == iconv_t(-1))
    return context.raise("MATLAB:iofun:InvalidEncoding",
                         "The encoding '%s' is not known.",
                         unit == 1 ? from : to);
  std::string out;
  char *source = const_cast<char *>(bytes.data());
  for (size_t left = bytes.size(); left > 0;) {
    char block[4096], *target = block;
    size_t room = sizeof block;
    bool stuck = iconv(converter, &source, &left, &target, &room) == SIZE_MAX &&
                 errno != E2BIG;
    out.append(block, target);
    if (stuck) {
      out += substitute;
      source += unit;
      left -= unit;
    }
  }
  iconv_close(converter);
  return out;
}

Result<std::string> mat::runtime::encodeText(Context &context, TextView text,
                                             const std::string &encoding) {
  if (encoding.empty())
    return toUtf8(text);
  return transcode(
      context, {reinterpret_cast<const char *>(text.data()), 2 * text.size()},
      "UTF-16LE", encoding.c_str(), 2, "\x1a");
}

Result<Text> mat::runtime::decodeText(Context &context, std::string_view bytes,
                                      const std::string &encoding) {
  if (encoding.empty())
    return toUtf16(bytes);
  return toUtf16(MAT_TRY(
      transcode(context, bytes, encoding.c_str(), "UTF-8", 1, "\xef\xbf\xbd")));
}

static Result<std::string> encodingArgument(Call &call) {
  return call.nargin() > 1 ? toUtf8(call.context, call[1], "The encoding")
                           : std::string();
}

/// `row` as a column if `model` is one.
static Result<Value> orientLike(Context &context, const Value &model,
                                const Value &row) {
  return model.rows() > 1 ? reshape(context, row, Shape(row.numel(), 1)) : row;
}

MAT_BUILTIN(native2unicode, .arguments = {1, 2}, .classes = "char",
            .summary = "Decodes bytes, by default from UTF-8.") {
  if (call[0].is(Class::Char))
    return call.result(call[0]);
  Value bytes = MAT_TRY(convert(call.context, call[0], Class::UInt8));
  Text text = MAT_TRY(decodeText(call.context,
                                 {bytes.data<char>(), size_t(bytes.numel())},
                                 MAT_TRY(encodingArgument(call))));
  return call.result(orientLike(call.context, call[0], Value::text(text)));
}

MAT_BUILTIN(unicode2native, .arguments = {1, 2}, .classes = "uint8",
            .summary = "Encodes text as bytes, by default in UTF-8.") {
  if (!call[0].is(Class::Char))
    MAT_TRY(toText(call.context, call[0]));
  std::string bytes = MAT_TRY(encodeText(call.context, textOf(call[0]),
                                         MAT_TRY(encodingArgument(call))));
  Value row = MAT_TRY(Value::create(call.context, Class::UInt8,
                                    Shape(!bytes.empty(), std::ssize(bytes))));
  std::copy(bytes.begin(), bytes.end(), row.mutableData<char>());
  return call.result(orientLike(call.context, call[0], row));
}
