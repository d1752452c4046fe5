// The dialect's registration, and the attributes of functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax.h"

#include "MatDialect/IR/Hints.h"

#include "mlir/IR/DialectImplementation.h"

using namespace mlir;
using namespace mat;

#include "MatDialect/IR/MatDialect.cpp.inc"
#include "MatDialect/IR/MatEnums.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "MatDialect/IR/MatTypes.cpp.inc"
#define GET_OP_CLASSES
#include "MatDialect/IR/MatOps.cpp.inc"

void MatDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "MatDialect/IR/MatTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "MatDialect/IR/MatOps.cpp.inc"
      >();
}

Operation *MatDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                           Type type, Location loc) {
  if (isa<BoxType, ArrayType>(type))
    return ConstantOp::create(builder, loc, type, value);
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

func::FuncOp mat::getEntry(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  for (func::FuncOp function : functions)
    if (function->hasAttr(attr::entry))
      return function;
  return functions.empty() ? nullptr : *functions.begin();
}

StringRef mat::getSourceName(func::FuncOp function) {
  auto name = function->getAttrOfType<StringAttr>(attr::name);
  return name ? name.getValue() : function.getSymName();
}

unsigned mat::getNumCaptures(func::FuncOp function) {
  auto count = function->getAttrOfType<IntegerAttr>(attr::captures);
  return count ? count.getInt() : 0;
}

unsigned mat::getNumParameters(func::FuncOp function) {
  return function.getNumArguments() - getNumCaptures(function) -
         (function->hasAttr(attr::counts) ? 2 : 0);
}

StringRef mat::getResultName(func::FuncOp function, unsigned index) {
  auto names = function->getAttrOfType<ArrayAttr>(attr::results);
  auto name = names && index < names.size() ? dyn_cast<StringAttr>(names[index])
                                            : nullptr;
  return name ? name.getValue() : "result";
}

bool mat::mayFail(Operation *op) {
  // An array may be copied on its way between real and complex.
  if (isa<BoxOp, UnboxOp>(op) && !op->hasAttr(staysComplexAttribute)) {
    auto array =
        dyn_cast<ArrayType>(isa<BoxOp>(op) ? op->getOperand(0).getType()
                                           : op->getResult(0).getType());
    return array && isa<ComplexType>(array.getElementType());
  }
  return op->hasTrait<MayFail>() || isa<func::CallOp>(op);
}
