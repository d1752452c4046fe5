// Lowering the operations on boxes to calls of the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering.h"

#include "MatDialect/ABI/ShortCuts.h"
#include "MatDialect/Runtime/MemberKey.h"
#include "MatDialect/Runtime/Unicode.h"

#include "MatDialect/Conversion/Encoding.h"

using namespace mlir;
using namespace mat;
using namespace mat::lowering;

static SmallVector<Box> asBoxes(ArrayRef<ValueRange> operands) {
  return SmallVector<Box>(operands.begin(), operands.end());
}

static void lowerConstant(Site &site, ConstantOp op, Operands<ConstantOp>) {
  if (isa<ArrayType>(op.getType()))
    return site.replace(
        site.address(site.module.getArray(op.getValue()).first));
  site.replace(site.getConstant(op.getValue()));
}

static void lowerUndefined(Site &site, UndefinedOp, Operands<UndefinedOp>) {
  site.replace(Box(site.int64(0), site.int64(0)));
}

static void lowerDefined(Site &site, DefinedOp op,
                         Operands<DefinedOp> operands) {
  Box value = operands.getValue();
  site.failIf(
      site.compare(LLVM::ICmpPredicate::eq, value.tag, site.int64(0)), [&] {
        Value context = site.getContext(), name = site.string(op.getName());
        if (op.getResultOf())
          site.call("mat_raise_unassigned", nullptr,
                    {context, name, site.string(*op.getResultOf())});
        else
          site.call("mat_raise_undefined", nullptr,
                    {context, name, site.int32(op.getParameter())});
      });
  site.call("mat_retain", nullptr, value.values());
  site.replace(value);
}

#define NAME(NAME, ...) #NAME,

static bool hasShortCut(BuiltinOp op) {
  static constexpr StringLiteral unary[] = {
      "not", "load_",
      MAT_FOR_EACH_QUICK_QUERY(NAME) MAT_FOR_EACH_QUICK_FUNCTION(NAME)};
  static constexpr StringLiteral binary[] = {"strcmp", "switch_match_",
                                             MAT_FOR_EACH_QUICK_BUILTIN(NAME)};
  if (op.getNumResults() != 1)
    return false;
  return op.getNumOperands() == 1
             ? llvm::is_contained(unary, op.getName())
             : op.getNumOperands() == 2 &&
                   llvm::is_contained(binary, op.getName());
}

/// The end of the name of the operation that follows `steps` with inline
/// caches.
static std::string getCachedSuffix(ArrayRef<PathStep> steps) {
  static constexpr StringRef kinds[] = {"paren", "brace", "field"},
                             paths[] = {MAT_FOR_EACH_SHORT_PATH(NAME)};
  std::string name = llvm::join(
      llvm::map_range(steps,
                      [](const PathStep &step) -> StringRef {
                        return step.field || step.subscripts.size() == 1
                                   ? kinds[step.kind]
                                   : StringRef();
                      }),
      "_");
  return llvm::is_contained(paths, name) ? name : "cached";
}

static void lowerBuiltin(Site &site, BuiltinOp op,
                         Operands<BuiltinOp> operands) {
  bool isQuick = hasShortCut(op) && !site.module.countsEvents;
  site.replace(
      site.callBoxed(isQuick ? ("mat_quick_" + op.getName()).str() : "mat_call",
                     site.address(site.module.getRow(op.getName())),
                     asBoxes(operands.getArguments()), op.getNargout()));
}

static void lowerStaysReal(Site &site, StaysRealOp op,
                           Operands<StaysRealOp> operands) {
  Box isReal = site.callBoxed("mat_stays_real",
                              site.address(site.module.getRow(op.getName())),
                              asBoxes(operands.getArguments()))[0];
  site.replace(site.isNotZero(isReal.payload));
}

static void lowerCall(Site &site, CallOp op, Operands<CallOp> operands) {
  site.replace(
      site.callBoxed("mat_call_compiled",
                     site.address(site.module.getDescription(op.getCallee())),
                     asBoxes(operands.getArguments()), op.getNargout()));
}

static void lowerClosure(Site &site, ClosureOp op,
                         Operands<ClosureOp> operands) {
  auto function = dyn_cast<FlatSymbolRefAttr>(op.getCallee());
  StringAttr callee =
      function
          ? site.module.getDescription(function.getValue())
          : site.module.getRow(cast<StringAttr>(op.getCallee()).getValue());
  site.replace(site.callBoxed("mat_closure", site.address(callee),
                              asBoxes(operands.getCaptures())));
}

static void lowerCapture(Site &site, CaptureOp op,
                         Operands<CaptureOp> operands) {
  Box captured = site.loadBox(
      site.loadField(site.getArray(operands.getHandle()), Data), op.getIndex());
  site.call("mat_retain", nullptr, captured.values());
  site.replace(captured);
}

/// The name of a static field is passed like that of a dynamic one.
template <typename Op>
static void lowerPath(Site &site, Op op, ArrayRef<ValueRange> operands,
                      StringRef name, unsigned nargout = 1) {
  SmallVector<PathStep> steps = op.getSteps();
  SmallVector<int32_t> description{getPathFlags(op), int32_t(steps.size())};
  SmallVector<Box> arguments{operands.consume_front()};
  for (const PathStep &step : steps) {
    description.append(
        {step.kind, int32_t(step.field ? 1 : step.subscripts.size())});
    if (step.field)
      arguments.push_back(site.getConstant(step.field));
    for ([[maybe_unused]] Value subscript : step.subscripts)
      arguments.push_back(operands.consume_front());
  }
  arguments.append(asBoxes(operands));
  if (!isa<IndexOp, AssignOp>(op) ||
      description[0] & (abi::ZeroBased | abi::Counted))
    return site.replace(
        site.callBoxed(name, site.address(site.module.getTable(description)),
                       arguments, nargout));

  description[0] |= site.module.countsEvents ? abi::CountsEvents : 0;
  for (const PathStep &step : steps) {
    uint64_t key =
        step.field
            ? runtime::MemberKey(runtime::toUtf16(step.field.getValue())).raw()
            : 0;
    description.append({int32_t(key), int32_t(key >> 32), 0});
  }
  site.replace(site.callBoxed((name + "_" + getCachedSuffix(steps)).str(),
                              site.address(site.module.addCache(description)),
                              arguments, nargout));
}

static void lowerIndex(Site &site, IndexOp op, Operands<IndexOp> operands) {
  lowerPath(site, op, operands.getOperands(), "mat_index",
            op.getStatement() ? 0 : op.getNumResults());
}

static void lowerAssign(Site &site, AssignOp op, Operands<AssignOp> operands) {
  lowerPath(site, op, operands.getOperands(), "mat_assign");
}

static void lowerDelete(Site &site, DeleteOp op, Operands<DeleteOp> operands) {
  lowerPath(site, op, operands.getOperands(), "mat_delete");
}

static void lowerCountTargets(Site &site, CountTargetsOp op,
                              Operands<CountTargetsOp> operands) {
  lowerPath(site, op, operands.getOperands(), "mat_count_targets");
}

static void lowerAppend(Site &site, AppendOp op, Operands<AppendOp> operands) {
  site.replace(
      site.callBoxed("mat_append",
                     site.address(site.module.getRow(
                         op.getDimension() == 1 ? "vertcat" : "horzcat")),
                     asBoxes(operands.getOperands())));
}

static void lowerEnd(Site &site, EndOp op, Operands<EndOp> operands) {
  StringAttr place =
      site.module.getTable({int32_t(op.getPosition()), int32_t(op.getCount())});
  site.replace(
      site.callBoxed(site.module.countsEvents ? "mat_end" : "mat_quick_end",
                     site.address(place), Box(operands.getBase())));
}

static void lowerTruth(Site &site, TruthOp op, Operands<TruthOp> operands) {
  Box truth =
      site.callBoxed(site.module.countsEvents ? "mat_truth" : "mat_quick_truth",
                     op.getScalar() ? site.getContext() : site.null(),
                     Box(operands.getValue()))[0];
  site.replace(site.isNotZero(truth.payload));
}

static void lowerRangeCount(Site &site, RangeCountOp,
                            Operands<RangeCountOp> operands) {
  site.replace(site.callBoxed("mat_quick_range_count", site.null(),
                              asBoxes(operands.getOperands()))[0]
                   .payload);
}

static void lowerRangeElement(Site &site, RangeElementOp op,
                              Operands<RangeElementOp> operands) {
  SmallVector<Box> arguments = asBoxes(operands.getOperands().drop_back());
  arguments.push_back(site.boxScalar(operands.getPosition().front(),
                                     op.getPosition().getType()));
  for ([[maybe_unused]] Value bound : op.getOperands().drop_back())
    site.count(abi::TypeTest);
  site.replace(
      site.callBoxed("mat_quick_range_element", site.null(), arguments));
}

static void lowerKeep(Site &site, KeepOp, Operands<KeepOp>) { site.erase(); }

//===----------------------------------------------------------------------===//
// Representations
//===----------------------------------------------------------------------===//

static void lowerBox(Site &site, BoxOp op, Operands<BoxOp> operands) {
  Value value = operands.getValue().front();
  Type type = op.getValue().getType();
  site.count(abi::Box);
  if (auto array = dyn_cast<ArrayType>(type)) {
    Box box = site.boxArray(value, getClassOf(array.getElementType()));
    return site.replace(
        mayFail(op) ? site.callBoxed("mat_narrow", site.null(), box)[0] : box);
  }
  if (!isa<ComplexType>(type))
    return site.replace(site.boxScalar(value, type));
  bool isSingle = getClassOf(type) == Class::Single;
  auto part = [&](int64_t index) -> Value {
    Value number = site.create<LLVM::ExtractValueOp>(value, index);
    return isSingle
               ? site.create<LLVM::FPExtOp>(site.rewriter.getF64Type(), number)
               : number;
  };
  site.call("mat_box_complex", nullptr,
            {site.getScratch(), part(0), part(1), site.int32(isSingle)});
  site.replace(site.loadBox(site.getScratch(), 0));
}

static Value unboxComplex(Site &site, Box box, ComplexType type) {
  Value scratch = site.getScratch();
  site.storeBox(scratch, 0, box);
  site.call("mat_unbox_complex", nullptr,
            {scratch,
             site.create<LLVM::GEPOp>(site.module.pointer, site.module.boxType,
                                      scratch, LLVM::GEPArg(1))});
  Value number =
      site.create<LLVM::PoisonOp>(site.module.converter.convertType(type));
  for (auto [index, bits] :
       llvm::enumerate(site.loadBox(scratch, 1).values())) {
    Value part = site.fromBits(bits, site.rewriter.getF64Type());
    if (type.getElementType().isF32())
      part = site.create<LLVM::FPTruncOp>(type.getElementType(), part);
    number = site.create<LLVM::InsertValueOp>(number, part, int64_t(index));
  }
  return number;
}

static void lowerUnbox(Site &site, UnboxOp op, Operands<UnboxOp> operands) {
  Box box = operands.getValue();
  if (auto complex = dyn_cast<ComplexType>(op.getType()))
    return site.replace(unboxComplex(site, box, complex));
  auto array = dyn_cast<ArrayType>(op.getType());
  if (!array)
    return site.replace(site.fromBits(
        site.call("mat_unbox_scalar", site.module.i64, box.values()),
        op.getType()));
  int32_t cls = int(getClassOf(array.getElementType()));
  if (mayFail(op))
    box = site.callBoxed("mat_widen", site.address(site.module.getTable(cls)),
                         box)[0];
  site.replace(site.call("mat_unbox_array", site.module.pointer,
                         {site.getContext(), box.tag, box.payload,
                          site.int32(cls), site.int32(array.getPadded())}));
}

static void lowerCast(Site &site, CastOp op, Operands<CastOp> operands) {
  auto from = dyn_cast<ArrayType>(op.getValue().getType());
  if (from && from.getPadded() && !cast<ArrayType>(op.getType()).getPadded())
    site.call("mat_compact", nullptr, operands.getValue());
  site.rewriter.replaceOpWithMultiple(op, {operands.getValue()});
}

static void lowerIs(Site &site, IsOp op, Operands<IsOp> operands) {
  const Fact &fact = op.getTested().getFact();
  auto number = [&](double value) -> Value {
    return site.create<LLVM::ConstantOp>(site.rewriter.getF64FloatAttr(value));
  };
  Box box = operands.getValue();
  site.count(abi::TypeTest);
  site.replace(site.isNotZero(site.call(
      "mat_is", site.module.i32,
      {box.tag, box.payload, site.int32(fact.classes.raw()),
       site.int32(getTestFlags(fact)), site.int64(fact.shape[0].least),
       number(fact.range.low), number(fact.range.high)})));
}

template <typename Op>
static void lowerCounting(Site &site, Op op, Operands<Op> operands) {
  ValueRange value = operands.getValue();
  Box box = value.size() == 1 ? site.boxArray(value.front(), Class::Undefined)
                              : Box(value);
  site.call(isa<RetainOp>(op) ? "mat_retain" : "mat_release", nullptr,
            box.values());
  site.erase();
}

void lowering::addBoxedPatterns(Patterns &patterns) {
  patterns.add(lowerConstant, lowerUndefined, lowerDefined, lowerBuiltin,
               lowerStaysReal, lowerCall, lowerClosure, lowerCapture,
               lowerIndex, lowerAssign, lowerDelete, lowerCountTargets,
               lowerAppend, lowerEnd, lowerTruth, lowerRangeCount,
               lowerRangeElement, lowerKeep, lowerBox, lowerUnbox, lowerCast,
               lowerIs, lowerCounting<RetainOp>, lowerCounting<ReleaseOp>);
}
