// Folders and canonical forms.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/IR/Kernels.h"
#include "MatDialect/IR/MatOps.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mat;

static std::optional<int64_t> getConstant(Attribute value) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(value))
    return integer.getValue().getSExtValue();
  return std::nullopt;
}

static IntegerAttr getInteger(Operation *op, int64_t value) {
  return Builder(op).getI64IntegerAttr(value);
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

LogicalResult DefinedOp::canonicalize(DefinedOp op, PatternRewriter &rewriter) {
  Operation *source = op.getValue().getDefiningOp();
  auto builtin = dyn_cast_if_present<BuiltinOp>(source);
  bool defined =
      isa_and_present<ConstantOp, DefinedOp, AssignOp, DeleteOp, BoxOp,
                      RangeElementOp, ClosureOp>(source) ||
      (builtin && !builtin.getStatement() && !builtin.getName().ends_with("_"));
  if (!defined || op.getType() != op.getValue().getType())
    return failure();
  rewriter.replaceOp(op, op.getValue());
  return success();
}

LogicalResult TruthOp::canonicalize(TruthOp op, PatternRewriter &rewriter) {
  auto box = op.getValue().getDefiningOp<BoxOp>();
  if (!box || !box.getValue().getType().isInteger(1))
    return failure();
  rewriter.replaceOp(op, box.getValue());
  return success();
}

OpFoldResult UnboxOp::fold(FoldAdaptor) {
  auto box = getValue().getDefiningOp<BoxOp>();
  return box && box.getValue().getType() == getType() ? box.getValue()
                                                      : Value();
}

OpFoldResult CastOp::fold(FoldAdaptor) {
  if (getValue().getType() == getType())
    return getValue();
  auto inner = getValue().getDefiningOp<CastOp>();
  if (!inner || inner->hasAttr(promiseAttribute))
    return {};
  getValueMutable().assign(inner.getValue());
  return getResult();
}

OpFoldResult DimOp::fold(FoldAdaptor) {
  Extent extent = getFact(getArray()).shape[getDimension()];
  if (extent.isConstant())
    return getInteger(*this, extent.least);
  Operation *source = getArray().getDefiningOp();
  if (auto map = dyn_cast_if_present<MapOp>(source))
    return map.getExtents()[getDimension()];
  // Asking the operand of a store instead would keep it alive, and force a
  // copy.
  return {};
}

/// The place in column order of constant indices that lie within `type`.
static std::optional<int64_t> getOffset(ArrayType type,
                                        ArrayRef<Attribute> indices) {
  std::optional<int64_t> size = type.getStaticSize();
  int64_t offset = 0, stride = 1;
  for (auto [index, extent] : llvm::zip(indices, type.getShape())) {
    if (!size || !getConstant(index))
      return std::nullopt;
    offset += *getConstant(index) * stride;
    stride *= extent;
  }
  return offset >= 0 && offset < size ? std::optional(offset) : std::nullopt;
}

OpFoldResult LoadOp::fold(FoldAdaptor adaptor) {
  ArrayType type = getArray().getType();
  std::optional<int64_t> offset = getOffset(type, adaptor.getIndices());
  if (!offset)
    return {};
  if (auto literal = getArray().getDefiningOp<FromElementsOp>())
    return literal.getElements()[*offset];
  auto matrix = dyn_cast_if_present<DenseFPElementsAttr>(adaptor.getArray());
  if (!matrix || !getType().isF64())
    return {};
  uint64_t rows = type.getShape()[0];
  return matrix.getValues<Attribute>()[{*offset % rows, *offset / rows}];
}

OpFoldResult KernelOp::fold(FoldAdaptor adaptor) {
  double operands[2] = {};
  for (auto [operand, value] : llvm::zip(operands, adaptor.getArguments())) {
    auto number = dyn_cast_if_present<FloatAttr>(value);
    if (!number || !number.getType().isF64())
      return {};
    operand = number.getValueAsDouble();
  }
  auto *function = findKernel(getName(), getArguments().getTypes())->function;
  if (getType().isF64()) {
    double result;
    function(&result, &operands[0], &operands[1]);
    return FloatAttr::get(getType(), result);
  }
  if (!getType().isInteger(1))
    return {};
  bool result;
  function(&result, &operands[0], &operands[1]);
  return BoolAttr::get(getContext(), result);
}

OpFoldResult TripCountOp::fold(FoldAdaptor adaptor) {
  auto start = getConstant(adaptor.getStart());
  auto step = getConstant(adaptor.getStep());
  auto stop = getConstant(adaptor.getStop());
  if (!start || !step || !stop)
    return {};
  int64_t count =
      *step ? llvm::divideFloorSigned(*stop - *start, *step) + 1 : 0;
  return getInteger(*this, std::max<int64_t>(count, 0));
}

OpFoldResult ShortcutOp::fold(FoldAdaptor adaptor) {
  if (std::optional<int64_t> taken = getConstant(adaptor.getCondition()))
    return *taken ? getSimple() : getGeneral();
  return getSimple() == getGeneral() ? getSimple() : Value();
}

static LogicalResult eraseIf(bool passes, Operation *op,
                             PatternRewriter &rewriter) {
  if (passes)
    rewriter.eraseOp(op);
  return success(passes);
}

LogicalResult GuardOp::canonicalize(GuardOp op, PatternRewriter &rewriter) {
  return eraseIf(matchPattern(op.getCondition(), m_One()), op, rewriter);
}

LogicalResult CheckOp::canonicalize(CheckOp op, PatternRewriter &rewriter) {
  return eraseIf(matchPattern(op.getCondition(), m_One()), op, rewriter);
}

LogicalResult CheckCallOp::canonicalize(CheckCallOp op,
                                        PatternRewriter &rewriter) {
  return eraseIf(matchPattern(op.getCondition(), m_One()), op, rewriter);
}

LogicalResult CheckIndexOp::canonicalize(CheckIndexOp op,
                                         PatternRewriter &rewriter) {
  APInt index, extent;
  bool inBounds = matchPattern(op.getIndex(), m_ConstantInt(&index)) &&
                  matchPattern(op.getExtent(), m_ConstantInt(&extent)) &&
                  index.ult(extent);
  return eraseIf(inBounds ||
                     (op.getUnless() && matchPattern(op.getUnless(), m_One())),
                 op, rewriter);
}
