// Lowering the headers, checks and kernels of typed code.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering.h"

#include "MatDialect/Transforms/Assertions.h"

#include "MatDialect/IR/Kernels.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"

using namespace mlir;
using namespace mat;
using namespace mat::lowering;

using LLVM::ICmpPredicate;

/// Four extents, the missing ones `padding`.
static SmallVector<Value> pad(Site &site, ArrayRef<ValueRange> extents,
                              int64_t padding) {
  auto padded = llvm::map_to_vector<6>(
      extents, [](ValueRange extent) { return extent.front(); });
  padded.resize(Shape::maxRank, site.int64(padding));
  return padded;
}

static Value getExtent(Site &site, Value array, ArrayType type, unsigned dim) {
  int64_t size = dim < type.getRank() ? type.getShape()[dim] : 1;
  return ShapedType::isStatic(size) ? site.int64(size)
                                    : site.loadField(array, Extents, dim);
}

static void lowerDim(Site &site, DimOp op, Operands<DimOp> operands) {
  site.replace(getExtent(site, operands.getArray().front(),
                         op.getArray().getType(), op.getDimension()));
}

/// A local array has no header: its value is the address of its elements.
static void lowerAlloc(Site &site, AllocOp op, Operands<AllocOp> operands) {
  Type element = op.getType().getElementType();
  if (op.getLocal())
    return site.replace(site.allocate(
        element.isInteger(1) ? site.module.i8
                             : site.module.converter.convertType(element),
        std::max<int64_t>(*op.getType().getStaticSize(), 1)));
  SmallVector<Value> extents = pad(site, operands.getExtents(), 1);
  auto allocate = [&] {
    SmallVector<Value> arguments{
        site.getContext(), site.int32(int(getClassOf(element))),
        site.int32(isa<ComplexType>(element)), site.int32(op.getZeroed())};
    arguments.append(extents);
    return site.callForArray("mat_allocate", arguments);
  };
  if (!op.getReuse())
    return site.replace(allocate());
  SmallVector<Value> question(operands.getReuse());
  question.append(extents);
  Value isRefused = site.compare(
      ICmpPredicate::eq, site.call("mat_try_reuse", site.module.i32, question),
      site.int32(0));
  site.replace(site.unless(isRefused, question.front(), allocate));
}

static void lowerBuffer(Site &site, BufferOp op, Operands<BufferOp> operands) {
  Value array = operands.getArray().front(), data;
  ArrayType type = op.getArray().getType();
  if (auto constant = op.getArray().getDefiningOp<ConstantOp>())
    data = site.address(site.module.getArray(constant.getValue()).second);
  else
    data = op.getLocal() ? array : site.loadField(array, Data);

  Location loc = op.getLoc();
  auto buffer = MemRefDescriptor::poison(
      site.rewriter, loc, site.module.converter.convertType(op.getType()));
  buffer.setAllocatedPtr(site.rewriter, loc, data);
  buffer.setAlignedPtr(site.rewriter, loc, data);
  buffer.setConstantOffset(site.rewriter, loc, 0);
  unsigned rank = op.getType().getRank();
  Value stride = site.int64(1);
  for (unsigned dim = 0; dim < rank; ++dim) {
    Value extent = rank > 1               ? getExtent(site, array, type, dim)
                   : type.getStaticSize() ? site.int64(*type.getStaticSize())
                                          : site.loadField(array, Numel);
    buffer.setSize(site.rewriter, loc, rank - 1 - dim, extent);
    buffer.setStride(site.rewriter, loc, rank - 1 - dim, stride);
    if (dim + 1 < rank)
      stride = type.getPadded()
                   ? site.loadField(array, ColumnStride)
                   : site.create<LLVM::MulOp>(stride, extent,
                                              LLVM::IntegerOverflowFlags::nsw);
  }
  site.replace(Value(buffer));
}

static void lowerUnshare(Site &site, UnshareOp op,
                         Operands<UnshareOp> operands) {
  Value array = operands.getArray().front();
  Value isShared = site.compare(
      ICmpPredicate::eq, site.call("mat_is_unique", site.module.i32, array),
      site.int32(0));
  site.replace(site.unless(isShared, array, [&] {
    return site.callForArray(op->hasAttr(assertsAttribute) ? "mat_refute_unique"
                                                           : "mat_unshare",
                             {site.getContext(), array});
  }));
}

static void lowerGrow(Site &site, GrowOp op, Operands<GrowOp> operands) {
  Value array = operands.getArray().front(), isShort;
  bool isLinear = op.getExtents().size() == 1;
  for (auto [dim, needed] : llvm::enumerate(operands.getExtents())) {
    Value extent = isLinear ? site.loadField(array, Numel)
                            : getExtent(site, array, op.getType(), dim);
    Value exceeds = site.compare(ICmpPredicate::sgt, needed.front(), extent);
    isShort = isShort ? site.create<LLVM::OrOp>(isShort, exceeds) : exceeds;
  }
  site.count(abi::BoundsCheck);
  site.replace(site.unless(isShort, array, [&] {
    SmallVector<Value> arguments{site.getContext(), array,
                                 site.int32(op.getType().getPadded())};
    arguments.append(pad(site, operands.getExtents(), -1));
    return site.callForArray("mat_grow", arguments);
  }));
}

static void lowerToIndex(Site &site, ToIndexOp op,
                         Operands<ToIndexOp> operands) {
  Value number = operands.getValue().front();
  Value index = site.create<LLVM::FreezeOp>(
      site.create<LLVM::FPToSIOp>(site.module.i64, number));
  Value back = site.create<LLVM::SIToFPOp>(number.getType(), index);
  // What is beyond every array is refused here, so that the rest cannot
  // overflow.
  Value isHuge =
      site.compare(ICmpPredicate::ugt, index, site.int64(int64_t(1) << 53));
  site.failIf(
      site.create<LLVM::OrOp>(
          site.create<LLVM::FCmpOp>(LLVM::FCmpPredicate::une, back, number),
          isHuge),
      [&] {
        site.call("mat_raise_index", nullptr,
                  {site.getContext(), site.int64(-1), site.int64(0),
                   site.int32(op.getPosition()), site.int32(op.getCount())});
      });
  site.replace(index);
}

static void lowerCheckIndex(Site &site, CheckIndexOp op,
                            Operands<CheckIndexOp> operands) {
  Value index = operands.getIndex().front(),
        extent = operands.getExtent().front();
  Value isOutside = site.compare(ICmpPredicate::uge, index, extent);
  if (op.getUnless())
    isOutside = site.create<LLVM::SelectOp>(
        operands.getUnless().front(), site.constant(isOutside.getType(), 0),
        isOutside);
  site.count(abi::BoundsCheck);
  site.failIf(isOutside, [&] {
    site.call("mat_raise_index", nullptr,
              {site.getContext(), index, extent, site.int32(op.getPosition()),
               site.int32(op.getCount())});
  });
  site.erase();
}

static Value negate(Site &site, Value condition) {
  return site.compare(ICmpPredicate::eq, condition,
                      site.constant(condition.getType(), 0));
}

static void lowerCheck(Site &site, CheckOp op, Operands<CheckOp> operands) {
  site.failIf(negate(site, operands.getCondition().front()), [&] {
    site.call("mat_raise", nullptr,
              {site.getContext(), site.string(op.getIdentifier()),
               site.string(op.getMessage())});
  });
  site.erase();
}

static void lowerCheckCall(Site &site, CheckCallOp op,
                           Operands<CheckCallOp> operands) {
  site.failIf(negate(site, operands.getCondition().front()), [&] {
    Value scratch = site.getScratch();
    for (auto [index, argument, type] :
         llvm::enumerate(operands.getArguments(), op.getArguments().getTypes()))
      site.storeBox(scratch, index + 1, site.boxScalar(argument.front(), type));
    site.call(
        "mat_call", site.module.i32,
        {site.getContext(), site.address(site.module.getRow(op.getName())),
         site.int32(1), scratch, site.int32(op.getArguments().size()),
         site.create<LLVM::GEPOp>(site.module.pointer, site.module.boxType,
                                  scratch, LLVM::GEPArg(1))});
  });
  site.erase();
}

static void lowerKernel(Site &site, KernelOp op, Operands<KernelOp> operands) {
  // In memory a logical takes a byte.
  auto getStored = [&](Type type) {
    return type.isInteger(1) ? site.module.i8
                             : site.module.converter.convertType(type);
  };
  SmallVector<Value> places{site.allocate(getStored(op.getType()))};
  for (ValueRange argument : operands.getArguments()) {
    Value value = argument.front();
    if (value.getType().isInteger(1))
      value = site.create<LLVM::ZExtOp>(site.module.i8, value);
    places.push_back(site.allocate(value.getType()));
    site.create<LLVM::StoreOp>(value, places.back());
  }
  places.resize(3, site.null());
  site.call(findKernel(op.getName(), op.getArguments().getTypes())->symbol,
            nullptr, places);
  Value result =
      site.create<LLVM::LoadOp>(getStored(op.getType()), places.front());
  site.replace(op.getType().isInteger(1)
                   ? site.create<LLVM::TruncOp>(op.getType(), result)
                   : result);
}

void lowering::addArrayPatterns(Patterns &patterns) {
  patterns.add(lowerDim, lowerAlloc, lowerBuffer, lowerUnshare, lowerGrow,
               lowerToIndex, lowerCheckIndex, lowerCheck, lowerCheckCall,
               lowerKernel);
}
