// Lowering the typed arrays of one function to buffers and loops.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_CONVERSION_MATTOLINALG_ARRAYLOWERING_H
#define MATDIALECT_LIB_CONVERSION_MATTOLINALG_ARRAYLOWERING_H

#include "MatDialect/Analysis/Work.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "llvm/ADT/SetVector.h"

namespace mat::arrays {

using mlir::Operation;
using mlir::Value;
using mlir::ValueRange;
using Values = llvm::SmallVector<Value>;

/// The indices from `first` up to `last`, which is not among them.
struct Span {
  Value first, last;
};

/// The conditions of the shortcuts that a copy of a loop takes.
using Assumptions = llvm::SetVector<Value>;

/// What holds an element in memory.
mlir::Type getStorageType(mlir::Type element);

/// Does the arithmetic of a loop's body on small whole numbers in integers that
/// are just wide enough, so that more of them fit in a vector.
void narrowArithmetic(Operation *loop);

class ArrayLowering {
public:
  /// With `symbols`, large loops are shared among threads.
  ArrayLowering(mlir::func::FuncOp function, mlir::SymbolTable *symbols)
      : function(function), frame(function), symbols(symbols),
        builder(function.getLoc(), function.getContext()) {}

  void run();

private:
  // MatToLinalg.cpp
  void allocate(Operation *op);
  void lower(Operation *op);
  void lowerRegions(Operation *op);
  bool isElementwise(MapOp map, const Assumptions &assumed);
  void emitElementwise(MapOp map, const Assumptions &assumed);

  // Buffers.cpp
  Value readHeader(Value array, int what, llvm::function_ref<Value()> read);
  Value getDim(Value array, unsigned dim);
  Value getBuffer(Value array, bool isFlat);
  Values toIndices(ValueRange indices);
  Value reinterpret(Value value, mlir::Type type);
  void store(Value array, ValueRange indices, Value element);
  /// Room for `count` scalars, in the function that is being emitted.
  Value allocateInFrame(int64_t count, mlir::Type type);
  Value countTrips(TripCountOp op);
  /// Replaces an operation that may be inside a loop over elements, if it is
  /// ours.
  Value lowerScalar(Operation *op);

  // ElementLoops.cpp
  using Body = llvm::function_ref<Value(ValueRange indices, Value carried)>;
  Value integer(int64_t value);
  Value add(Value a, Value b);
  Value countSteps(ValueRange extents);
  llvm::SmallVector<Span> getSpans(ValueRange extents);
  /// Emits the body of `loop` for one step, and gives what it yields. What
  /// `mapping` holds is not computed again.
  Values emitStep(Operation *loop, ValueRange arguments,
                  mlir::IRMapping mapping, const Assumptions &assumed);
  /// The same up to `stop`, which leaves the values in `mapping`.
  void emitUntil(Operation *stop, ValueRange arguments,
                 mlir::IRMapping &mapping, const Assumptions &assumed);
  /// One loop. It carries a value, or else its trips are independent.
  Value repeat(Span span, int64_t step, Value carried,
               llvm::function_ref<Value(Value, Value)> body);
  /// Loops over `spans`, the first innermost.
  Value emitNest(llvm::ArrayRef<Span> spans, Value carried, Body body,
                 Values outer = {});
  void emitWrite(Operation *loop, ValueRange indices,
                 const Assumptions &assumed, const mlir::IRMapping &known = {});
  Span findInterior(Operation *loop, mlir::Block &block, ValueRange indices,
                    unsigned dim, Span inside, Assumptions &assumed);
  void emitLine(Operation *loop, Values indices, unsigned dim, Span span,
                Assumptions assumed);
  void forEachTile(llvm::ArrayRef<Span> spans,
                   llvm::function_ref<void(llvm::SmallVector<Span>)> emit);
  void emitWrites(Operation *loop, const Assumptions &assumed);
  Value emitLoop(Operation *loop, const Assumptions &assumed);
  Value lowerLoop(Operation *loop);
  /// Calls `emit` for the range from zero to `count`, or in a function of its
  /// own for the part that one thread takes.
  void share(Value count, Value work, llvm::function_ref<void(Span)> emit);
  bool isWorthSharing(Value work);
  Value estimateWork(Operation *loop, Value steps);

  // Reductions.cpp
  Value emitReduce(ReduceOp op, const mlir::IRMapping &mapping,
                   const Assumptions &assumed);
  Value emitBlockSum(Span terms, mlir::Type type, Body addTerm);
  Value emitSum(ReduceOp op, Value initial, Value length, Body addTerm);
  void emitAcross(Operation *loop, Values indices, unsigned dim, Span span,
                  const Assumptions &assumed);
  Value emitUnordered(ReduceOp op, mlir::arith::AtomicRMWKind kind, Body step);

  mlir::func::FuncOp function, frame;
  /// Null where loops stay on one thread.
  mlir::SymbolTable *symbols;
  mlir::ImplicitLocOpBuilder builder;
  llvm::DenseMap<Operation *, llvm::SmallVector<Value, 1>> targets;
  llvm::DenseMap<std::pair<Value, int>, Value> headers;
};

inline bool isOutside(Value value, Operation *loop) {
  return !loop->isAncestor(value.getParentBlock()->getParentOp());
}

/// Whether each step of `loop` reduces elements that lie far apart, though next
/// to those of the steps beside it along `dim`.
bool reducesAcross(Operation *loop, unsigned dim);

/// The dimension to divide among threads: the outermost that may be long.
unsigned chooseSharedDimension(ValueRange extents);

} // namespace mat::arrays

#endif // MATDIALECT_LIB_CONVERSION_MATTOLINALG_ARRAYLOWERING_H
