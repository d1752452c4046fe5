// Subscripts, sections, their checks, and growth.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "MatDialect/Analysis/Transfer.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

/// A subscript such as `2:n`, which selects `count` indices.
static Expr makeTriplet(std::string text, Expr count, bool isCheap) {
  Expr triplet = Expr(std::move(text), Kind::Int64).shaped(columnDims, {count});
  triplet.isCheap = isCheap;
  return triplet;
}

/// The keyword argument that names a subscript in a message.
static Exprs namePosition(Operation *access, unsigned position) {
  if (getSubscripts(access).size() == 1)
    return {};
  return {Expr("position=" + std::to_string(position + 1), Kind::Int32)};
}

std::optional<Procedure::Axis>
Procedure::readAxis(Operation *access, unsigned position, const Expr &extent) {
  Value subscript = getSubscripts(access)[position];
  Fact fact = factOf(subscript);
  if (isColon(fact))
    return Axis{.index = makeTriplet(":", extent, true), .isColon = true};
  if (!fact.isPlain() || !fact.isReal() ||
      fact.mayBe(ClassSet(Class::Char) | Class::UInt64))
    return std::nullopt;
  Bounds::Risks risks = bounds.getRisks(access, position);
  bool isChecked = risks.isLow || risks.isHigh;

  BuiltinOp range = matchBuiltin(subscript, {"colon"});
  Interval stepRange = range && range.getNumOperands() == 3
                           ? factOf(range.getOperand(1)).range
                           : Interval::of(1);
  if (range && variables.isInlined(range) && !fact.shape.isScalar() &&
      !stepRange.contains(0) && range.getNumOperands() > 1 &&
      llvm::all_of(range.getOperands(), [&](Value bound) {
        return factOf(bound).is(Class::Double) &&
               isInteger(getStorage(bound).kind) && !getStorage(bound).dims;
      })) {
    auto read = [&](Value bound) { return toInteger(getCheap(bound)); };
    Expr start = read(range.getOperand(0)),
         stop = read(range.getOperands().back()),
         step = range.getNumOperands() == 3 ? read(range.getOperand(1))
                                            : integer(1);
    bool rises = stepRange.low > 0;
    Expr steps = step.literal == -1 ? subtract(start, stop)
                                    : divide(subtract(stop, start), step),
         count = std::abs(step.literal.value_or(0)) == 1
                     ? add(steps, integer(1))
                     : divide(add(subtract(stop, start), step), step),
         last = std::abs(step.literal.value_or(0)) == 1
                    ? stop
                    : add(start, multiply(steps, step));
    bool reachesEnd =
        stop.text == extent.text && step.literal == 1 && !risks.isHigh;
    return Axis{makeTriplet(start.text + ':' + (reachesEnd ? "" : stop.text) +
                                (step.literal == 1 ? "" : ':' + step.text),
                            risks.isEmpty ? maximum(count, integer(0)) : count,
                            true),
                rises ? start : last, rises ? last : start,
                risks.isEmpty ? compare(stop, rises ? ">=" : "<=", start)
                              : boolean(true)};
  }

  Expr index = isChecked || !fact.range.isExactInteger()
                   ? getCheap(subscript)
                   : getSettled(subscript);
  if (!index)
    return std::nullopt;
  if (isLogical(index.kind)) {
    Expr found =
        call("find_true", convert(flatten(index), Kind::Flag), Kind::Int64);
    Expr length = index.getCount();
    index = hold(found.shaped(columnDims, {}));
    // Only a mask that is too long can reach past the end.
    if (isa<IndexOp>(access))
      return Axis{index, integer(1), call("maxval", index, index.kind),
                  compare(length, ">", extent)};

  } else if (isReal(index.kind) && !fact.range.isExactInteger()) {
    index = convert(index, Kind::Double);
    if (!mode.omitsChecks && (fact.range.mayBeFraction || fact.range.mayBeNaN))
      failIf(any(negate(elemental("is_size", index, Kind::Logical))),
             "subscript_error", namePosition(access, position));
    index = hold(elemental("to_size", index, Kind::Int64));
  } else if (!isInteger(index.kind) || (index.dims && index.isConstant)) {
    index = index.dims ? hold(toInteger(index)) : toInteger(index);
  }
  if (!index.dims)
    return Axis{index, index, index};
  return Axis{getRank(index.dims) > 1 ? hold(flatten(index)) : index,
              call("minval", index, index.kind),
              call("maxval", index, index.kind)};
}

/// The extent that a subscript runs over.
static Expr getSpanned(const Expr &base, unsigned position, size_t count) {
  return count == 1 ? base.getCount() : base.getExtent(position);
}

std::optional<std::vector<Procedure::Axis>>
Procedure::readAxes(Operation *access, const Expr &base) {
  size_t count = getSubscripts(access).size();
  if (count == 0 || count > Shape::maxRank || (count > 1 && base.dims >> count))
    return std::nullopt;
  std::vector<Axis> axes;
  for (unsigned position : llvm::seq<unsigned>(count)) {
    std::optional<Axis> axis =
        readAxis(access, position, getSpanned(base, position, count));
    // Several indices into an extent of one would repeat it.
    bool exists = count == 1 ? base.dims : has(base.dims, position);
    if (!axis || (!exists && axis->index.dims && !axis->isColon))
      return std::nullopt;
    axes.push_back(*axis);
  }
  return axes;
}

void Procedure::checkAxes(Operation *access, ArrayRef<Axis> axes,
                          const Expr &base, bool mayGrow) {
  for (auto [position, axis] : llvm::enumerate(axes)) {
    if (axis.isColon || mode.omitsChecks)
      continue;
    Bounds::Risks risks = bounds.getRisks(access, position);
    Exprs arguments = namePosition(access, position);
    if (risks.isLow && axis.least.range.low < 1)
      failIf(both(axis.isUsed, compare(axis.least, "<", integer(1))),
             "subscript_error", arguments);
    Expr extent = getSpanned(base, position, axes.size());
    arguments.insert(arguments.begin(), convert(extent, Kind::Int64));
    if (!risks.isHigh || mayGrow)
      continue;
    Expr isPast = both(axis.isUsed, compare(extent, "<", axis.greatest));
    if (isa<AssignOp>(access) && axes.size() == 1 && getRank(base.dims) > 1)
      check(isPast, "MATLAB:indexed_matrix_cannot_be_resized",
            "Attempt to grow array along ambiguous dimension.");
    else
      failIf(isPast, "bounds_error", arguments);
  }
}

/// The one dimension along which an array may be longer than one, if any.
static std::optional<unsigned> findLongDimension(Dims dims, const Fact &fact) {
  auto longer = llvm::filter_to_vector(getMembers(dims), [&](unsigned dim) {
    return getRank(dims) == 1 || fact.shape[dim].most > 1;
  });
  return longer.size() == 1 ? std::optional(longer[0]) : std::nullopt;
}

Expr fortran::selectSection(const Expr &base,
                            function_ref<Expr(unsigned)> getIndex) {
  if (!base.dims)
    return base;
  Exprs subscripts, extents;
  Dims dims = 0;
  for (unsigned dim : getMembers(base.dims))
    if (const Expr &index = subscripts.emplace_back(getIndex(dim));
        index.dims) {
      dims |= 1 << dim;
      extents.push_back(index.getCount());
    }
  Expr section = call(base.text, subscripts, base.kind).shaped(dims, extents);
  section.isCheap = llvm::all_of(subscripts, std::mem_fn(&Expr::isCheap));
  return section;
}

Expr fortran::selectLinear(const Expr &base, const Fact &fact,
                           const Expr &index) {
  if (std::optional<unsigned> along = findLongDimension(base.dims, fact))
    return selectSection(
        base, [&](unsigned dim) { return dim == along ? index : integer(1); });
  if (index.dims && base.dims)
    return {};
  Expr rest = subtract(index, integer(1));
  return selectSection(base, [&](unsigned dim) {
    Expr extent = base.getExtent(dim), place = rest;
    if (base.dims >> (dim + 1)) {
      Kind kind = unify(place, extent);
      rest = divide(rest, extent);
      place = call("mod", {place, extent}, kind);
      place.range = Interval::whole(0, maxExtent);
    }
    return add(place, integer(1));
  });
}

Expr Procedure::evaluateIndex(IndexOp op) {
  ValueRange subscripts = getSubscripts(op);
  Fact fact = factOf(op.getBase()), result = factOf(op.getResult(0));
  if (subscripts.empty() || op.getNargout() || get(op.getBase()).isBox())
    return {};
  Expr base = getWhole(op.getBase());
  if (!base || (base.kind == Kind::Text && !program.isAscii))
    return {};
  if (base.kind == Kind::Text) {
    Expr length = call("len", base, Kind::Int32);
    std::optional<Axis> axis =
        subscripts.size() == 1 ? readAxis(op, 0, length) : std::nullopt;
    if (!axis || axis->isColon ||
        (axis->index.dims && StringRef(axis->index.text).count(':') != 1))
      return {};
    checkAxes(op, *axis, base.shaped(rowDims, {length}), /*mayGrow=*/false);
    std::string index = axis->index.text;
    return Expr(base.text + '(' +
                    (axis->index.dims ? index : index + ':' + index) + ')',
                Kind::Text);
  }
  Fact first = factOf(subscripts[0]);
  if (subscripts.size() == 1 && isColon(first))
    return base.dims ? flatten(base) : base;

  std::optional<std::vector<Axis>> axes = readAxes(op, base);
  if (!axes)
    return {};
  checkAxes(op, *axes, base, /*mayGrow=*/false);
  if (axes->size() > 1)
    return selectSection(base,
                         [&](unsigned dim) { return (*axes)[dim].index; });

  const Expr &index = axes->front().index;
  Expr picked = selectLinear(base, fact, index);
  if (!picked)
    picked = selectLinear(hold(flatten(base)), fact, index);
  if (!index.dims)
    return picked;
  Dims dims = getDims(result), given = getDims(first), own = getDims(fact);
  if (getRank(dims) <= 1)
    return picked.shaped(dims ? dims : columnDims, picked.extents);
  // A vector keeps its own direction, and any other array takes the
  // subscript's.
  bool isMask = first.is(Class::Logical);
  if (getRank(given) > 1 && !isMask && getRank(own) != 1) {
    Expr model = getCheap(subscripts[0]);
    for (unsigned dim : getMembers(own))
      assume(op, compare(base.getExtent(dim), "==", integer(1)),
             "a matrix is a vector");
    return reshape(picked, given, model.shapedLike(model).extents);
  }
  if (own > matrixDims || (getRank(given) != 1 && !isMask))
    return {};
  if (own == matrixDims) {
    // A vector that lies as the subscript does gives the same as a matrix.
    unsigned along = given == rowDims;
    assume(op,
           both(compare(base.getExtent(along), "==", integer(1)),
                compare(base.getExtent(!along), "/=", integer(1))),
           "a matrix is a vector that lies across its subscript");
  } else {
    for (unsigned dim : getMembers(own))
      assume(op, compare(base.getExtent(dim), "==", integer(1)),
             "an array has an extent of one");
  }

  if (isMask && getRank(given) != 1)
    assume(op, compare(getCheap(subscripts[0]).getExtent(0), "<", integer(2)),
           "a mask has fewer than two rows");
  return picked.shaped(getRank(own) == 1  ? own
                       : given == rowDims ? rowDims
                                          : columnDims,
                       picked.extents);
}

//===----------------------------------------------------------------------===//
// Stores
//===----------------------------------------------------------------------===//

/// `x(mask) = scalar`, where the mask has the shape of `x`.
bool Procedure::printMaskedStore(AssignOp op, Variable &target) {
  ValueRange subscripts = getSubscripts(op);
  if (subscripts.size() != 1 || !factOf(subscripts[0]).is(Class::Logical) ||
      !factOf(op.getValue()).shape.isScalar() || !target.storage.dims ||
      getDims(factOf(subscripts[0])) != target.storage.dims ||
      getDims(factOf(op.getBase())) != target.storage.dims)
    return false;
  Expr mask = getTyped(subscripts[0]), value = getCheap(op.getValue());
  if (!mask || !getTyped(op.getBase()))
    return false;
  assume(op, violations.lookup_or(resolve(subscripts[0]), boolean(false)), "");
  for (unsigned dim : getMembers(mask.dims))
    assume(op, differ(op, op.getBase(), dim, subscripts[0], dim), "");
  unlessViolated(
      op,
      [&] {
        Expr element = convert(value, target.storage.kind);
        // Only the second form vectorizes for every kind.
        if (!loops.getLoopFor(op->getBlock()) || target.storage.grows)
          return emit("where (" + mask.text + ") " + target.name + " = " +
                      element.text);
        emit(target.name + " = " +
             call("merge", {element, name(target.name, target.storage), mask},
                  element.kind)
                 .text);
      },
      [&] { printBoxedUpdate(op, target); });
  return true;
}

/// Makes the array of a store large enough for `axes`.
void Procedure::printGrowth(AssignOp op, Variable &target, ArrayRef<Axis> axes,
                            const Expr &array) {
  const Storage &storage = target.storage;
  std::optional<unsigned> along =
      findLongDimension(storage.dims, factOf(op.getResult()));
  Expr isShort = boolean(false);
  Exprs arguments{getRoom(target)};
  if (storage.grows)
    arguments.push_back(array);
  for (unsigned dim : getMembers(storage.dims)) {
    unsigned position = axes.size() == 1 ? 0 : dim;
    const Axis &axis = axes[position];
    Expr needed = integer(0);
    if (!axis.isColon && bounds.getRisks(op, position).isHigh) {
      bool isLong = axes.size() > 1 || dim == along;
      needed = isLong ? axis.greatest : integer(1);
      if (isLong)
        isShort = either(
            isShort,
            both(axis.isUsed, compare(getSpanned(array, position, axes.size()),
                                      "<", needed)));
      if (!axis.isUsed.literal && axes.size() > 1)
        needed = call("merge",
                      {convert(needed, Kind::Int64),
                       convert(integer(0), Kind::Int64), axis.isUsed},
                      Kind::Int64);
    }
    arguments.push_back(convert(needed, Kind::Int64));
  }
  if (isFalse(isShort))
    return;
  Statements body = collect([&] {
    StringRef routine = program.support.use(
        storage.grows ? "extend" : "grow", storage.kind, getRank(storage.dims));
    emit("call " + call(routine, arguments, Kind::None).text);
    if (mode.unwinds)
      checkFailure();
  });
  out->push_back(
      Statement::when(isShort, std::move(body), variables.getFirstLine(op)));
  out->back().isUnusual = true;
}

static bool mentions(const Expr &expr, StringRef name) {
  llvm::StringSet<> names;
  collectNames(expr.text, names);
  return names.contains(name.lower());
}

bool Procedure::printStore(AssignOp op, Variable &result) {
  Fact before = factOf(op.getBase()), after = factOf(op.getResult()),
       stored = factOf(op.getValue());
  Variable *source = variables.get(op.getBase());
  ValueRange subscripts = getSubscripts(op);
  bool isEmpty = startsEmpty(op), saturates = after.mayBe(ClassSet::integers());
  if (result.storage.kind >= Kind::Text || subscripts.empty() ||
      op.getFixedSize() || getStorage(op.getValue()).kind >= Kind::Text ||
      (mode.usesRuntime && isa<UnreachableOp>(op->getNextNode())) ||
      (!isEmpty && (source ? source->storage : getStorage(op.getBase())).kind >=
                       Kind::Text) ||
      (!isEmpty && saturates && !before.mayBe(after.classes)) ||
      (after.is(Class::Logical) && !stored.is(Class::Logical) &&
       (stored.range.mayBeNaN || !stored.isReal())))
    return false;
  Storage working = getWorkingStorage(op, result.storage, mode);
  Variable &target = working == result.storage ? result : borrow(working);
  const Storage &storage = target.storage;
  Expr array = name(target.name, storage);

  // The array starts as the base, which counts as `[]` if it is undefined.
  Expr nothing =
      integer(0).shaped(storage.dims, Exprs(getRank(storage.dims), integer(0)));
  auto clear = [&] {
    if (storage.dims)
      storeUniform(target, nothing);
  };
  if (isEmpty)
    clear();
  else if (!source)
    store(target, getLiteral(op.getBase()), before);
  else if (!source->storage.isOptional || !before.mayBe(Class::Undefined))
    copy(target, *source, before, /*isLast=*/false);
  else if (storage.dims) {
    written.insert(&target);
    Statement choice = Statement::when(
        negate(call("allocated", getRoom(*source), Kind::Logical)),
        collect(clear));
    choice.otherwise = collect([&] {
      copy(target, *source, before.restrictedTo(ClassSet::defined()), false);
    });
    out->push_back(std::move(choice));
  }

  Expr value = getUniform(op.getValue());
  if (value && saturates && stored.classes != after.classes) {
    Fact converted = Fact::of(after.classes, stored.shape);
    value = getSettled(op.getValue());
    value =
        applyElementwise(spell(*after.classes.single()), Operand{value, stored},
                         converted, program.support, false);
    if (value)
      evaluated[resolve(op.getValue())] = value;
  }
  if (!value)
    return false;
  auto finish = [&] {
    copy(result, target, after, /*isLast=*/true);
    return true;
  };
  if (!isEmpty && printMaskedStore(op, target))
    return finish();

  // What a subscript or the value says of the array must come before growth.
  bool mayGrow = !storage.isFixed() &&
                 llvm::any_of(llvm::enumerate(subscripts), [&](auto entry) {
                   return !isColon(factOf(entry.value())) &&
                          bounds.getRisks(op, entry.index()).isHigh;
                 });
  std::optional<std::vector<Axis>> axes = readAxes(op, array);
  if (!axes)
    return false;
  checkAxes(op, *axes, array, /*mayGrow=*/!storage.isFixed());
  bool isLinear = axes->size() == 1;
  if (mayGrow) {
    for (Axis &axis : *axes) {
      if (axis.isColon || !mentions(axis.index, target.name))
        continue;
      if (axis.index.dims && StringRef(axis.index.text).contains(':')) {

        // Only a step of one can be written from the ends alone.
        if (StringRef(axis.index.text).count(':') != 1)
          return false;
        axis.least = hold(axis.least);
        axis.greatest = hold(axis.greatest);
        if (!axis.isUsed.literal)
          axis.isUsed = compare(axis.greatest, ">=", axis.least);
        axis.index.text = axis.least.text + ':' + axis.greatest.text;
      } else if (axis.index = hold(axis.index); !axis.index.dims) {
        axis.greatest = axis.index;
      }
    }
    if (mentions(value, target.name) &&
        (value.dims || StringRef(value.text).contains("size(") ||
         StringRef(value.text).count('(') != 1 || !value.isCheap))
      value = stored.classes == after.classes || !saturates
                  ? hold(getSettled(op.getValue()))
                  : hold(value);
    if (isLinear && !findLongDimension(storage.dims, after)) {
      assume(op,
             both(axes->front().isUsed,
                  compare(axes->front().greatest, ">", array.getCount())),
             "a matrix grows by one subscript");
      mayGrow = false;
    }
  }

  Expr section =
      !isLinear               ? selectSection(
                                    array, [&](unsigned dim) { return (*axes)[dim].index; })
      : axes->front().isColon ? array.shapedLike(array)
                              : selectLinear(array, after, axes->front().index);
  if (!section)
    return false;
  bool isAligned = getRank(value.dims) == getRank(section.dims);
  if (!isLinear && bounds.mayBeBrackets(op) && !storage.isFixed() &&
      llvm::any_of(*axes, std::mem_fn(&Axis::isColon))) {
    if (value.dims && !isAligned)
      return false;
    // A colon into `[]` takes its extent from the value.
    Exprs extents;
    Expr isBrackets = boolean(true);
    for (unsigned dim : getMembers(storage.dims)) {
      extents.push_back(!(*axes)[dim].isColon ? integer(0)
                        : value.dims
                            ? value.getExtent(getMembers(
                                  value.dims)[getPlace(section.dims, dim) - 1])
                            : integer(1));
      isBrackets =
          both(isBrackets, compare(array.getExtent(dim),
                                   "==", integer(dim > 1 && !isEmpty)));
    }
    if (getRank(storage.dims) > 1 || isEmpty ||
        before.mayBe(Class::Undefined)) {
      out->push_back(Statement::when(
          isBrackets, collect([&] {
            storeUniform(target, nothing.shaped(storage.dims, extents));
          }),
          variables.getFirstLine(op)));
      out->back().isUnusual = true;
    }
  }

  assume(op, violations.lookup_or(resolve(op.getValue()), boolean(false)), "");
  if (value.dims && isAligned && !(isLinear && getRank(value.dims) > 1)) {
    for (auto [from, to] :
         llvm::zip(getMembers(value.dims), getMembers(section.dims))) {
      std::optional<Linear> count =
          bounds.getRisks(op, isLinear ? 0 : to).count;
      if (!count ||
          !bounds.areEqual(*count, bounds.getExtent(op.getValue(), from), op))
        assume(op, compare(section.getExtent(to), "/=", value.getExtent(from)),
               "");
    }
  } else if (value.dims) {
    const Expr &wider = getRank(value.dims) > 1 ? value : section;
    if (!isLinear && getRank(value.dims) + getRank(section.dims) > 3)
      return false;
    Expr isWrong = compare(section.getCount(), "/=", value.getCount());
    if (!isLinear && getRank(wider.dims) == 2) {
      Expr isMatrix = boolean(true);
      for (unsigned dim : getMembers(wider.dims))
        isMatrix =
            both(isMatrix, compare(wider.getExtent(dim), "/=", integer(1)));
      isWrong = either(isWrong, isMatrix);
    }
    assume(op, isWrong, "");
    if (!value.isUniform)
      value = section.dims ? reshape(value, section.dims, section.extents)
                           : fit(value, 0);
  }
  if (value.isUniform)
    value = value.shaped(0, {});
  unlessViolated(
      op,
      [&] {
        if (mayGrow)
          printGrowth(op, target, *axes, array);
        emit(section.text + " = " +
             convertForAssignment(value, storage.kind).text);
      },
      [&] { printBoxedUpdate(op, target); });
  return finish();
}
