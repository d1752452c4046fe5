// A plugin for mat-opt, with one pass that turns x .^ 2 into x .* x.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Transforms/Utils.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

static void multiplyOut(mat::BuiltinOp power) {
  if (power.getName() != "power" || power.getNumOperands() != 2)
    return;
  Value base = power.getOperand(0);
  mat::Fact exponent = mat::getFact(power.getOperand(1));
  if (!exponent.is(mat::Class::Double) || exponent.scalarValue() != 2)
    return;
  // An object may give the two operators different meanings.
  if (!mat::getFact(base).is(mat::Class::Double))
    return mat::remarkMissed(power.getLoc(), "example-squares",
                             "the base may not be a double");
  power.setName("times");
  power.setOperand(1, base);
}

namespace {
struct SquaresPass : PassWrapper<SquaresPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SquaresPass)
  StringRef getArgument() const override { return "example-squares"; }
  StringRef getDescription() const override { return "Multiply out squares"; }
  void runOnOperation() override { getOperation().walk(multiplyOut); }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Squares", "1",
          [] { PassRegistration<SquaresPass>(); }};
}
