// What a program without the runtime does with text, clocks and errors.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include <numeric>

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

static Expr concatenate(const Expr &a, const Expr &b) {
  if (!a || a.text == "''" || b.text == "''")
    return a && b.text == "''" ? a : b;
  Expr joined(a.within(Precedence::Concatenation) + " // " +
                  b.within(Precedence::Concatenation),
              Kind::Text, 0, Precedence::Concatenation);
  return joined;
}

namespace {
/// Text to copy, then a conversion such as `%8.3f` unless the format has ended.
struct Piece {
  std::string before, conversion;
};
} // namespace

/// None if the format has more than the support module knows.
static std::optional<std::vector<Piece>> parseFormat(StringRef format) {
  std::vector<Piece> pieces(1);
  while (!format.empty()) {
    char c = format.front();
    format = format.drop_front();
    if (c == '\\') {
      size_t escape = StringRef("ntr\\").find(format.take_front());
      if (format.empty() || escape == StringRef::npos)
        return std::nullopt;
      pieces.back().before += "\n\t\r\\"[escape];
      format = format.drop_front();
    } else if (c != '%' || format.consume_front("%")) {
      pieces.back().before += c;
    } else {
      StringRef rest = format.ltrim("-+0 ").ltrim("0123456789");
      if (rest.consume_front("."))
        rest = rest.ltrim("0123456789");
      size_t length = format.size() - rest.size() + 1;
      if (rest.empty() || !StringRef("difegs").contains(rest[0]) || length > 8)
        return std::nullopt;
      pieces.back().conversion = '%' + format.take_front(length).str();
      pieces.emplace_back();
      format = format.drop_front(length);
    }
  }
  return pieces;
}

/// What `sprintf` gives, if each conversion has one scalar or one text, or if
/// the format is repeated over numbers.
Expr Procedure::format(StringRef pattern, ValueRange arguments) {
  std::optional<std::vector<Piece>> pieces = parseFormat(pattern);
  if (!pieces)
    return {};
  Exprs values;
  for (Value argument : arguments) {
    Fact fact = factOf(argument);
    if (!fact.isReal() || fact.mayBe(ClassSet(Class::Int64) | Class::UInt64) ||
        !values.emplace_back(getSettled(argument)))
      return {};
  }
  auto takesText = [](const Piece &piece) {
    return piece.conversion.ends_with('s');
  };
  if (values.size() + 1 == pieces->size() &&
      llvm::none_of(values, std::mem_fn(&Expr::dims))) {
    Expr result = text(pieces->front().before);
    for (auto [index, value] : llvm::enumerate(values)) {
      const Piece &piece = (*pieces)[index];
      if (takesText(piece) != (value.kind == Kind::Text) ||
          (takesText(piece) && piece.conversion != "%s" && !program.isAscii))
        return {};
      result = concatenate(
          result,
          piece.conversion == "%s" ? value
          : takesText(piece)
              ? call("padded", {text(piece.conversion), value}, Kind::Text)
              : call("formatted",
                     {text(piece.conversion), convert(value, Kind::Double)},
                     Kind::Text));
      result = concatenate(result, text((*pieces)[index + 1].before));
    }
    return result;
  }
  std::string repeated;
  for (const Piece &piece : *pieces) {
    if (takesText(piece) || StringRef(piece.before).contains('%'))
      return {};
    repeated += piece.before + piece.conversion;
  }
  if (pieces->size() == 1 ||
      llvm::any_of(values, [](const Expr &x) { return x.kind == Kind::Text; }))
    return {};
  return call("formatted_all",
              {text(repeated), construct(values, Kind::Double)}, Kind::Text);
}

Expr Procedure::evaluateText(BuiltinOp op) {
  StringRef name = op.getName();
  ValueRange operands = op.getOperands();
  if (name == "tic" || name == "toc") {
    if (name == "tic" || operands.empty())
      return hold(name == "tic" ? call("clock_ticks", {}, Kind::Int64)
                                : call("toc", {}, Kind::Double));
    return factOf(operands[0]).is(Class::UInt64) && getSettled(operands[0])
               ? hold(call("toc", getSettled(operands[0]), Kind::Double))
               : Expr();
  }
  if (operands.empty())
    return {};
  Fact first = factOf(operands[0]);
  if (name == "sprintf")
    return first.text() ? format(*first.text(), operands.drop_front()) : Expr();
  if (!llvm::all_of(operands, [&](Value operand) {
        return getStorage(operand).kind == Kind::Text;
      }))
    return {};
  Exprs texts;
  for (Value operand : operands)
    if (!texts.emplace_back(getSettled(operand)))
      return {};
  if (name == "horzcat")
    return std::accumulate(texts.begin(), texts.end(), Expr(), concatenate);
  if ((name == "strcmp" || name == "switch_match_") && texts.size() == 2)
    return call("is_same_text", texts, Kind::Logical);
  Expr length = call("len", texts[0], Kind::Int32);
  length.range = Interval::whole(0, maxExtent);
  if (name == "isempty")
    return compare(length, "==", integer(0));
  return (name == "numel" || name == "length") && texts.size() == 1 &&
                 program.isAscii
             ? length
             : Expr();
}

/// Whether the first argument of `error` is an identifier.
static bool isIdentifier(StringRef text) {
  return text.contains(':') && !text.ends_with(":") &&
         text.find_first_of(" %\\") == StringRef::npos;
}

bool Procedure::printEffect(BuiltinOp op) {
  if (mode.usesRuntime)
    return false;
  StringRef name = op.getName();
  ValueRange operands = op.getOperands();
  Variable *target =
      op.getNumResults() ? variables.get(op.getResult(0)) : nullptr;
  if (name == "toc" && target && !op.getStatement() && operands.empty())
    return store(*target, call("toc", {}, Kind::Double),
                 factOf(op.getResult(0))),
           true;
  if (name == "rand" && target && operands.empty())
    return store(*target, call("random_real", {}, Kind::Double),
                 factOf(op.getResult(0))),
           true;
  if (!op.getStatement() || !op->use_empty())
    return op.getNumResults() == 1 && !target && !op.getStatement() &&
           (name == "rand" || name == "toc" || name == "tic") &&
           evaluateBuiltin(op);
  if (name == "tic" && operands.empty())
    return emit("call tic()"), true;
  if (name == "rng" && operands.size() == 1) {
    Fact seed = factOf(operands[0]);
    if (!isExactScalar(seed) || seed.range.low < 0 ||
        seed.range.high > UINT32_MAX || seed.is(Class::Char))
      return false;
    return emit("call seed_random(" +
                convert(getSettled(operands[0]), Kind::Int64).text + ')'),
           true;
  }

  Expr condition = boolean(false), message;
  if (name == "assert" && !operands.empty() &&
      factOf(operands[0]).is(Class::Logical) &&
      factOf(operands[0]).shape.isScalar()) {
    condition = getSettled(operands[0]);
    operands = operands.drop_front();
    if (operands.empty())
      return failIf(negate(condition), "fail", {text("Assertion failed.")}),
             true;
    name = "error";
  }
  if (operands.empty())
    return false;
  std::optional<double> file =
      factOf(operands[0]).is(Class::Double) && operands.size() > 1
          ? factOf(operands[0]).scalarValue()
          : std::nullopt;
  std::optional<StringRef> first = factOf(operands[0]).text();
  if ((name == "fprintf" && (file == 1 || file == 2)) ||
      (name == "error" && operands.size() > 1 && first && isIdentifier(*first)))
    operands = operands.drop_front();
  std::optional<StringRef> pattern = factOf(operands[0]).text();
  if (name == "error" && op.getNumOperands() == 1 + !condition.literal &&
      pattern && pattern->find_first_of("%\\") == StringRef::npos)
    message = pattern->empty() ? Expr() : text(*pattern);
  else if (name == "fprintf" || (name == "error" && op.getNumOperands() > 1))
    message = pattern ? format(*pattern, operands.drop_front()) : Expr();
  else if (name == "disp" && getStorage(operands[0]).kind == Kind::Text &&
           !factOf(operands[0]).shape.product().mayBe(0))
    message = concatenate(getSettled(operands[0]), text("\n"));
  else if (name == "disp" && getStorage(operands[0]).kind == Kind::Text)
    message = call("displayed", getSettled(operands[0]), Kind::Text);
  if (!message)
    return false;
  if (name == "error")
    return failIf(negate(condition), "fail", {message}), true;

  StringRef line = message.text;
  bool endsLine = line.consume_back(" // newline") || line == "newline";
  std::string item = line == "newline" ? "''" : line.str();
  emit(endsLine && file != 2
           ? "print '(a)', " + item
           : std::string("write (") + (file == 2 ? "error_unit" : "*") +
                 ", '(a)'" + (endsLine ? ") " : ", advance='no') ") + item);
  return true;
}
