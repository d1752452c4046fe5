// The parts of --mat-unbox-scalars.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_UNBOX_UNBOXER_H
#define MATDIALECT_LIB_TRANSFORMS_UNBOX_UNBOXER_H

// The pass writes each function anew. The old one stays for the facts in its
// types, and each of its values maps to a new one in its representation.
// Whatever has no typed form is cloned, between boxes and unboxes.

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mat::unbox {

using mlir::Value;
using mlir::ValueRange;
using Values = llvm::SmallVector<Value, 4>;

/// The scalar or array type of values with this fact, or null if they need a
/// box.
mlir::Type getRepresentation(mlir::MLIRContext *context, const Fact &fact);
mlir::Type getRepresentation(mlir::Type type);

/// Builds integer arithmetic, scalars and loops over elements.
class TypedBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  using Predicate = mlir::arith::CmpIPredicate;

  Value integer(int64_t value) { return getInteger(*this, getLoc(), value); }
  Value boolean(bool value);
  /// A real constant of any scalar type.
  Value number(mlir::Type type, double value);
  Value add(Value a, Value b);
  Value subtract(Value a, Value b);
  Value multiply(Value a, Value b);
  Value minimum(Value a, Value b) {
    return createOrFold<mlir::arith::MinSIOp>(a, b);
  }
  Value maximum(Value a, Value b) {
    return createOrFold<mlir::arith::MaxSIOp>(a, b);
  }
  Value compare(Predicate predicate, Value a, Value b) {
    return createOrFold<mlir::arith::CmpIOp>(predicate, a, b);
  }
  Value equal(Value a, Value b) { return compare(Predicate::eq, a, b); }
  Value equal(Value a, int64_t b) { return equal(a, integer(b)); }
  Value both(Value a, Value b) {
    return createOrFold<mlir::arith::AndIOp>(a, b);
  }
  Value either(Value a, Value b) {
    return createOrFold<mlir::arith::OrIOp>(a, b);
  }
  Value choose(Value condition, Value a, Value b) {
    return createOrFold<mlir::arith::SelectOp>(condition, a, b);
  }
  /// Computes only the value that is chosen. Null if either is.
  Value chooseLazily(Value condition, mlir::Type type,
                     llvm::function_ref<Value()> whenTrue,
                     llvm::function_ref<Value()> whenFalse);
  Value product(ValueRange factors);
  /// The position in column order of `indices` within `extents`.
  Value linearize(ValueRange indices, ValueRange extents);

  /// Null if there is no such kernel.
  Value kernel(llvm::StringRef name, ValueRange arguments);
  /// `value` in another representation, which must be able to hold it.
  Value convert(Value value, mlir::Type type);
  /// The integer that a whole double was converted from, or else `value`.
  static Value peekInteger(Value value);

  Value dim(Value array, unsigned dimension);
  Values dims(Value array);
  /// Takes one index for each dimension, or more that are zero, or a linear
  /// one.
  Value load(Value array, ValueRange indices);

  /// These give null if `body` does.
  using Body = llvm::function_ref<Value(ValueRange indices)>;
  Value map(ArrayType type, ValueRange extents, Body body);
  Value
  reduce(Value initial, ValueRange extents,
         llvm::function_ref<Value(ValueRange indices, Value partial)> body);
  /// A scalar, or the map of `element` over `extents`.
  Value collect(mlir::Type type, ValueRange extents, Body element);
  /// The sum of `length` terms, in order or else in the runtime's lanes.
  Value sum(mlir::Type type, Value length, bool mayUseLanes,
            llvm::function_ref<Value(Value)> term);
  /// An array whose elements the caller will write.
  Value allocate(ArrayType type, ValueRange extents);
  /// The elements of `array`, which has no spare rows, within other extents.
  Value reshape(Value array, ArrayType type, ValueRange extents);
  /// `body` gives a value, and then the indices to store it at.
  Value update(Value array, ValueRange extents, bool isIndependent,
               llvm::function_ref<Values(ValueRange steps)> body);
  /// Adds the entry block of a loop over `count` extents, and enters it.
  mlir::Block *enterBody(mlir::Operation *loop, size_t count,
                         mlir::TypeRange extra = {});

private:
  Value convertScalar(Value value, mlir::Type type);
};

/// A scalar, or an element of an array, with what is known of it.
struct Operand {
  Value value;
  Fact fact;
};

/// The elementwise builtin `name` on scalars, or null if it has no typed form.
/// `isElement` says that they are elements of arrays, inside a loop that cannot
/// fail.
Value applyScalar(TypedBuilder &builder, llvm::StringRef name,
                  llvm::ArrayRef<Operand> operands, const Fact &result,
                  bool isElement);

class Unboxer {
public:
  Unboxer(mlir::MLIRContext *context)
      : builder(mlir::UnknownLoc::get(context), context) {}

  /// The new value of `original`, in its representation or in `type`.
  Value get(Value original);
  Value get(Value original, mlir::Type type) {
    return builder.convert(get(original), type);
  }
  /// As a scalar or an array, even if it must be kept in a box. May be null.
  Value getTyped(Value original);
  /// As an array, even if it is a scalar. May be null.
  Value getArray(Value original);
  /// As an `i64`, if it is a whole number that one can hold. Otherwise null.
  Value getInteger(Value original);
  /// The same, or else the elements of a short row of such numbers. Empty if
  /// neither.
  Values getIntegers(Value original);

  // Each gives the new results, or nothing if `op` has no typed form.
  Values lowerBuiltin(BuiltinOp op);
  Value lowerElementwise(llvm::StringRef name, ValueRange arguments,
                         const Fact &result);
  Value lowerProduct(BuiltinOp op, mlir::Type type);
  Value lowerReduction(BuiltinOp op);
  Value lowerRearrangement(BuiltinOp op, ArrayType type);
  Values lowerOrdering(BuiltinOp op);
  Values lowerSubscripts(BuiltinOp op);
  Value lowerIndex(IndexOp op);
  /// Requires that `findMaskedTerms` has accepted `op`.
  Value lowerMaskedAssign(AssignOp op);
  Value lowerAssign(AssignOp op);

  /// Whether an operation that gives or reads such an array should be a loop
  /// here.
  bool isWorthALoop(const Fact &fact) const {
    return expandsArrays || fact.shape.isScalar();
  }

  TypedBuilder builder;
  llvm::DenseMap<Value, Value> values;
  bool expandsArrays = true;
};

/// Reads the fields of known structs apart from what indexes them, and before
/// the loops that do not change those structs.
void hoistFieldReads(mlir::func::FuncOp function);

/// Takes `a' * b` apart where that changes no bit, so that it can be a loop.
void splitSmallAdjointProducts(mlir::func::FuncOp function);

/// If `op` stores through a mask in a way that has a typed form: the operations
/// that compute what it stores, which that form replaces too.
std::optional<llvm::SmallVector<mlir::Operation *>>
findMaskedTerms(AssignOp op);

/// The dimension that a reduction runs along, if that is known.
std::optional<unsigned> findReducedDimension(BuiltinOp op);

/// `value` before any cast.
Value stripCasts(Value value);

} // namespace mat::unbox

#endif // MATDIALECT_LIB_TRANSFORMS_UNBOX_UNBOXER_H
