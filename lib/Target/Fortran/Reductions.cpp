// Reductions, products and solves.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/Runtime/Summation.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

static bool isExtreme(StringRef name) { return name == "min" || name == "max"; }

/// The dimension that `op` runs along: the one that it is given, or else the
/// first whose extent is not one.
std::optional<unsigned> Procedure::findDimension(BuiltinOp op,
                                                 const Expr &array) {
  unsigned numLeading =
      isExtreme(op.getName()) || op.getName() == "circshift" ? 2 : 1;
  if (op.getNumOperands() > numLeading) {
    double dim = factOf(op.getOperands().back()).scalarValue().value_or(0);
    bool isGiven = op.getNumOperands() == numLeading + 1 && dim >= 1 &&
                   dim <= Shape::maxRank && dim == unsigned(dim) &&
                   !factOf(op.getOperands().back()).is(Class::Char) &&
                   (!isExtreme(op.getName()) ||
                    factOf(op.getOperand(1)).shape.product().is(0));
    return isGiven ? std::optional<unsigned>(dim - 1) : std::nullopt;
  }
  if (getRank(array.dims) <= 1)
    return array.dims ? getMembers(array.dims)[0] : 0;
  unsigned dim = getMembers(array.dims)[0];
  if (factOf(op.getOperand(0)).shape[dim].most == 0)
    return std::nullopt;
  if (!bounds.holds(bounds.getExtent(op.getOperand(0), dim) - 2, op))
    assume(op, compare(array.getExtent(dim), "<", integer(2)),
           "the first dimension has fewer than two elements");
  return dim;
}

/// The shape of `array` without `dim`.
static Expr dropDimension(const Expr &value, const Expr &array, unsigned dim) {
  Exprs extents;
  for (unsigned kept : getMembers(array.dims & ~(1 << dim)))
    extents.push_back(array.getExtent(kept));
  return value.shaped(array.dims & ~(1 << dim), extents);
}

static Expr getDimArgument(const Expr &array, unsigned dim) {
  return Expr("dim=" + std::to_string(getPlace(array.dims, dim)), Kind::Int32);
}

/// Row `row` of an elementwise expression on matrices, rows and columns, or
/// nothing if it has other parts. Its operands have been checked to conform.
Expr Procedure::getRow(Value matrix, const Expr &row) {
  Dims dims = getDims(factOf(matrix));
  if (!has(dims, 0))
    return getTyped(matrix);
  auto op = resolve(matrix).getDefiningOp<BuiltinOp>();
  if (op && variables.isInlined(op) && !getElementwise(op).empty() &&
      !get(matrix).isName) {
    SmallVector<Operand, 2> operands;
    for (Value operand : op.getOperands())
      if (!operands.emplace_back(getRow(operand, row), factOf(operand)).expr)
        return {};
    return applyElementwise(getElementwise(op), operands, factOf(matrix),
                            program.support, false);
  }
  Expr whole = get(matrix);
  if (!whole.isName || whole.dims != dims)
    return {};
  Expr part(whole.text + '(' + row.text + (has(dims, 1) ? ", :)" : ")"),
            whole.kind);
  part.range = whole.range;
  return has(dims, 1) ? part.shaped(rowDims, {whole.getExtent(1)}) : part;
}

/// `sum(a - row, 2)` row by row, which needs no copy of the row for each.
Expr Procedure::evaluateRowSums(BuiltinOp op) {
  Expr all = getTyped(op.getOperand(0));
  llvm::StringSet<> used;
  collectNames(all.text, used);
  Expr row = used.contains("spread") && all.dims == matrixDims &&
                     isReal(all.kind) && !used.contains(getCounter().text)
                 ? getRow(op.getOperand(0), getCounter())
                 : Expr();
  if (row.dims != rowDims)
    return {};
  return Expr("[(sum(" + row.text + "), " + counter.text + " = 1, " +
                  all.getExtent(0).text + ")]",
              all.kind)
      .shaped(columnDims, {all.getExtent(0)});
}

Expr Procedure::evaluateReduction(BuiltinOp op) {
  StringRef name = op.getName();
  Value source = op.getOperand(0);
  Fact fact = factOf(source), result = factOf(op.getResult(0));
  bool isTest = name == "any" || name == "all" || name == "nnz",
       isWhole =
           name == "nnz" || factOf(op.getOperands().back()).text() == "all";
  // The order of the elements does not matter to a count or a sum of integers.
  Value inner = source;
  if (BuiltinOp widened = matchBuiltin(inner, {"double"});
      widened && variables.isInlined(widened))
    inner = widened.getOperand(0);
  auto column = resolve(inner).getDefiningOp<IndexOp>();
  bool isFlattened = column && variables.isInlined(column) &&
                     op.getNumOperands() == 1 &&
                     getSubscripts(column).size() == 1 &&
                     isColon(factOf(getSubscripts(column)[0])) &&
                     (isTest || isExtreme(name) ||
                      (name == "sum" && fact.range.isExactInteger())) &&
                     getStorage(column.getBase()).kind < Kind::Text;
  Expr x = isFlattened ? getSettled(column.getBase()) : getTyped(source);
  if (!x || x.kind == Kind::Text || !fact.classes.single() ||
      (!isTest && !isExtreme(name) && !result.mayBe(ClassSet::floats())) ||
      (isComplex(x.kind) && name != "sum" && name != "mean") ||
      (isWhole && op.getNumOperands() > 2u + isExtreme(name)) ||
      (isExtreme(name) && result.is(Class::Logical)))
    return {};
  // What has grown from `[]` is a row, or still `[]`.
  if (op.getNumOperands() == 1 && x.dims == matrixDims &&
      fact.shape[0].most == 1 && !isFlattened && name != "nnz") {
    assume(op,
           compare(x.getExtent(0), "<", minimum(x.getExtent(1), integer(1))),
           "a matrix has no rows");
    isWhole = true;
  }
  isWhole |= isFlattened;
  std::optional<unsigned> dim = isWhole ? 0 : findDimension(op, x);
  if (!dim || (!isWhole && !has(x.dims, *dim)) || !x.dims)
    return {};
  isWhole |= getRank(x.dims) == 1;
  Expr length = isWhole ? x.getCount() : x.getExtent(*dim);
  auto reduce = [&](StringRef function, const Expr &array, Kind kind) {
    return isWhole ? call(function, array, kind)
                   : dropDimension(
                         call(function, {array, getDimArgument(x, *dim)}, kind),
                         x, *dim);
  };

  auto count = [&](const Expr &mask) {
    bool isLong = mask.isName && mask.kind == Kind::Flag &&
                  fact.shape.product().most > runtime::maxOrderedLength;
    return isLong ? call("count_true",
                         {mask, convert(mask.getCount(), Kind::Int64)},
                         Kind::Int64)
                  : call("count", {mask, Expr("kind=ik", Kind::Int32)},
                         Kind::Int64);
  };

  if (isTest) {
    // `any` ignores NaN.
    Expr mask = isLogical(x.kind) ? x
                : name == "any"
                    ? compare(elemental("abs", x, x.kind), ">", integer(0))
                    : compare(x, "/=", integer(0));
    return name == "nnz" ? count(mask) : reduce(name, mask, mask.kind);
  }
  if (isExtreme(name)) {
    x = toNumber(x);
    if (!bounds.holds((isWhole ? bounds.getCount(source)
                               : bounds.getExtent(source, *dim)) -
                          1,
                      op))
      assume(op, compare(length, "==", integer(0)),
             "an empty array has no extreme");
    return reduce(name == "min" ? "minval" : "maxval", x, x.kind);
  }
  Kind kind =
      isComplex(x.kind) || result.is(Class::Single) ? x.kind : Kind::Double;
  if (name == "cumsum" || name == "sort")
    return getRank(x.dims) == 1 && !mode.usesRuntime && kind == Kind::Double
               ? call(name == "sort" ? "sorted" : "running_sum",
                      convert(x, kind), kind)
                     .shapedLike(x)
               : Expr();
  if (name == "prod")
    return reduce("product", convert(x, kind), kind);
  Expr total;
  if (isLogical(x.kind) && isWhole)
    total = count(x);
  else if (isInteger(x.kind) && x.range.magnitude() <= UINT16_MAX)
    total = reduce("sum", convert(x, Kind::Int64), Kind::Int64);
  else if (isWhole && isReal(kind) &&
           length.range.high > runtime::maxOrderedLength &&
           fact.shape.product().most > runtime::maxOrderedLength)
    total = call(program.support.use("sum_of", kind), flatten(convert(x, kind)),
                 kind);
  else if (!(dim == 1 && !isWhole && (total = evaluateRowSums(op))))
    total = reduce("sum", convert(x, kind), kind);
  if (name == "sum")
    return total;
  // A constant zero would be refused as a divisor.
  return length.literal == 0 ? Expr()
                             : binary(convert(total, kind), "/", length,
                                      Precedence::Product, kind);
}

/// `[least, place] = min(a)`.
bool Procedure::printExtremes(BuiltinOp op) {
  if (!isExtreme(op.getName()) || op.getNumResults() != 2 ||
      op.getNumOperands() == 2 || op.getNumOperands() == 0 ||
      !factOf(op.getOperand(0)).is(Class::Double) ||
      !factOf(op.getOperand(0)).isReal() ||
      llvm::any_of(op.getResults(),
                   [&](Value v) { return getStorage(v).isBox(); }))
    return false;
  Expr x = getCheap(op.getOperand(0));
  std::optional<unsigned> dim = x ? findDimension(op, x) : std::nullopt;
  if (!dim || !has(x.dims, *dim) || x.dims > matrixDims) {
    violations.erase(op.getResult(0));
    return false;
  }
  if (!bounds.holds(bounds.getExtent(op.getOperand(0), *dim) - 1, op))
    assume(op, compare(x.getExtent(*dim), "==", integer(0)),
           "an empty array has no extreme");
  auto give = [&](unsigned index, const Expr &value) {
    if (Variable *variable = variables.get(op.getResult(index))) {
      written.insert(variable);
      store(*variable, dropDimension(value, x, *dim),
            factOf(op.getResult(index)));
    }
  };
  auto typedForm = [&] {
    std::string prefix = op.getName().str();
    Expr place = getDimArgument(x, *dim);
    if (x.dims != matrixDims || dim == 0) {
      give(0, call(prefix + "val", {x, place}, x.kind));
      return give(1, call(prefix + "loc", {x, place}, Kind::Int32));
    }
    // The intrinsics would cross the matrix twice, and against its grain.
    Storage column{Kind::Double, columnDims, {Storage::unknown, 1, 1, 1}};
    Expr values = name(borrow(column).name, column);
    column.kind = Kind::Int32;
    Expr places = name(borrow(column).name, column);
    emit("call " + call("row_extremes",
                        {convert(x, Kind::Double), boolean(prefix == "max"),
                         values, places},
                        Kind::None)
                       .text);
    give(0, values);
    give(1, places);
  };
  unlessViolated(op, typedForm, [&] { printBoxed(op); });
  return true;
}

//===----------------------------------------------------------------------===//
// Linear algebra
//===----------------------------------------------------------------------===//

static bool isRealDouble(Value value) {
  return factOf(value).is(Class::Double) && factOf(value).isReal();
}

/// A long one adds in the lanes that the runtime uses, which also vectorize.
static Expr multiplyVectors(const Expr &a, const Expr &b, int64_t most) {
  return call(
      most > runtime::maxOrderedLength ? "inner_product" : "dot_product",
      {convert(a, Kind::Double), convert(b, Kind::Double)}, Kind::Double);
}

Expr Procedure::evaluateInner(BuiltinOp op) {
  StringRef name = op.getName();
  Value first = op.getOperand(0), last = op.getOperands().back();
  if (op.getNumOperands() != (name == "norm" ? 1 : 2) || !isRealDouble(first) ||
      !isRealDouble(last))
    return {};
  Expr a = getTyped(first), b = getTyped(last);
  if (getRank(a.dims) != 1 || getRank(b.dims) != 1)
    return {};
  if (name == "norm")
    return call("norm_of", convert(a, Kind::Double), Kind::Double);
  if (name == "cross")
    return a.dims == b.dims && factOf(first).shape.product().is(3) &&
                   factOf(last).shape.product().is(3)
               ? call("cross_product",
                      {convert(a, Kind::Double), convert(b, Kind::Double)},
                      Kind::Double)
                     .shapedLike(a)
               : Expr();
  assume(op,
         differ(op, first, getMembers(a.dims)[0], last, getMembers(b.dims)[0]),
         "");
  return multiplyVectors(a, b, factOf(first).shape.product().most);
}

Expr Procedure::evaluateProduct(BuiltinOp op) {
  if (op.getNumOperands() != 2)
    return {};
  Value left = op.getOperand(0), right = op.getOperand(1);
  if (factOf(left).mayBe(ClassSet::integers() | Class::Char) ||
      factOf(right).mayBe(ClassSet::integers() | Class::Char))
    return {};
  Expr a = getTyped(left), b = getTyped(right);
  if (!a || !b || (a.dims | b.dims) > matrixDims)
    return {};
  // A factor that proves to be a scalar would scale the other instead.
  assume(op, differ(op, left, 1, right, 0), "");
  Dims dims = (a.dims & columnDims) | (b.dims & rowDims);
  Exprs extents;
  for (unsigned dim : getMembers(dims))
    extents.push_back((dim ? b : a).getExtent(dim));
  Fact result = factOf(op.getResult(0));
  Kind kind = getStorage(op.getResult(0)).kind;
  if (isInteger(kind))
    kind = Kind::Double;
  int64_t inner =
      std::min(factOf(left).shape[1].most, factOf(right).shape[0].most);
  if (!dims && kind == Kind::Double)
    return factOf(left).shape[1].mayBe(1) && factOf(right).shape[0].mayBe(1)
               ? call("row_times_column", {convert(a, kind), convert(b, kind)},
                      kind)
               : multiplyVectors(a, b, inner);

  a = convert(fit(a, a.dims | rowDims), kind);
  b = convert(fit(b, b.dims | columnDims), kind);
  if (!dims)
    return call("sum",
                binary(a, "*", b.shapedLike(a), Precedence::Product, kind),
                kind);
  // BLAS pays for its call only on a larger product.
  constexpr int64_t maxSmall = 16;
  bool isSmall = inner <= 1 ||
                 (inner <= maxSmall && result.shape.product().most <= maxSmall);
  if (isSmall || kind != Kind::Double)
    return call("matmul", {a, b}, kind).shaped(dims, extents);
  StringRef function = dims == matrixDims ? "matrix_product"
                       : dims == rowDims  ? "row_product"
                                          : "column_product";
  Expr product = call(function, {a, b}, kind);
  auto isTranspose = [](Value x, Value y) {
    BuiltinOp turn = matchBuiltin(x, {"transpose", "ctranspose"});
    return turn && resolve(turn.getOperand(0)) == resolve(y);
  };
  if (dims == matrixDims &&
      (isTranspose(left, right) || isTranspose(right, left)))
    product = call("symmetric", product, kind);
  return product.shaped(dims, extents);
}

/// The runtime also calls LAPACK, and knows what to do with a singular matrix.
Expr Procedure::evaluateSolve(BuiltinOp op) {
  if (!mode.stopsOnGuess || op.getNumOperands() != 2 ||
      !llvm::all_of(op.getOperands(), isRealDouble))
    return {};
  Expr a = getTyped(op.getOperand(0)), b = getTyped(op.getOperand(1));
  if (!a || !b || (a.dims | b.dims) > matrixDims)
    return {};
  assume(op, differ(op, op.getOperand(0), 0, op.getOperand(1), 0), "");
  auto toMatrix = [](const Expr &x) {
    return convert(fit(x, matrixDims), Kind::Double);
  };
  return call("solution", {toMatrix(a), toMatrix(b), where()}, Kind::Double)
      .shaped(matrixDims, {a.getExtent(1), b.getExtent(1)});
}
