// Reading and writing binary data.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Files/Files.h"
#include "Text/Input.h"

using namespace mat::runtime;

namespace {

/// How elements lie in a file, from arguments such as '4*int16=>single'.
struct Layout {
  Class stored = Class::UInt8;
  Class wanted = Class::Double;
  /// After or before each `block` elements, `skip` bytes are left out.
  int64_t block = 1, skip = 0;
  bool bigEndian = false;

  size_t size() const { return elementSize(stored); }
};

} // namespace

static Result<Class> toStoredClass(Context &context, std::string_view name) {
  constexpr std::pair<std::string_view, Class> aliases[] = {
      {"uchar", Class::UInt8},     {"unsigned char", Class::UInt8},
      {"schar", Class::Int8},      {"signed char", Class::Int8},
      {"char*1", Class::UInt8},    {"short", Class::Int16},
      {"ushort", Class::UInt16},   {"int", Class::Int32},
      {"uint", Class::UInt32},     {"long", Class::Int32},
      {"ulong", Class::UInt32},    {"float", Class::Single},
      {"float32", Class::Single},  {"float64", Class::Double},
      {"real*4", Class::Single},   {"real*8", Class::Double},
      {"integer*1", Class::Int8},  {"integer*2", Class::Int16},
      {"integer*4", Class::Int32}, {"integer*8", Class::Int64}};
  for (auto [alias, cls] : aliases)
    if (name == alias)
      return cls;
  if (isPlain(classNamed(name)))
    return classNamed(name);
  return context.raise("MATLAB:badprecision_mx",
                       "The precision '%s' is not valid or not supported.",
                       std::string(name).c_str());
}

static Status readPrecision(Context &context, std::string_view text,
                            Layout &layout) {
  Input input(text);
  if (auto block = input.takeInteger(10); block && input.accept("*"))
    layout.block = std::clamp<int64_t>(block->asSigned(), 1, maxElements);
  bool keepsClass = input.accept("*");
  text.remove_prefix(input.position);
  size_t arrow = text.find("=>");
  layout.stored = MAT_TRY(toStoredClass(context, text.substr(0, arrow)));
  if (keepsClass)
    layout.wanted = layout.stored;
  else if (arrow != text.npos)
    layout.wanted = MAT_TRY(toStoredClass(context, text.substr(arrow + 2)));
  return Status::Ok;
}

/// Reads the precision, the skip and the byte order, each of which is optional.
static Result<Layout> readLayout(Context &context, std::span<const Value> args,
                                 bool bigEndian) {
  Layout layout{.bigEndian = bigEndian};
  for (const Value &arg : args) {
    if (&arg == args.data())
      MAT_TRY(readPrecision(
          context, MAT_TRY(toUtf8(context, arg, "The precision")), layout));
    else if (isText(arg))
      layout.bigEndian = MAT_TRY(toByteOrder(context, arg));
    else
      layout.skip = MAT_TRY(toCount(context, arg, "The skip"));
  }
  return layout;
}

static void swapBytes(std::string &bytes, size_t size) {
  for (size_t at = 0; at + size <= bytes.size(); at += size)
    std::reverse(&bytes[at], &bytes[at + size]);
}

/// Up to `most` elements, in this machine's byte order.
static Result<std::string> readElements(Context &context, std::FILE *stream,
                                        const Layout &layout, int64_t most) {
  std::string bytes;
  for (int64_t count = 0; count < most && !std::feof(stream);) {
    MAT_TRY(context.poll());
    int64_t step = std::min(most - count, std::max<int64_t>(count, 1 << 12));
    if (layout.skip)
      step = std::min(step, layout.block - count % layout.block);
    bytes.resize((count + step) * layout.size());
    int64_t read =
        std::fread(&bytes[count * layout.size()], layout.size(), step, stream);
    count += read;
    bytes.resize(count * layout.size());
    if (read < step)
      break;
    if (layout.skip && count % layout.block == 0)
      fseeko(stream, layout.skip, SEEK_CUR);
  }
  if (layout.bigEndian)
    swapBytes(bytes, layout.size());
  return bytes;
}

/// Up to `most` characters, as code units. In UTF-8, a byte that starts no
/// sequence stands for itself, as binary files are often read this way.
static Result<std::string> readCharacters(Context &context, OpenFile &file,
                                          const Layout &layout, int64_t most) {
  Input input(file.handle.get());
  Text text;
  for (int c; std::ssize(text) < most && (c = input.peek()) != EOF;) {
    size_t length = c < 0xc2 || c > 0xf4 ? 1 : c < 0xe0 ? 2 : c < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length; ++i)
      if ((input.peek(i) & 0xc0) != 0x80)
        length = 1;
    if (c >= 0x80 && !file.encoding.empty())
      text += MAT_TRY(decodeText(context, input.take(1), file.encoding));
    else if (std::string_view bytes = input.take(length); length > 1)
      text += toUtf16(bytes);
    else
      text += char16_t(c);
    if (layout.skip && std::ssize(text) % layout.block == 0) {
      input.peek(size_t(std::min<int64_t>(layout.skip, INT32_MAX)));
      input.take(size_t(layout.skip));
    }
  }
  text.resize(size_t(std::min<int64_t>(std::ssize(text), most)));
  return std::string(reinterpret_cast<const char *>(text.data()),
                     2 * text.size());
}

MAT_BUILTIN(fread, .arguments = {1, 5}, .results = 2, .effects = Effects::Any,
            .summary = "Reads binary data of whole bytes.") {
  Context &context = call.context;
  OpenFile *file = MAT_TRY(findOpenFile(context, call[0]));
  bool hasSize = call.nargin() > 1 && !isText(call[1]);
  SizeLimit limit =
      hasSize ? MAT_TRY(SizeLimit::of(context, call[1])) : SizeLimit();
  Layout layout = MAT_TRY(
      readLayout(context, call.args.subspan(1 + hasSize), file->bigEndian));
  std::FILE *stream = MAT_TRY(file->forReading(context));
  std::clearerr(stream);
  std::string bytes =
      MAT_TRY(layout.stored == Class::Char
                  ? readCharacters(context, *file, layout, limit.most)
                  : readElements(context, stream, layout, limit.most));
  int64_t count = int64_t(bytes.size() / layout.size());
  file->atEnd = count < limit.most;
  Value array =
      MAT_TRY(Value::zeros(context, layout.wanted, limit.shapeFor(count)));
  convertElements(
      layout.stored == Class::Logical ? Class::UInt8 : layout.stored,
      bytes.data(), layout.wanted, array.mutableData<char>(), count);
  if (call.nargout > 1)
    call.outs[1] = Value::number(double(count));
  return call.result(array);
}

MAT_BUILTIN(fwrite, .arguments = {2, 5}, .classes = "double",
            .shape = "#* -> $", .effects = Effects::Any,
            .summary = "Writes binary data of whole bytes.") {
  Context &context = call.context;
  // Encoding no text checks the identifier.
  MAT_TRY(encodeFor(context, call[0], u""));
  bool bigEndian = elementAsDouble(call[0]) > 2 &&
                   MAT_TRY(findOpenFile(context, call[0]))->bigEndian;
  Layout layout = MAT_TRY(readLayout(context, call.args.subspan(2), bigEndian));
  if (call[1].isComplex())
    return raiseUnsupported(context, "Writing complex data with fwrite");
  Value data = MAT_TRY(convert(context, call[1], layout.stored));
  std::string bytes(data.data<char>(), data.numel() * layout.size());
  if (layout.stored == Class::Char) {
    bytes = MAT_TRY(encodeFor(context, call[0], textOf(data)));
    layout.stored = Class::UInt8;
  }
  if (layout.bigEndian)
    swapBytes(bytes, layout.size());
  size_t step = layout.skip ? layout.block * layout.size() : bytes.size();
  for (size_t at = 0; at < bytes.size(); at += step) {
    if (layout.skip)
      fseeko(MAT_TRY(findOpenFile(context, call[0]))->handle.get(), layout.skip,
             SEEK_CUR);
    MAT_TRY(
        writeBytes(context, call[0], std::string_view(bytes).substr(at, step)));
  }
  return call.result(Value::number(double(data.numel())));
}
