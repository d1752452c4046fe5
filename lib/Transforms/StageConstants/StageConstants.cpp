// --mat-stage-constants, and its part that works on boxes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unrolling.h"

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Transforms/Literals.h"
#include "MatDialect/Transforms/Passes.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_STAGECONSTANTSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

/// A larger result would cost more as data in the program than to compute.
static constexpr int64_t maxElements = 4096;

template <typename T>
static Attribute getMatrix(Type element, const runtime::Value &value) {
  SmallVector<T> byRows;
  for (int64_t row : llvm::seq(value.rows()))
    for (int64_t column : llvm::seq(value.columns()))
      byRows.push_back(value.data<T>()[row + column * value.rows()]);
  return DenseElementsAttr::get(
      RankedTensorType::get({value.rows(), value.columns()}, element),
      ArrayRef(byRows));
}

Attribute mat::getLiteral(MLIRContext *context, const runtime::Value &value) {
  Type f64 = Float64Type::get(context);
  if (!value.is(Class::Double) || value.rank() != 2)
    return nullptr;
  if (value.isComplex())
    return getMatrix<std::complex<double>>(ComplexType::get(f64), value);
  return value.isScalar() ? FloatAttr::get(f64, *value.data<double>())
                          : getMatrix<double>(f64, value);
}

/// The attribute of a boxed constant of real doubles, or null.
static Attribute getDoubles(Value value) {
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant || value.getType() != BoxType::get(value.getContext()))
    return nullptr;
  Fact fact = Fact::ofConstant(constant.getValue());
  return fact.is(Class::Double) && fact.isReal() &&
                 !isa<IntegerAttr>(constant.getValue())
             ? constant.getValue()
             : nullptr;
}

static bool isMatrix(Attribute literal) {
  auto matrix = dyn_cast_if_present<DenseElementsAttr>(literal);
  return matrix && matrix.size() > 1;
}

static runtime::Result<runtime::Value> getValue(runtime::Context &context,
                                                Attribute literal) {
  if (auto number = dyn_cast<FloatAttr>(literal))
    return runtime::Value::number(number.getValueAsDouble());
  auto matrix = cast<DenseElementsAttr>(literal);
  int64_t rows = matrix.getType().getDimSize(0),
          columns = matrix.getType().getDimSize(1);
  runtime::Value value =
      MAT_TRY(runtime::Value::create(context, Class::Double, {rows, columns}));
  for (auto [place, element] : llvm::enumerate(matrix.getValues<double>()))
    value.mutableData<double>()[place / columns + place % columns * rows] =
        element;
  return value;
}

/// Has the runtime compute `op`. An error or a warning is left for run time.
static Attribute evaluate(BuiltinOp op, ArrayRef<Attribute> literals) {
  runtime::Context context;
  std::string printed;
  context.capture = &printed;
  SmallVector<runtime::Value> arguments;
  for (Attribute literal : literals) {
    runtime::Result<runtime::Value> value = getValue(context, literal);
    if (!value)
      return nullptr;
    arguments.push_back(*value);
  }
  runtime::Result<runtime::Value> result =
      runtime::callOne(context, op.getRow().callable, arguments);
  return result && printed.empty() && !result->isComplex()
             ? getLiteral(op.getContext(), *result)
             : nullptr;
}

/// Inference folds scalars, and ranges and fills are cheaper as loops, so this
/// takes only what is computed from a matrix.
static bool fold(BuiltinOp op) {
  auto literals = llvm::map_to_vector(op.getArguments(), getDoubles);
  if (op.getNumResults() != 1 || op.getStatement() ||
      op.getType(0) != BoxType::get(op.getContext()) ||
      op.getRow().rules.effects != runtime::Effects::None ||
      llvm::is_contained(literals, Attribute()) ||
      llvm::none_of(literals, isMatrix))
    return false;
  Outcome outcome =
      applyBuiltin(op.getContext(), op.getRow(),
                   llvm::map_to_vector(literals, Fact::ofConstant), 1);
  const Fact &result = outcome.results.front();
  if (outcome.fails || !result.is(Class::Double) ||
      result.shape.product().most > maxElements)
    return false;
  Attribute literal = evaluate(op, literals);
  if (!literal)
    return false;
  OpBuilder builder(op);
  op->replaceAllUsesWith(ConstantOp::create(builder, op.getLoc(), literal));
  op.erase();
  return true;
}

/// Gives a function the matrices that all its callers pass to it.
static bool passConstants(func::FuncOp function, ArrayRef<Operation *> users) {
  if (function.isPublic() || function.isExternal() || users.empty() ||
      !llvm::all_of(users, llvm::IsaPred<func::CallOp>))
    return false;
  bool changed = false;
  for (BlockArgument parameter : function.getArguments()) {
    auto given = llvm::map_to_vector(users, [&](Operation *call) {
      return getDoubles(call->getOperand(parameter.getArgNumber()));
    });
    if (parameter.use_empty() || !isMatrix(given.front()) ||
        !llvm::all_equal(given))
      continue;
    OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
    parameter.replaceAllUsesWith(
        ConstantOp::create(builder, function.getLoc(), given.front()));
    changed = true;
  }
  return changed;
}

static void foldConstants(ModuleOp module) {
  DenseMap<Attribute, SmallVector<Operation *>> users;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    for (Operation &op : function.getOps())
      if (auto callee = op.getAttrOfType<FlatSymbolRefAttr>("callee"))
        users[callee.getAttr()].push_back(&op);
  for (bool changed = true; changed;) {
    changed = false;
    for (func::FuncOp function : module.getOps<func::FuncOp>()) {
      changed |= passConstants(function, users[function.getSymNameAttr()]);
      for (DefinedOp check :
           llvm::make_early_inc_range(function.getOps<DefinedOp>()))
        if (isMatrix(getDoubles(check.getValue())) &&
            check.getType() == check.getValue().getType()) {
          check.replaceAllUsesWith(check.getValue());
          check.erase();
        }
      for (BuiltinOp op :
           llvm::make_early_inc_range(function.getOps<BuiltinOp>()))
        changed |= fold(op);
    }
  }
}

namespace {
struct StageConstantsPass
    : mat::impl::StageConstantsPassBase<StageConstantsPass> {
  using Base::Base;

  void runOnOperation() override {
    foldConstants(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (llvm::any_of(function.getOps<ConstantOp>(), [](ConstantOp op) {
            return isa<ArrayType>(op.getType()) && isMatrix(op.getValue());
          }))
        unrollOverConstants(function, denseThreshold, budget);
  }
};
} // namespace
