// The parts of --convert-mat-to-llvm.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_CONVERSION_MATTOLLVM_LOWERING_H
#define MATDIALECT_LIB_CONVERSION_MATTOLLVM_LOWERING_H

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/IR/MatOps.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mat::lowering {

using mlir::Type;
using mlir::Value;
using mlir::ValueRange;

/// A `runtime::Value` in registers.
struct Box {
  Box(Value tag, Value payload) : tag(tag), payload(payload) {}
  Box(ValueRange converted) : Box(converted[0], converted[1]) {}
  llvm::SmallVector<Value> values() const { return {tag, payload}; }
  Value tag, payload;
};

/// The fields of `runtime::Array`.
enum Field {
  References,
  ClassField,
  Flags,
  Storage,
  Rank,
  Numel,
  Extents,
  ColumnStride,
  Capacity,
  Data
};

/// The globals and declarations that the patterns add to the module.
class Module {
public:
  Module(mlir::ModuleOp op, const mlir::LLVMTypeConverter &converter,
         bool countsEvents);

  mlir::LLVM::LLVMFuncOp declare(llvm::StringRef name, Type result,
                                 mlir::TypeRange parameters);
  /// The symbols of a C string, a table of int32s, a builtin's row and a
  /// compiled function's description.
  mlir::StringAttr getString(llvm::StringRef text);
  mlir::StringAttr getTable(llvm::ArrayRef<int32_t> numbers);
  mlir::StringAttr getRow(llvm::StringRef builtin);
  mlir::StringAttr getDescription(llvm::StringRef function);
  /// The symbol of a table that one operation has to itself, and may write.
  mlir::StringAttr addCache(llvm::ArrayRef<int32_t> numbers);
  /// The symbols of the header and of the elements of a constant array.
  std::pair<mlir::StringAttr, mlir::StringAttr> getArray(mlir::Attribute value);

  /// Describes `function`, as `symbol`, to the generic convention.
  void describe(mlir::func::FuncOp function, llvm::StringRef symbol);

  mlir::ModuleOp op;
  const mlir::LLVMTypeConverter &converter;
  const bool countsEvents;
  /// The boxes that each function passes to the runtime, and gets back.
  llvm::DenseMap<mlir::Operation *, Value> scratch;
  llvm::DenseMap<mlir::Operation *, llvm::StringRef> sourceNames;
  /// The functions that LLVM is to optimize.
  llvm::DenseSet<mlir::Operation *> optimized;
  Type i8, i32, i64, pointer, boxType, headerType;

private:
  mlir::StringAttr getData(mlir::Attribute value, Type type);
  void defineBody(mlir::func::FuncOp function, llvm::StringRef name);

  mlir::OpBuilder builder;
  llvm::DenseMap<mlir::Attribute, mlir::StringAttr> data;
  llvm::DenseMap<mlir::Attribute, std::pair<mlir::StringAttr, mlir::StringAttr>>
      arrays;
  llvm::StringMap<mlir::Operation *> declared;
  unsigned numCaches = 0;
};

/// The symbol of a function of the program, which no runtime symbol can equal.
std::string mangle(llvm::StringRef function);

/// Builds the LLVM operations that replace one operation.
class Emitter {
public:
  Emitter(Module &module, mlir::OpBuilder &builder, mlir::Location loc)
      : module(module), builder(builder), loc(loc) {}

  template <typename Op, typename... Arguments>
  Op create(Arguments &&...arguments) {
    return Op::create(builder, loc, std::forward<Arguments>(arguments)...);
  }
  Value constant(Type type, int64_t value);
  Value int32(int64_t value) { return constant(module.i32, value); }
  Value int64(int64_t value) { return constant(module.i64, value); }
  Value address(mlir::StringAttr symbol);
  Value string(llvm::StringRef text) { return address(module.getString(text)); }
  Value null() { return create<mlir::LLVM::ZeroOp>(module.pointer); }
  Value compare(mlir::LLVM::ICmpPredicate predicate, Value a, Value b) {
    return create<mlir::LLVM::ICmpOp>(predicate, a, b);
  }
  Value isNotZero(Value value);
  /// Calls the runtime. A null `result` stands for void.
  Value call(llvm::StringRef name, Type result, ValueRange arguments);
  void count(abi::Event event);

  mlir::LLVM::LLVMFuncOp getFunction();
  Value getContext() { return getFunction().getArgument(0); }
  /// Boxes for talking to the runtime: enough for any operation of the
  /// function.
  Value getScratch() { return module.scratch.lookup(getFunction()); }
  /// Room in the function's frame.
  Value allocate(Type type, int64_t count = 1);

  /// Slot `index` of an array of boxes.
  Box loadBox(Value boxes, unsigned index);
  void storeBox(Value boxes, unsigned index, Box box);
  Value loadField(Value array, Field field, unsigned dim = 0);
  Box boxArray(Value array, Class cls);
  Value getArray(Box box) {
    return create<mlir::LLVM::IntToPtrOp>(module.pointer, box.payload);
  }
  /// Between a box and a real scalar that had `type` before the conversion.
  Box boxScalar(Value scalar, Type type);
  Value fromBits(Value bits, Type type);
  Box getConstant(mlir::Attribute value);

protected:
  Module &module;
  mlir::OpBuilder &builder;
  mlir::Location loc;
};

/// An Emitter for an operation that is being converted, and that may fail.
class Site : public Emitter {
public:
  Site(Module &module, mlir::ConversionPatternRewriter &rewriter,
       mlir::Operation *op);

  /// Takes the error edge if `condition` holds, after running `raise`.
  void failIf(Value condition, llvm::function_ref<void()> raise = nullptr);
  /// `usual`, or if `condition` holds what `unusual` computes.
  Value unless(Value condition, Value usual,
               llvm::function_ref<Value()> unusual);
  /// Calls a MAT_BOXED_OPERATION, and takes the error edge, if there is one.
  llvm::SmallVector<Box> callBoxed(llvm::StringRef name, Value what,
                                   llvm::ArrayRef<Box> arguments,
                                   unsigned nargout = 1);
  /// Calls a function that gives an array, or null if it has failed.
  Value callForArray(llvm::StringRef name, ValueRange arguments);

  void replace(llvm::ArrayRef<Box> results);
  void replace(Value result) { rewriter.replaceOp(op, result); }
  void erase() { rewriter.eraseOp(op); }

  using Emitter::module;
  mlir::ConversionPatternRewriter &rewriter;
  mlir::Operation *op;

private:
  mlir::Block *landing = nullptr;
};

/// Makes patterns of plain functions.
class Patterns {
public:
  Patterns(mlir::RewritePatternSet &set, Module &module)
      : set(set), module(module) {}

  template <typename Op>
  using Operands =
      typename Op::template GenericAdaptor<llvm::ArrayRef<ValueRange>>;

  template <typename... Ops>
  void add(void (*...lower)(Site &, Ops, Operands<Ops>)) {
    (addOne<Ops>(lower), ...);
  }

private:
  template <typename Op>
  void addOne(void (*lower)(Site &, Op, Operands<Op>)) {
    struct Pattern : mlir::OpConversionPattern<Op> {
      Pattern(Patterns &owner, void (*lower)(Site &, Op, Operands<Op>))
          : mlir::OpConversionPattern<Op>(owner.module.converter,
                                          owner.set.getContext()),
            module(owner.module), lower(lower) {}
      llvm::LogicalResult matchAndRewrite(
          Op op, Operands<Op> operands,
          mlir::ConversionPatternRewriter &rewriter) const override {
        Site site(module, rewriter, op);
        lower(site, op, operands);
        return llvm::success();
      }
      Module &module;
      void (*lower)(Site &, Op, Operands<Op>);
    };
    set.add(std::make_unique<Pattern>(*this, lower));
  }

  mlir::RewritePatternSet &set;
  Module &module;
};

template <typename Op>
using Operands = Patterns::Operands<Op>;

/// Lowers a call that has `mat.shared`.
void lowerSharedCall(Site &site, mlir::func::CallOp op,
                     llvm::ArrayRef<ValueRange> operands);

void addBoxedPatterns(Patterns &patterns);
void addArrayPatterns(Patterns &patterns);
void addControlPatterns(Patterns &patterns);

/// What a function with these converted results returns: whether it failed,
/// then them.
Type getReturnType(mlir::MLIRContext *context, mlir::TypeRange results);

} // namespace mat::lowering

#endif // MATDIALECT_LIB_CONVERSION_MATTOLLVM_LOWERING_H
