// What the parts of the Fortran printer ask about operations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Operations.h"

#include "Expr.h"

#include "MatDialect/Analysis/Transfer.h"
#include "MatDialect/IR/Kernels.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

StringRef fortran::getVariableName(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result) {
    auto named = dyn_cast<NameLoc>(value.getLoc());
    return named ? named.getName().getValue() : "";
  }
  auto names = result.getOwner()->getAttrOfType<ArrayAttr>(variablesAttribute);
  return names && result.getResultNumber() < names.size()
             ? cast<StringAttr>(names[result.getResultNumber()]).getValue()
             : "";
}

unsigned fortran::getLine(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  return place ? place.getLine() : 0;
}

StringRef fortran::getFile(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  return place ? place.getFilename().getValue() : "";
}

bool fortran::isAlias(Operation *op) {
  return isa_and_present<CastOp, BoxOp>(op) && !op->hasAttr(variablesAttribute);
}

bool fortran::isCopy(Operation *op) {
  return isa_and_present<CastOp, UnboxOp, UnshareOp>(op) && !isAlias(op);
}

Value fortran::resolve(Value value) {
  while (isAlias(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

Fact fortran::factOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (auto constant = dyn_cast_if_present<ConstantOp>(op))
    return Fact::ofConstant(constant.getValue());
  if (auto constant = dyn_cast_if_present<arith::ConstantOp>(op);
      constant && !constant.getType().isInteger(16))
    return Fact::ofConstant(constant.getValue());
  if (isa_and_present<UndefinedOp>(op))
    return Fact::undefined();
  if (!isAlias(op) || isa<ListType>(value.getType()))
    return getFact(value);
  Fact source = factOf(op->getOperand(0)), both = getFact(value).meet(source);
  return both.isImpossible() ? source : both;
}

bool fortran::isLiteral(Value value) {
  value = resolve(value);
  return isa_and_present<ConstantOp, arith::ConstantOp>(
             value.getDefiningOp()) ||
         factOf(value).classes.within(Class::Undefined);
}

BuiltinOp fortran::matchBuiltin(Value value,
                                std::initializer_list<StringRef> names) {
  auto op = resolve(value).getDefiningOp<BuiltinOp>();
  return op && op.getNumResults() == 1 &&
                 llvm::is_contained(names, op.getName())
             ? op
             : nullptr;
}

StringRef fortran::getElementwise(BuiltinOp op) {
  if (op.getNumResults() != 1 || op.getNumOperands() == 0 ||
      op.getNumOperands() > 2)
    return "";
  StringRef name = getElementwiseName(
      op.getName(), llvm::map_to_vector(op.getOperands(), factOf));
  auto hasKernel = [&](Type type) {
    return findKernel(name, SmallVector<Type>(op.getNumOperands(), type));
  };
  return hasKernel(Float64Type::get(op.getContext())) ? name : "";
}

bool fortran::isFill(BuiltinOp op) {
  return llvm::is_contained({"zeros", "ones", "true", "false", "eye", "nan",
                             "NaN", "inf", "Inf", "rand"},
                            op.getName());
}

bool fortran::isExactScalar(const Fact &fact) {
  return fact.isRealScalar() && fact.range.isExactInteger();
}

bool fortran::isIntegerArithmetic(Operation *op) {
  auto builtin = dyn_cast_if_present<BuiltinOp>(op);
  if (!builtin ||
      !llvm::is_contained({"plus", "minus", "times"}, getElementwise(builtin)))
    return false;
  Fact result = factOf(op->getResult(0));
  return result.is(Class::Double) && result.isRealScalar() &&
         !result.range.mayBeNegativeZero &&
         result.range.magnitude() <= maxInteger &&
         llvm::all_of(op->getOperands(),
                      [](Value v) { return isExactScalar(factOf(v)); });
}

/// The integers that an array is made of: narrow ones for counts of masks, and
/// wide ones for subscripts. None for other numbers, whole though they may be.
static Kind findIntegers(Value array, unsigned depth = 6) {
  Fact fact = factOf(array);
  Operation *op = resolve(array).getDefiningOp();
  auto builtin = dyn_cast_if_present<BuiltinOp>(op);
  StringRef name = builtin ? builtin.getName() : "";
  if (fact.is(Class::Logical) || isExactScalar(fact))
    return Kind::Int8;
  if (!fact.is(Class::Double) || !fact.isReal() ||
      !fact.range.isExactInteger() || fact.range.empty() || !op || !depth)
    return Kind::None;
  if (name == "colon" || name == "find" ||
      ((name == "min" || name == "max") && resolve(array) != op->getResult(0)))
    return Kind::Int64;
  bool rearranges =
      isa<IndexOp>(op) || name == "circshift" || name.ends_with("transpose");
  if (!rearranges &&
      !(builtin && name != "double" && !getElementwise(builtin).empty()))
    return Kind::None;
  Kind kind = fact.range.magnitude() <= INT8_MAX ? Kind::Int8 : Kind::Int64;
  for (Value operand : op->getOperands().take_front(rearranges ? 1 : 2)) {
    Kind own = findIntegers(operand, depth - 1);
    if (own == Kind::None)
      return own;
    kind = std::max(kind, own);
  }
  return kind;
}

Storage fortran::getStorage(Value value, Mode mode) {
  Storage storage = Storage::of(factOf(value), mode.usesRuntime);
  if (isIntegerArithmetic(resolve(value).getDefiningOp()))
    storage.kind = Kind::Int64;
  if (storage.dims && storage.kind == Kind::Double)
    if (Kind kind = findIntegers(value); kind != Kind::None)
      storage.kind = kind;
  return storage;
}

ValueRange fortran::getSubscripts(Operation *access) {
  auto read = [](auto op) {
    SmallVector<PathStep> steps = op.getSteps();
    return steps.size() == 1 && steps[0].kind == PathStep::Paren &&
                   !op.getZeroBased()
               ? steps[0].subscripts
               : ValueRange();
  };
  return llvm::TypeSwitch<Operation *, ValueRange>(access)
      .Case<IndexOp, AssignOp, DeleteOp>(read)
      .Default(ValueRange());
}

Storage fortran::getWorkingStorage(AssignOp op, Storage storage, Mode mode) {
  Fact fact = factOf(op.getBase());
  Storage base = Storage::of(fact, mode.usesRuntime);
  if (storage.kind >= Kind::Text)
    return storage;
  if (fact.mayBe(Class::Undefined) || fact.shape.product().is(0))
    for (unsigned dim : getMembers(storage.dims))
      storage.extents[dim] = Storage::unknown;
  if (base.kind == Kind::None || base.kind >= Kind::Text || startsEmpty(op))
    return storage;
  base.kind = storage.kind;
  base.isOptional = false;
  return storage.join(base);
}

bool fortran::startsEmpty(AssignOp op) {
  Fact fact = factOf(op.getBase());
  return fact.is(Class::Undefined) ||
         (fact.shape[0].is(0) && fact.shape[1].is(0));
}

ValueRange fortran::getPassed(Operation *terminator, unsigned successor) {
  return cast<BranchOpInterface>(terminator)
      .getSuccessorOperands(successor)
      .getForwardedOperands();
}

/// Finds the range whose elements are all that the trip and the count serve.
static void matchRange(CountedLoop &loop) {
  auto range = loop.op.getCount().getDefiningOp<RangeCountOp>();
  auto users = llvm::filter_to_vector(
      loop.op.getTrip().getUsers(), [&](Operation *user) {
        return user != loop.op && !llvm::is_contained(loop.increments, user);
      });
  auto element =
      users.size() == 1 ? dyn_cast<RangeElementOp>(users[0]) : nullptr;
  if (!range || !range->hasOneUse() || !element)
    return;
  Fact step = factOf(range.getStep()), stop = factOf(range.getStop()),
       value = factOf(element);
  // The runtime checks that a range of an integer class suits that class.
  auto suits = [&](Value bound) {
    Fact fact = factOf(bound);
    return value.is(Class::Double) ||
           (isExactScalar(fact) && fact.range.join(value.range) == value.range);
  };
  if (isExactScalar(factOf(range.getStart())) && isExactScalar(step) &&
      !step.range.contains(0) && stop.isRealScalar() && stop.classes.single() &&
      isExactScalar(value) && isInteger(Storage::of(value, true).kind) &&
      suits(range.getStart()) && suits(range.getStop())) {
    loop.range = range;
    loop.element = element;
  }
}

std::optional<CountedLoop> CountedLoop::match(Block *header,
                                              const Loops &loops) {
  CountedLoop loop{dyn_cast<ForOp>(header->getTerminator())};
  auto trip = loop.op ? dyn_cast<BlockArgument>(loop.op.getTrip()) : nullptr;
  if (!trip || trip.getOwner() != header ||
      !llvm::all_of(header->without_terminator(), [](Operation &op) {
        return isAlias(&op) ||
               isa<ConstantOp, UndefinedOp, arith::ConstantOp>(op);
      }))
    return std::nullopt;
  bool isRegular = true;
  forEachIncoming(trip, [&](OpOperand &incoming) {
    auto increment = incoming.get().getDefiningOp<arith::AddIOp>();
    if (!loops.dominance.dominates(header, incoming.getOwner()->getBlock()))
      isRegular &= matchPattern(incoming.get(), m_Zero());
    else if (increment && increment->hasOneUse() && increment.getLhs() == trip)
      loop.increments.push_back(increment);
    else
      isRegular = false;
  });
  if (!isRegular)
    return std::nullopt;
  matchRange(loop);
  return loop;
}
