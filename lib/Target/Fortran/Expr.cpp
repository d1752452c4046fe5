// Fortran expressions, with the types and shapes that they have.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Expr.h"

#include <charconv>

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

std::string Expr::within(Precedence least) const {
  return precedence >= least ? text : '(' + text + ')';
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

static Expr inquire(const Expr &array, StringRef more, Kind kind, double most) {
  Expr size("size(" + array.text + more.str() + ')', kind);
  size.range = Interval::whole(0, most);
  size.isCheap = true;
  return size;
}

Expr Expr::getExtent(unsigned dim) const {
  if (!has(dims, dim))
    return integer(1);
  unsigned place = getPlace(dims, dim);
  if (!extents.empty())
    return extents[place - 1];
  return inquire(*this, getRank(dims) > 1 ? ", " + std::to_string(place) : "",
                 Kind::Int32, maxExtent);
}

Expr Expr::getCount() const {
  if (getRank(dims) > 1 && extents.empty())
    return inquire(*this, ", kind=ik", Kind::Int64, runtime::maxElements);
  Expr count = integer(1);
  for (unsigned dim : getMembers(dims))
    count = multiply(count, getExtent(dim));
  return count;
}

Expr Expr::shaped(Dims newDims, Exprs newExtents) const {
  Expr result = *this;
  result.dims = newDims;
  result.extents = std::move(newExtents);
  return result;
}

Expr Expr::shapedLike(const Expr &model) const {
  Exprs all;
  for (unsigned dim : getMembers(model.dims))
    all.push_back(model.getExtent(dim));
  return shaped(model.dims, std::move(all));
}

Expr fortran::construct(ArrayRef<Expr> items, Kind kind) {
  Exprs converted;
  Expr count = integer(0);
  for (const Expr &item : items) {
    converted.push_back(convert(item, kind));
    if (kind != Kind::Box)
      count = add(count, item.getCount());
  }
  Expr result(
      '[' + (items.empty() ? spellType(kind) + " ::" : list(converted)) + ']',
      kind, columnDims);
  result.extents = {count};
  result.isConstant = llvm::all_of(items, std::mem_fn(&Expr::isConstant));
  return result;
}

Expr fortran::reshape(const Expr &x, Dims dims, Exprs extents) {
  if (getRank(dims) == 1 && getRank(x.dims) == 1)
    return x.shaped(dims, extents);
  Kind kind = Kind::Int32;
  for (const Expr &extent : extents)
    kind = std::max(kind, extent.kind);
  Expr source = x.dims ? x : construct(x, x.kind);
  Expr result =
      getRank(dims) == 1 && !x.dims
          ? source
          : call("reshape", {source, construct(extents, kind)}, x.kind);
  result.range = x.range;
  return result.shaped(dims, std::move(extents));
}

Expr fortran::flatten(const Expr &x) {
  return reshape(x, columnDims, {x.getCount()});
}

Expr fortran::fit(const Expr &x, Dims dims) {
  if (x.dims == dims || x.kind >= Kind::Text)
    return x;
  if (x.isName && (x.dims & dims) == dims) {
    auto subscript = [&](unsigned dim) { return has(dims, dim) ? ":" : "1"; };
    std::string subscripts =
        llvm::join(llvm::map_range(getMembers(x.dims), subscript), ", ");
    Expr section(x.text + '(' + subscripts + ')', x.kind, dims);
    section.range = x.range;
    section.isCheap = true;
    return section;
  }
  if (!dims)
    return call(isLogical(x.kind) ? "any" : "sum", x, x.kind);
  Exprs extents;
  for (unsigned dim : getMembers(dims))
    extents.push_back(x.getExtent(dim));
  return reshape(x, dims, extents);
}

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

static Expr makeLiteral(std::string text, Kind kind, double value) {
  Precedence precedence =
      text[0] == '-' ? Precedence::Sum : Precedence::Primary;
  Expr result(std::move(text), kind, 0, precedence);
  result.literal = value;
  result.range = Interval::of(value);
  result.isConstant = result.isCheap = true;
  return result;
}

static std::string getSuffix(Kind kind) {
  return spellKind(kind).empty() ? "" : '_' + spellKind(kind);
}

Expr fortran::integer(int64_t value) {
  Kind kind = std::max(getIntegerKind(std::abs(double(value))), Kind::Int32);
  return makeLiteral(std::to_string(value) + getSuffix(kind), kind, value);
}

/// The fewest digits that read back as `value`.
template <typename T>
static std::string spellDigits(T value) {
  char buffer[64];
  bool isPlain =
      value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e10);
  std::string digits(buffer,
                     std::to_chars(buffer, std::end(buffer), value,
                                   isPlain ? std::chars_format::fixed
                                           : std::chars_format::scientific)
                         .ptr);
  auto [mantissa, exponent] = StringRef(digits).split('e');
  return mantissa.str() + (mantissa.contains('.') ? "" : ".0") +
         (isPlain ? "" : 'e' + std::to_string(std::stoi(exponent.str())));
}

Expr fortran::real(double value, Kind kind) {
  bool isSingle = kind == Kind::Single;
  if (isSingle)
    value = float(value);
  if (isSingle ? std::isnormal(float(value)) : std::isnormal(value))
    return makeLiteral(
        (isSingle ? spellDigits(float(value)) : spellDigits(value)) +
            getSuffix(kind),
        kind, value);
  if (value == 0)
    return makeLiteral(spellDigits(value) + getSuffix(kind), kind, value);
  // Compilers round or refuse what is not a normal number.
  std::string spelled =
      std::isnan(value) ? "nan"
      : std::isinf(value)
          ? (value < 0 ? "-inf" : "inf")
          : "transfer(" + std::to_string(llvm::bit_cast<int64_t>(value)) +
                "_ik, 1.0_dp)";
  Expr result =
      makeLiteral(isSingle ? "narrow(" + spelled + ')' : spelled, kind, value);
  result.isConstant = !isSingle;
  return result;
}

Expr fortran::complex(double re, double im, Kind kind) {
  Kind part = kind == Kind::SingleComplex ? Kind::Single : Kind::Double;
  Expr result = elemental("", {real(re, part), real(im, part)}, kind);
  auto isWritten = [](double x) { return x == 0 || std::isnormal(float(x)); };
  if (!isWritten(re) || !isWritten(im))
    result.text = "cmplx" + result.text.insert(result.text.size() - 1,
                                               ", " + spellKind(kind));
  result.isCheap = true;
  return result;
}

Expr fortran::boolean(bool value) {
  return makeLiteral(value ? ".true." : ".false.", Kind::Logical, value);
}

Expr fortran::text(StringRef bytes) {
  SmallVector<std::string> parts;
  auto isControl = [](char c) { return uint8_t(c) < ' ' || c == 0x7f; };
  while (!bytes.empty() || parts.empty()) {
    StringRef run = bytes.take_until(isControl);
    if (run.empty() && !bytes.empty()) {
      parts.push_back(bytes[0] == '\n'
                          ? "newline"
                          : "achar(" + std::to_string(bytes[0]) + ')');
      bytes = bytes.drop_front();
      continue;
    }
    parts.push_back('\'' + llvm::join(llvm::split(run, '\''), "''") + '\'');
    bytes = bytes.drop_front(run.size());
  }
  Expr result(llvm::join(parts, " // "), Kind::Text, 0,
              parts.size() > 1 ? Precedence::Concatenation
                               : Precedence::Primary);
  result.isCheap = true;
  return result;
}

Expr fortran::name(std::string name, const Storage &storage) {
  Expr result(std::move(name), storage.kind, storage.dims);
  result.isName = result.isCheap = true;
  return result;
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

std::string fortran::list(ArrayRef<Expr> items) {
  return llvm::join(llvm::map_range(items, std::mem_fn(&Expr::text)), ", ");
}

Expr fortran::call(StringRef function, ArrayRef<Expr> arguments, Kind kind) {
  return Expr(function.str() + '(' + list(arguments) + ')', kind);
}

static Expr inherit(Expr result, ArrayRef<Expr> operands) {
  result.isConstant = llvm::all_of(operands, std::mem_fn(&Expr::isConstant));
  // A variable has the plainest extents.
  const Expr *model = nullptr;
  for (const Expr &operand : operands)
    if (operand.dims && (!model || (operand.isName && !model->isName)))
      model = &operand;
  return model ? result.shapedLike(*model) : result;
}

Expr fortran::elemental(StringRef function, ArrayRef<Expr> arguments,
                        Kind kind) {
  return inherit(call(function, arguments, kind), arguments);
}

Expr fortran::binary(const Expr &a, StringRef op, const Expr &b,
                     Precedence precedence, Kind kind) {
  auto tighter = Precedence(unsigned(precedence) + 1);
  bool chains =
      precedence != Precedence::Power && precedence != Precedence::Comparison;
  bool isTight =
      precedence == Precedence::Product || precedence == Precedence::Power;
  Expr result(a.within(chains ? precedence : tighter) +
                  (isTight ? op.str() : ' ' + op.str() + ' ') +
                  b.within(tighter),
              kind, 0, precedence);
  result.isCheap = a.isCheap && b.isCheap && isInteger(kind) && !a.dims &&
                   !b.dims && result.text.size() < 40;
  return inherit(std::move(result), {a, b});
}

Expr fortran::negative(const Expr &x) {
  if (x.literal && isReal(x.kind))
    return real(-*x.literal, x.kind);
  Expr result('-' + x.within(Precedence::Product), x.kind, 0, Precedence::Sum);
  result.range = x.range;
  result.range.low = -x.range.high;
  result.range.high = -x.range.low;
  return inherit(std::move(result), x);
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

static Expr convertLiteral(double value, Kind kind) {
  if (isReal(kind))
    return real(value, kind);
  std::string spelled = isInteger(kind) ? std::to_string(int64_t(value))
                        : value != 0    ? ".true."
                                        : ".false.";
  return makeLiteral(spelled + getSuffix(kind), kind, value);
}

/// The argument that names a kind.
static Expr getKindArgument(Kind kind, StringRef keyword = "") {
  Expr argument(keyword.str() +
                    (kind == Kind::Logical ? "kind(.true.)" : spellKind(kind)),
                Kind::Int32);
  argument.isConstant = true;
  return argument;
}

Expr fortran::convert(const Expr &x, Kind kind) {
  if (x.kind == kind || kind == Kind::Box)
    return x;
  if (x.literal && isComplex(kind) && std::isfinite(*x.literal))
    return complex(*x.literal, 0, kind);
  if (x.literal && !isComplex(kind) &&
      (isReal(kind) || std::abs(*x.literal) < maxInteger))
    return convertLiteral(*x.literal, kind);
  if (isLogical(kind) && !isLogical(x.kind))
    return convert(compare(toNumber(x), "/=", integer(0)), kind);
  if (isLogical(x.kind) && !isLogical(kind)) {
    Kind part = isComplex(kind) ? Kind::Int32 : kind;
    Expr number = elemental(
        "merge", {convertLiteral(1, part), convertLiteral(0, part), x}, part);
    number.range = Interval::whole(0, 1);
    return convert(number, kind);
  }
  if (x.kind == Kind::Text)
    return convert(toNumber(x), kind);
  Expr result;
  if (kind == Kind::Int64 && x.isCheap && x.kind == Kind::Int32 &&
      x.precedence == Precedence::Primary && x.text.starts_with("size("))
    result = Expr(x.text.substr(0, x.text.size() - 1) + ", kind=ik)", kind);
  else if (kind == Kind::Int32)
    result = elemental("int", x, kind);
  else if (isComplex(kind))
    result = elemental("cmplx", {x, getKindArgument(kind, "kind=")}, kind);
  else
    result = elemental(isLogical(kind)   ? "logical"
                       : isInteger(kind) ? "int"
                                         : "real",
                       {x, getKindArgument(kind)}, kind);
  result.range = x.range;
  result.isCheap = x.isCheap;
  return result;
}

/// Whether an assignment converts without loss, and so without a warning.
static bool convertsSilently(const Expr &value, Kind kind) {
  if (isLogical(value.kind) || isLogical(kind))
    return isLogical(value.kind) && isLogical(kind);
  if (value.literal)
    return isInteger(kind) && isInteger(value.kind) && kind >= value.kind;
  bool isSingle = kind == Kind::Single || kind == Kind::SingleComplex;
  return value.kind < kind && (!isSingle || value.kind == Kind::Single);
}

Expr fortran::convertForAssignment(const Expr &x, Kind kind) {
  return convertsSilently(x, kind) ? x : convert(x, kind);
}

Expr fortran::toNumber(const Expr &x) {
  if (x.kind != Kind::Text)
    return isLogical(x.kind) ? convert(x, Kind::Int32) : x;
  Expr code = call("iachar", x, Kind::Int32);
  code.range = Interval::whole(0, 127);
  return code;
}

Expr fortran::toInteger(const Expr &x) {
  if (x.literal && std::abs(*x.literal) < maxInteger)
    return integer(*x.literal);
  Expr number = toNumber(x);
  return isInteger(number.kind) ? number : convert(number, Kind::Int64);
}

Kind fortran::unify(Expr &a, Expr &b) {
  Kind kind = std::max(a.kind, b.kind);
  a = convert(a, kind);
  b = convert(b, kind);
  return kind;
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// `a op b`, which lies between the least and the greatest of `ends`.
static Expr combine(Expr a, StringRef op, Expr b, Precedence precedence,
                    std::initializer_list<double> ends) {
  Interval range =
      llvm::any_of(ends, [](double end) { return std::isnan(end); })
          ? Interval::whole(-INFINITY, INFINITY)
          : Interval::whole(std::min(ends), std::max(ends));
  if (a.literal && b.literal && range.magnitude() < Interval::flintmax)
    return integer(range.low);
  Kind needed = getIntegerKind(range.magnitude());
  if (std::max(a.kind, b.kind) < needed) {
    Expr &widened = b.literal ? b : a;
    widened = convert(widened, std::max(needed, Kind::Int32));
  }
  Expr result = binary(a, op, b, precedence, std::max(a.kind, b.kind));
  result.range = range;
  return result;
}

/// `x + amount`, merged with a constant that `x` already adds.
static Expr shift(const Expr &x, int64_t amount) {
  if (amount == 0)
    return x;
  Expr stem = x;
  if (x.offset) {
    stem.text = x.stem;
    if (x.stem.find_first_of(" */-") == std::string::npos)
      stem.precedence = Precedence::Primary;
    stem.range.low -= x.offset;
    stem.range.high -= x.offset;
    stem.offset = 0;
    return shift(stem, amount + x.offset);
  }
  Expr result =
      combine(stem, amount < 0 ? "-" : "+", integer(std::abs(amount)),
              Precedence::Sum, {x.range.low + amount, x.range.high + amount});
  if (!result.literal && result.kind == x.kind) {
    result.stem = x.within(Precedence::Sum);
    result.offset = amount;
  }
  return result;
}

Expr fortran::add(const Expr &a, const Expr &b) {
  if (b.literal || a.literal == 0)
    return b.literal ? shift(a, *b.literal) : b;
  return combine(a, "+", b, Precedence::Sum,
                 {a.range.low + b.range.low, a.range.high + b.range.high});
}

Expr fortran::subtract(const Expr &a, const Expr &b) {
  if (b.literal)
    return shift(a, -int64_t(*b.literal));
  return combine(a, "-", b, Precedence::Sum,
                 {a.range.low - b.range.high, a.range.high - b.range.low});
}

Expr fortran::multiply(const Expr &a, const Expr &b) {
  if (a.literal == 1 || b.literal == 1)
    return a.literal == 1 ? b : a;
  const Interval &x = a.range, &y = b.range;
  return combine(
      a, "*", b, Precedence::Product,
      {x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high});
}

Expr fortran::divide(const Expr &a, const Expr &b) {
  if (a.literal && b.literal && *b.literal != 0)
    return integer(int64_t(*a.literal) / int64_t(*b.literal));
  if (b.literal == 1)
    return a;
  double most = a.range.magnitude();
  bool isPositive = a.range.low >= 0 && b.range.low >= 0;
  return combine(a, "/", b, Precedence::Product,
                 {isPositive ? 0 : -most, most});
}

Expr fortran::maximum(Expr a, Expr b) {
  if (a.range.low >= b.range.high && !b.dims)
    return a;
  Kind kind = unify(a, b);
  Expr result = elemental("max", {a, b}, kind);
  result.range = Interval::whole(std::max(a.range.low, b.range.low),
                                 std::max(a.range.high, b.range.high));
  return result;
}

Expr fortran::minimum(Expr a, Expr b) {
  if (a.range.high <= b.range.low && !b.dims)
    return a;
  Kind kind = unify(a, b);
  Expr result = elemental("min", {a, b}, kind);
  result.range = Interval::whole(std::min(a.range.low, b.range.low),
                                 std::min(a.range.high, b.range.high));
  return result;
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

Expr fortran::compare(const Expr &a, StringRef op, const Expr &b) {
  static constexpr StringLiteral ops[] = {"==", "/=", "<", ">=", ">", "<="};
  size_t index = llvm::find(ops, op) - ops;
  if (a.literal && b.literal) {
    double x = *a.literal, y = *b.literal;
    return boolean(
        std::array{x == y, x != y, (x < y), x >= y, (x > y), x <= y}[index]);
  }
  if (a.text == b.text && isInteger(a.kind) && !a.dims && !b.dims)
    return boolean(op == "==" || op == ">=" || op == "<=");
  Expr result = binary(a, op, b, Precedence::Comparison, Kind::Logical);
  auto isOrdered = [](const Expr &x) {
    return isInteger(x.kind) || !x.range.mayBeNaN;
  };
  if (index < 2 || (isOrdered(a) && isOrdered(b)))
    result.opposite =
        binary(a, ops[index ^ 1], b, Precedence::Comparison, Kind::Logical)
            .text;
  return result;
}

Expr fortran::negate(const Expr &condition) {
  if (condition.literal)
    return boolean(isFalse(condition));
  bool isPlain = !condition.opposite.empty();
  Expr result(isPlain ? condition.opposite
                      : ".not. " + condition.within(Precedence::Primary),
              condition.kind, 0,
              isPlain ? Precedence::Comparison : Precedence::Not);
  if (isPlain && condition.precedence != Precedence::Not)
    result.opposite = condition.text;
  else if (!isPlain)
    result.opposite = condition.within(Precedence::Comparison);
  return inherit(std::move(result), condition);
}

Expr fortran::both(const Expr &a, const Expr &b) {
  if ((a.literal || b.literal) && !a.dims && !b.dims)
    return isFalse(a) || b.literal == 1 ? a : b;
  return binary(a, ".and.", b, Precedence::And, std::max(a.kind, b.kind));
}

Expr fortran::either(const Expr &a, const Expr &b) {
  if ((a.literal || b.literal) && !a.dims && !b.dims)
    return a.literal == 1 || isFalse(b) ? a : b;
  return binary(a, ".or.", b, Precedence::Or, std::max(a.kind, b.kind));
}

Expr fortran::any(const Expr &condition) {
  return condition.dims ? call("any", condition, condition.kind) : condition;
}
