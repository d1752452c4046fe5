// Arithmetic on small whole numbers, in narrow integers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// MATLAB adds logicals as doubles. A vector holds eight times as many bytes,
// and a byte holds the same sum.

#include "ArrayLowering.h"

#include "MatDialect/IR/Hints.h"

using namespace mlir;
using namespace mat;

namespace {
/// A whole number within bounds. Without a value it is the constant `low`.
struct Small {
  int64_t low, high;
  Value value = {};

  unsigned getWidth() const {
    for (unsigned width : {8, 16, 32})
      if (llvm::isIntN(width, low) && llvm::isIntN(width, high))
        return width;
    return 64;
  }
};

class Narrower {
public:
  explicit Narrower(Operation *loop)
      : builder(loop->getLoc(), loop->getContext()) {}

  void visit(Operation *op) {
    builder.setInsertionPoint(op);
    if (op->getNumResults() != 1 || op->getNumOperands() == 0)
      return;
    std::optional<Small> a = find(op->getOperand(0)),
                         b = find(op->getOperands().back());
    if (op->getNumOperands() == 1)
      return visitConversion(op, a);
    if (op->getNumOperands() == 2 && a && b && (a->value || b->value))
      visitBinary(op, *a, *b);
  }

  /// A sum of small terms is exact in any order.
  void narrowSum(ReduceOp op) {
    BlockArgument partial = op.getBody()->getArguments().back();
    Operation *yield = &op.getBody()->back();
    auto sum = yield->getOperand(0).getDefiningOp<arith::AddFOp>();
    std::optional<Small> term = sum ? find(sum.getRhs()) : std::nullopt;
    if (!term || term->getWidth() > 16 || sum.getLhs() != partial ||
        !partial.hasOneUse() || !sum->hasOneUse() ||
        !matchPattern(op.getInitial(), m_PosZeroFloat()))
      return;
    builder.setInsertionPoint(sum);
    partial.setType(builder.getI64Type());
    yield->setOperand(
        0, arith::AddIOp::create(builder, partial, resize(*term, 64)));
    sum.erase();
    builder.setInsertionPoint(op);
    op.getInitialMutable().assign(resize({0, 0}, 64));
    op.getResult().setType(builder.getI64Type());
    op->removeAttr(lanesAttribute);
    builder.setInsertionPointAfter(op);
    auto total = arith::SIToFPOp::create(builder, builder.getF64Type(), op);
    op.getResult().replaceAllUsesExcept(total, total);
  }

private:
  std::optional<Small> find(Value value) {
    if (auto found = known.find(value); found != known.end())
      return found->second;
    FloatAttr number;
    IntegerAttr integer;
    double constant =
        value.getType().isF64() && matchPattern(value, m_Constant(&number))
            ? number.getValueAsDouble()
        : value.getType().isSignlessInteger(64) &&
                matchPattern(value, m_Constant(&integer))
            ? double(integer.getInt())
            : NAN;
    if (!(std::abs(constant) <= INT32_MAX) ||
        !Interval::of(constant).isExactInteger())
      return std::nullopt;
    return Small{int64_t(constant), int64_t(constant)};
  }

  Value resize(const Small &small, unsigned width) {
    Type type = builder.getIntegerType(width);
    if (!small.value)
      return arith::ConstantOp::create(builder,
                                       builder.getIntegerAttr(type, small.low));
    if (small.value.getType() == type)
      return small.value;
    if (small.value.getType().getIntOrFloatBitWidth() < width)
      return arith::ExtSIOp::create(builder, type, small.value);
    return arith::TruncIOp::create(builder, type, small.value);
  }

  void visitConversion(Operation *op, std::optional<Small> operand) {
    Value from = op->getOperand(0), to = op->getResult(0);
    if (!to.getType().isF64() && !to.getType().isSignlessInteger(64))
      return;
    if (operand && isa<arith::SIToFPOp, arith::FPToSIOp>(op))
      known[to] = *operand;
    auto kernel = dyn_cast<KernelOp>(op);
    auto type = dyn_cast<IntegerType>(from.getType());
    if (!(isa<arith::ExtUIOp, arith::UIToFPOp>(op) ||
          (kernel && kernel.getName() == "double")) ||
        !type || type.getWidth() > 16)
      return;
    unsigned width = type.getWidth();
    if (!type.isSignless())
      from = UnrealizedConversionCastOp::create(
                 builder, builder.getIntegerType(width), from)
                 .getResult(0);
    Small small{llvm::minIntN(width), llvm::maxIntN(width), from};
    if (!type.isSigned()) {
      small = {0, int64_t(llvm::maxUIntN(width))};
      small.value = arith::ExtUIOp::create(
          builder, builder.getIntegerType(small.getWidth()), from);
    }
    known[to] = small;
  }

  static std::optional<arith::CmpIPredicate> getPredicate(Operation *op) {
    using I = arith::CmpIPredicate;
    if (auto integers = dyn_cast<arith::CmpIOp>(op))
      return integers.getPredicate() <= I::sge
                 ? std::optional(integers.getPredicate())
                 : std::nullopt;
    auto floats = dyn_cast<arith::CmpFOp>(op);
    if (!floats)
      return std::nullopt;
    // Without NaN, ordered and unordered are the same.
    return llvm::StringSwitch<std::optional<I>>(
               stringifyEnum(floats.getPredicate()).drop_front())
        .Case("eq", I::eq)
        .Case("ne", I::ne)
        .Case("lt", I::slt)
        .Case("le", I::sle)
        .Case("gt", I::sgt)
        .Case("ge", I::sge)
        .Default(std::nullopt);
  }

  void visitBinary(Operation *op, const Small &a, const Small &b) {
    Value result = op->getResult(0);
    auto build = [&]<typename Op>(Small small) {
      unsigned width = std::max({small.getWidth(), a.getWidth(), b.getWidth()});
      if (width == 64)
        return;
      small.value = Op::create(builder, resize(a, width), resize(b, width));
      Value wide =
          result.getType().isF64()
              ? arith::SIToFPOp::create(builder, result.getType(), small.value)
              : resize(small, 64);
      result.replaceAllUsesWith(wide);
      known[wide] = small;
    };
    if (std::optional<arith::CmpIPredicate> predicate = getPredicate(op)) {
      unsigned width = std::max(a.getWidth(), b.getWidth());
      result.replaceAllUsesWith(arith::CmpIOp::create(
          builder, *predicate, resize(a, width), resize(b, width)));
    } else if (isa<arith::AddIOp, arith::AddFOp>(op)) {
      build.operator()<arith::AddIOp>({a.low + b.low, a.high + b.high});
    } else if (isa<arith::SubIOp, arith::SubFOp>(op)) {
      build.operator()<arith::SubIOp>({a.low - b.high, a.high - b.low});
    } else if (isa<arith::MulIOp, arith::MulFOp>(op) && a.low >= 0 &&
               b.low >= 0) {
      // A negative factor could give a negative zero.
      build.operator()<arith::MulIOp>({a.low * b.low, a.high * b.high});
    }
  }

  ImplicitLocOpBuilder builder;
  DenseMap<Value, Small> known;
};
} // namespace

void arrays::narrowArithmetic(Operation *loop) {
  Narrower narrower(loop);
  for (Operation &op : loop->getRegion(0).front())
    narrower.visit(&op);
  if (auto reduce = dyn_cast<ReduceOp>(loop))
    narrower.narrowSum(reduce);
}
