// Builtins that make, measure and rearrange arrays.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

Expr Procedure::evaluateBuiltin(BuiltinOp op) {
  StringRef name = op.getName();
  if (llvm::any_of(op.getOperandTypes(), llvm::IsaPred<ListType>) ||
      op.getNumResults() != 1)
    return {};
  if (Expr value = mode.usesRuntime ? Expr() : evaluateText(op))
    return value;
  if (!getElementwise(op).empty())
    return evaluateElementwise(op);
  if (isFill(op))
    return evaluateFill(op);
  if (op.getNumOperands() == 0) {
    std::optional<double> constant = factOf(op.getResult(0)).scalarValue();
    if (name == "pi") {
      Expr pi("pi", Kind::Double);
      pi.isCheap = pi.isConstant = true;
      return pi;
    }
    return constant && program.interfaces.isPure(op) &&
                   factOf(op.getResult(0)).is(Class::Double)
               ? real(*constant)
               : Expr();
  }
  if (name == "transpose" || name == "ctranspose") {
    Expr x = getTyped(op.getOperand(0));
    if (!x || x.dims > matrixDims || x.kind == Kind::Text)
      return {};
    if (name == "ctranspose" && isComplex(x.kind))
      x = elemental("conjg", x, x.kind);
    if (x.dims == matrixDims)
      return call("transpose", x, x.kind)
          .shaped(matrixDims, {x.getExtent(1), x.getExtent(0)});
    return x.dims ? x.shaped(x.dims ^ matrixDims, {x.getCount()}) : x;
  }
  if (name == "switch_match_") {
    Fact a = factOf(op.getOperand(0)), b = factOf(op.getOperand(1));
    if (!a.isRealScalar() || !b.isRealScalar() || a.mayBe(Class::Char) ||
        b.mayBe(Class::Char))
      return {};
    Expr x = getTyped(op.getOperand(0)), y = getTyped(op.getOperand(1));
    return x && y ? applyElementwise("eq", {{x, a}, {y, b}},
                                     Fact::scalar(Class::Logical),
                                     program.support, false)
                  : Expr();
  }
  using Evaluator = Expr (Procedure::*)(BuiltinOp);
  Evaluator evaluator =
      llvm::StringSwitch<Evaluator>(name)
          .Cases({"numel", "size", "length", "isempty", "isscalar", "ndims",
                  "column_count_"},
                 &Procedure::evaluateMeasure)
          .Cases({"colon", "linspace"}, &Procedure::evaluateColon)
          .Cases({"horzcat", "vertcat"}, &Procedure::evaluateConcatenation)
          .Case("reshape", &Procedure::evaluateReshape)
          .Cases({"circshift", "flipud", "fliplr", "diff"},
                 &Procedure::evaluateShift)
          .Case("find", &Procedure::evaluateFind)
          .Case("column_", &Procedure::evaluateColumn)
          .Cases({"sum", "prod", "mean", "min", "max", "any", "all", "nnz",
                  "cumsum", "sort"},
                 &Procedure::evaluateReduction)
          .Cases({"dot", "norm", "cross"}, &Procedure::evaluateInner)
          .Case("mtimes", &Procedure::evaluateProduct)
          .Case("mldivide", &Procedure::evaluateSolve)
          .Default(nullptr);
  if (Expr value = evaluator ? (this->*evaluator)(op) : Expr())
    return value;
  // Inference answers questions such as `isnumeric`.
  Fact result = factOf(op.getResult(0));
  return result.is(Class::Logical) && result.scalarValue() &&
                 !mode.usesRuntime && name.starts_with("is")
             ? boolean(*result.scalarValue())
             : Expr();
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

static Expr multiplyFrom(const Expr &array, unsigned first) {
  Expr product = integer(1);
  for (unsigned dim : getMembers(array.dims >> first << first))
    product = multiply(product, array.getExtent(dim));
  return product;
}

Expr Procedure::evaluateMeasure(BuiltinOp op) {
  StringRef name = op.getName();
  Expr x = getCheap(op.getOperand(0));
  if (!x || x.kind == Kind::Text)
    return {};
  if (name == "size" && op.getNumOperands() == 2) {
    double dim = factOf(op.getOperand(1)).scalarValue().value_or(0);
    return dim >= 1 && dim <= Shape::maxRank && dim == unsigned(dim)
               ? x.getExtent(dim - 1)
               : Expr();
  }
  if (op.getNumOperands() != 1)
    return {};
  if (name == "numel" || name == "column_count_")
    return name == "numel" ? x.getCount() : multiplyFrom(x, 1);
  if (name == "isempty" || name == "isscalar")
    return compare(x.getCount(), "==", integer(name == "isscalar"));
  if (x.dims > matrixDims)
    return {};
  if (name == "ndims")
    return integer(2);
  Expr rows = x.getExtent(0), columns = x.getExtent(1);
  if (name == "size")
    return construct({rows, columns}, std::max(rows.kind, columns.kind))
        .shaped(rowDims, {integer(2)});
  if (x.dims != matrixDims)
    return x.getCount();
  Expr longest = maximum(rows, columns);
  return call("merge",
              {longest, convert(integer(0), longest.kind),
               compare(x.getCount(), ">", integer(0))},
              longest.kind);
}

/// `[rows, columns] = size(a)`.
bool Procedure::printSizes(BuiltinOp op) {
  if (op.getName() != "size" || op.getNumResults() < 2 ||
      op.getNumOperands() != 1)
    return false;
  Expr x = getCheap(op.getOperand(0));
  if (!x || x.kind == Kind::Text)
    return false;
  for (auto [dim, result] : llvm::enumerate(op.getResults()))
    if (Variable *variable = variables.get(result))
      store(*variable,
            dim + 1 < op.getNumResults()
                ? x.getExtent(std::min<size_t>(dim, Shape::maxRank))
                : multiplyFrom(x, std::min<size_t>(dim, Shape::maxRank)),
            factOf(result));
  return true;
}

//===----------------------------------------------------------------------===//
// Constructors
//===----------------------------------------------------------------------===//

/// The variable of an implied `do`.
Expr Procedure::getCounter() {
  if (!counter) {
    Variable &variable = variables.all.emplace_back(
        names.claim("ii"), Storage::scalar(Kind::Int64));
    counter = name(variable.name, variable.storage);
  }
  return counter;
}

Expr Procedure::evaluateFill(BuiltinOp op) {
  StringRef name = op.getName();
  Fact result = factOf(op.getResult(0));
  ValueRange sizes = op.getOperands();
  if (!sizes.empty() && factOf(sizes.back()).text())
    sizes = sizes.drop_back();
  if (sizes.size() > (name == "eye" ? 2 : Shape::maxRank) ||
      (name == "rand" && (mode.usesRuntime || !result.is(Class::Double))))
    return {};
  Exprs all;
  if (BuiltinOp model =
          sizes.size() == 1 ? matchBuiltin(sizes[0], {"size"}) : nullptr;
      model && model.getNumOperands() == 1 && variables.isInlined(model)) {
    Expr x = getCheap(model.getOperand(0));
    if (!x || x.kind == Kind::Text)
      return {};
    for (unsigned dim : llvm::seq(Shape::maxRank))
      all.push_back(x.getExtent(dim));
  } else {
    for (Value size : sizes)
      if (!all.emplace_back(getSize(size)))
        return {};
    if (all.size() == 1)
      all.push_back(Expr(all[0]));
    all.resize(Shape::maxRank, integer(1));
  }
  Dims dims = getDims(result);
  Exprs extents;
  for (unsigned dim : getMembers(dims))
    extents.push_back(result.shape[dim].isConstant()
                          ? integer(result.shape[dim].least)
                          : all[dim]);
  Expr shape = Expr().shaped(dims, extents);
  if (name == "rand") {
    if (!dims)
      return hold(call("random_real", {}, Kind::Double));
    Expr numbers =
        hold(call("random_reals", convert(shape.getCount(), Kind::Int64),
                  Kind::Double)
                 .shaped(columnDims, {shape.getCount()}));
    return reshape(numbers, dims, extents);
  }
  if (name == "eye" && dims)
    return dims == matrixDims ? call("identity",
                                     {convert(extents[0], Kind::Int64),
                                      convert(extents[1], Kind::Int64)},
                                     Kind::Double)
                                    .shapedLike(shape)
                              : Expr();
  Kind kind = result.is(Class::Single) ? Kind::Single : Kind::Double;
  Expr element = result.is(Class::Logical)        ? boolean(name == "true")
                 : name.equals_insensitive("nan") ? real(NAN, kind)
                 : name.equals_insensitive("inf") ? real(INFINITY, kind)
                 : result.mayBe(ClassSet::floats())
                     ? real(name != "zeros", kind)
                     : integer(name != "zeros");
  element = element.shapedLike(shape);
  element.isUniform = dims;
  return element;
}

Expr Procedure::evaluateColon(BuiltinOp op) {
  Fact result = factOf(op.getResult(0));
  Exprs operands;
  for (Value value : op.getOperands()) {
    Fact fact = factOf(value);
    if (!fact.isRealScalar() || !fact.is(Class::Double) ||
        !operands.emplace_back(getCheap(value)))
      return {};
  }
  if (operands.size() < 2 || (op.getName() == "linspace" && mode.usesRuntime))
    return {};
  bool isSpaced = op.getName() == "linspace";
  if (operands.size() == 2)
    operands.insert(operands.begin() + 1 + isSpaced,
                    integer(isSpaced ? 100 : 1));
  const Expr &start = operands[0], &step = operands[1], &stop = operands[2];
  if (!isSpaced && result.shape.isScalar())
    return start;
  if (isSpaced || step.range.contains(0) ||
      !llvm::all_of(operands, [](auto &x) { return isInteger(x.kind); })) {
    for (Expr &operand : operands)
      operand = convert(operand, Kind::Double);
    // Only the runtime refuses a range that is too long as MATLAB does.
    if (mode.unwinds)
      return {};
    return call(isSpaced ? "evenly_spaced" : "real_range", operands,
                Kind::Double)
        .shaped(rowDims, {});
  }
  Expr count = step.literal == 1
                   ? subtract(stop, subtract(start, integer(1)))
                   : divide(add(subtract(stop, start), step), step);
  if (std::optional<Linear> last =
          bounds.getValue(op.getOperands().back(), true),
      first = bounds.getValue(op.getOperand(0));
      step.literal != 1 || !last || !first ||
      !bounds.holds(*last - *first + 1, op))
    count = maximum(count, integer(0));
  if (mode.unwinds && count.range.high > maxExtent)
    assume(op, compare(count, ">", integer(maxExtent)), "a range is too long");
  Exprs control{start, stop};
  if (step.literal != 1)
    control.push_back(step);
  Expr range("[(" + getCounter().text + ", " + getCounter().text + " = " +
                 list(control) + ")]",
             Kind::Int64);
  range.isConstant = llvm::all_of(control, std::mem_fn(&Expr::isConstant));
  // The Fortran compiler would spell a constant one out, element by element.
  if (range.isConstant && count.range.high > 256) {
    for (Expr &operand : operands)
      operand = convert(operand, Kind::Int64);
    range = call("whole_range", operands, Kind::Int64);
  }
  return range.shaped(rowDims, {count});
}

/// Columns lie one after another, so joining them is an array constructor, and
/// joining rows is that between two transposes.
Expr Procedure::evaluateConcatenation(BuiltinOp op) {
  Fact result = factOf(op.getResult(0));
  unsigned along = op.getName() == "horzcat", across = 1 - along;
  Kind kind = getStorage(op.getResult(0)).kind;
  SmallVector<Value> sources;
  Exprs parts;
  for (Value value : op.getOperands()) {
    Fact fact = factOf(value);
    if (fact.shape[0].is(0) && fact.shape[1].is(0) && isLiteral(value))
      continue;
    Expr part = getTyped(value);
    if (!part || part.kind == Kind::Text || part.dims > matrixDims ||
        kind == Kind::Text ||
        (result.mayBe(ClassSet::integers()) && fact.classes != result.classes))
      return {};
    sources.push_back(value);
    parts.push_back(part);
  }
  if (parts.size() < 2)
    return parts.empty() ? Expr() : parts[0];
  // `[]` joins anything, so the common extent is that of a part that is not it.
  auto mayBeBrackets = [](Value value) {
    return factOf(value).shape[0].mayBe(0) && factOf(value).shape[1].mayBe(0);
  };
  size_t model = std::min<size_t>(llvm::find_if_not(sources, mayBeBrackets) -
                                      sources.begin(),
                                  parts.size() - 1);
  Expr common = parts[model].getExtent(across), length = integer(0);
  for (auto [index, part] : llvm::enumerate(parts)) {
    Expr differs = index == model ? boolean(false)
                                  : differ(op, sources[index], across,
                                           sources[model], across);
    if (mayBeBrackets(sources[index]))
      differs = both(differs, compare(add(part.getExtent(0), part.getExtent(1)),
                                      ">", integer(0)));
    assume(op, differs, "");
    length = add(length, part.getExtent(along));
    if (!along && part.dims == matrixDims && common.literal != 1)
      part = call("transpose", part, part.kind).shapedLike(part);
  }
  if (isInteger(kind))
    kind = std::max(kind, llvm::max_element(parts, [](auto &a, auto &b) {
                            return a.kind < b.kind;
                          })->kind);
  Expr joined = construct(parts, kind);
  if (common.literal == 1)
    return joined.shaped(1 << along, {length});
  Expr matrix = reshape(joined, matrixDims,
                        along ? Exprs{common, length} : Exprs{length, common});
  if (!along)
    matrix.text.insert(matrix.text.size() - 1, ", order=[2, 1]");
  return matrix;
}

//===----------------------------------------------------------------------===//
// Rearrangements
//===----------------------------------------------------------------------===//

Expr Procedure::evaluateReshape(BuiltinOp op) {
  Expr x = getTyped(op.getOperand(0)), known = integer(1);
  ValueRange sizes = op.getOperands().drop_front();
  if (!x || x.kind == Kind::Text || sizes.size() < 2 ||
      sizes.size() > Shape::maxRank)
    return {};
  Exprs all;
  for (Value size : sizes) {
    Fact fact = factOf(size);
    bool isLeftOpen = fact.shape.product().is(0);
    if (!isLeftOpen && (!isExactScalar(fact) || !getCheap(size)))
      return {};
    all.push_back(isLeftOpen ? Expr() : toInteger(getCheap(size)));
    if (isLeftOpen)
      continue;
    known = multiply(known, all.back());
    if (all.back().range.low < 0)
      assume(op, compare(all.back(), "<", integer(0)), "an extent is negative");
  }
  if (llvm::count_if(all, std::logical_not()) > 1)
    return {};
  Expr shape;
  for (auto [dim, extent] : llvm::enumerate(all)) {
    if (!extent)
      extent = divide(x.getCount(), maximum(known, integer(1)));
    if (extent.literal != 1) {
      shape.dims |= 1 << dim;
      shape.extents.push_back(extent);
    }
  }
  assume(op, compare(x.getCount(), "/=", shape.getCount()),
         "reshape must not change the number of elements");
  return shape.dims ? reshape(x, shape.dims, shape.extents) : fit(x, 0);
}

/// `circshift`, the flips and `diff`, each along one dimension.
Expr Procedure::evaluateShift(BuiltinOp op) {
  StringRef name = op.getName();
  bool shifts = name == "circshift";
  Expr x = shifts ? getTyped(op.getOperand(0)) : getWhole(op.getOperand(0));
  if (!x || x.kind == Kind::Text ||
      x.dims != getDims(factOf(op.getOperand(0))) ||
      (shifts
           ? op.getNumOperands() < 2 || !isExactScalar(factOf(op.getOperand(1)))
           : op.getNumOperands() != 1))
    return {};
  std::optional<unsigned> dim = name.starts_with("flip")
                                    ? std::optional<unsigned>(name == "fliplr")
                                    : findDimension(op, x);
  if (!dim || !has(x.dims, *dim))
    return dim && name != "diff" ? x : Expr();
  if (shifts) {
    Expr by = getSettled(op.getOperand(1));
    if (!by)
      return {};
    Exprs arguments{x, subtract(integer(0), toInteger(by))};
    if (getRank(x.dims) > 1)
      arguments.push_back(integer(getPlace(x.dims, *dim)));
    return call("cshift", arguments, x.kind).shapedLike(x);
  }
  Expr extent = x.getExtent(*dim), shape = x.shapedLike(x);
  auto section = [&](std::string triplet) {
    Exprs subscripts(getRank(x.dims), Expr(":", Kind::None));
    subscripts[getPlace(x.dims, *dim) - 1].text = std::move(triplet);
    return call(x.text, subscripts, x.kind).shapedLike(shape);
  };
  if (name != "diff")
    return section(extent.text + ":1:-1");
  if (!factOf(op.getResult(0)).mayBe(ClassSet::floats()) || isLogical(x.kind))
    return {};
  if (factOf(op.getOperand(0)).shape[*dim].least < 2)
    assume(op, compare(extent, "<", integer(2)), "diff needs two elements");
  Expr shorter = shape.extents[getPlace(x.dims, *dim) - 1] =
      subtract(extent, integer(1));
  Kind kind = isInteger(x.kind) ? Kind::Int64 : x.kind;
  return binary(convert(section("2:"), kind), "-", section(':' + shorter.text),
                Precedence::Sum, kind);
}

Expr Procedure::evaluateFind(BuiltinOp op) {
  Expr x = op.getNumOperands() == 1 ? getSettled(op.getOperand(0)) : Expr();
  if (!x || !x.dims || x.dims > matrixDims)
    return {};
  Dims dims = x.dims == rowDims ? rowDims : columnDims;
  if (getDims(factOf(op.getResult(0))) != dims)
    assume(op, compare(x.getExtent(dims == rowDims), "<", integer(2)),
           "find needs two elements along the first dimension");
  return call("find_true", flatten(convert(x, Kind::Flag)), Kind::Int64)
      .shaped(dims, {});
}

/// Column `k` of what a `for` runs over.
Expr Procedure::evaluateColumn(BuiltinOp op) {
  Expr x = getWhole(op.getOperand(0)), k = getSettled(op.getOperand(1));
  if (!x || !k || x.kind == Kind::Text || x.dims > matrixDims)
    return {};
  if (!has(x.dims, 1))
    return x;
  bool hasRows = has(x.dims, 0);
  Expr column(x.text + (hasRows ? "(:, " : "(") + toInteger(k).text + ')',
              x.kind);
  return hasRows ? column.shaped(columnDims, {x.getExtent(0)}) : column;
}
