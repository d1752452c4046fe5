// Taking `a' * b` apart.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Transforms/Adjoints.h"

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/Builtins/Builtin.h"

using namespace mlir;
using namespace mat;

void mat::splitAdjointProducts(func::FuncOp function,
                               function_ref<bool(BuiltinOp)> isWanted) {
  MLIRContext *context = function.getContext();
  for (BuiltinOp product : function.getOps<BuiltinOp>()) {
    if (product.getName() != "adjoint_times_" ||
        product.getNumOperands() != 2 || !isWanted(product))
      continue;
    Value factor = product.getOperand(0);
    Type type = BoxType::get(context);
    if (Fact fact = getFact(factor); fact.isPlain())
      type = BoxType::get(
          context,
          applyBuiltin(context, *runtime::findBuiltin("ctranspose"), fact, 1)
              .results.front());
    OpBuilder builder(product);
    product->setOperand(0, BuiltinOp::create(builder, product.getLoc(), type,
                                             "ctranspose", factor)
                               .getResult(0));
    product.setName("mtimes");
  }
}
