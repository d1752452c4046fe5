// Linear reasoning about subscripts and the extents of whole arrays.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Bounds.h"

#include "MatDialect/Analysis/Transfer.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

Linear Linear::operator+(const Linear &other) const {
  Linear sum = *this;
  sum.constant += other.constant;
  for (auto [unknown, factor] : other.terms)
    if ((sum.terms[unknown] += factor) == 0)
      sum.terms.erase(unknown);
  return sum;
}

Linear Linear::operator*(int64_t factor) const {
  Linear product(constant * factor);
  if (factor)
    for (auto [unknown, own] : terms)
      product.terms[unknown] = own * factor;
  return product;
}

/// Two such forms can be combined without overflow.
static bool isModest(const Linear &form) {
  return std::abs(form.constant) <= int64_t(1) << 40 &&
         llvm::all_of(form.terms, [](auto term) {
           return std::abs(term.second) < 1 << 16;
         });
}

static bool isArray(const Fact &fact) {
  return fact.restrictedTo(ClassSet::defined()).isPlain() &&
         !fact.classes.within(Class::Undefined) && !fact.shape.open &&
         !fact.shape.isScalar();
}

//===----------------------------------------------------------------------===//
// Proofs
//===----------------------------------------------------------------------===//

Linear Bounds::invent() {
  Linear unknown;
  unknown.terms[known.size()] = 1;
  known.emplace_back();
  return unknown;
}

Linear Bounds::inventExtent() {
  Linear extent = invent();
  learn(extent);
  learn(Linear(maxExtent) - extent);
  return extent;
}

void Bounds::learn(const Linear &form, Block *block, Operation *after) {
  if (block && block->isEntryBlock() && !after)
    block = nullptr;
  if (!form.terms.empty() && isModest(form))
    known[form.terms.rbegin()->first].push_back({form, block, after});
}

/// Eliminates the latest unknown, as Fourier and Motzkin do.
bool Bounds::prove(const Linear &form, Operation *user, int &budget) {
  if (form.terms.empty() || !isModest(form))
    return form.terms.empty() && form.constant >= 0;
  auto [unknown, factor] = *form.terms.rbegin();
  for (const Inequality &given : known[unknown]) {
    int64_t theirs = given.form.terms.at(unknown);
    if ((theirs > 0) != (factor > 0))
      continue;
    if (--budget < 0)
      return false;
    bool applies =
        !given.block ||
        (user &&
         (given.after
              ? loops.dominance.properlyDominates(given.after, user)
              : loops.dominance.dominates(given.block, user->getBlock())));
    if (applies &&
        prove(form * std::abs(theirs) - given.form * std::abs(factor), user,
              budget))
      return true;
  }
  return false;
}

bool Bounds::holds(const Linear &form, Operation *user) {
  int budget = 400;
  return prove(form, user, budget);
}

Linear Bounds::clamp(const Linear &form) {
  if (auto found = clamped.find(form); found != clamped.end())
    return found->second;
  if (form.terms.empty() || holds(form, nullptr))
    return form.terms.empty() ? std::max<int64_t>(form.constant, 0) : form;
  Linear result = clamped[form] = invent();
  learn(result);
  learn(result - form);
  return result;
}

Linear Bounds::multiply(const Linear &a, const Linear &b) {
  if ((a.terms.empty() || b.terms.empty()) && isModest(a) && isModest(b) &&
      std::min(std::abs(a.constant), std::abs(b.constant)) < 1 << 16 &&
      std::abs((a.terms.empty() ? a : b).constant) < 1 << 22)
    return a.terms.empty() ? b * a.constant : a * b.constant;
  auto [entry, isNew] = products.try_emplace({std::min(a, b), std::max(a, b)});
  if (isNew) {
    entry->second = invent();
    if (a == b || (holds(a, nullptr) && holds(b, nullptr)))
      learn(entry->second);
  }
  return entry->second;
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

std::optional<Linear> Bounds::getValue(Value scalar, bool isSize) {
  Fact fact = factOf(scalar);
  Value source = resolve(scalar);
  if (!isExactScalar(fact) &&
      !(isSize && isIntegerArithmetic(source.getDefiningOp())))
    return std::nullopt;
  if (std::optional<double> constant = fact.scalarValue();
      constant && std::abs(*constant) <= 0x1p40)
    return Linear(*constant);
  if (!scalars.contains(source))
    scalars[source] = invent();
  return scalars[source];
}

Linear Bounds::getExtent(Value array, unsigned dim) {
  Fact fact = factOf(array);
  if (fact.is(Class::Undefined))
    return 0;
  // What is undefined counts as `[]`.
  if (fact.shape[dim].isConstant() && !fact.mayBe(Class::Undefined))
    return fact.shape[dim].least;
  Place place{resolve(array), dim};
  if (!extents.contains(place))
    extents[place] = inventExtent();
  return extents[place];
}

Linear Bounds::getCount(Value array, unsigned firstDim) {
  Linear count = 1;
  for (unsigned dim = firstDim; dim < Shape::maxRank; ++dim)
    if (!factOf(array).shape[dim].is(1) || dim < 2)
      count = multiply(count, getExtent(array, dim));
  return count;
}

void Bounds::learnFact(Value value) {
  Fact fact = factOf(value);
  // What a definition says holds wherever the value is, and its unknown too,
  // unless that is another value's.
  size_t firstOwn = known.size();
  auto note = [&](const Linear &form, const Linear &subject) {
    bool isOwn = !subject.terms.empty() && value == resolve(value) &&
                 subject.terms.begin()->first >= firstOwn;
    if (isOwn)
      learn(form);
    else if (!holds(form, nullptr))
      learn(form, value.getParentBlock(), value.getDefiningOp());
  };
  if (std::optional<Linear> form = getValue(value)) {
    if (fact.range.low >= -0x1p40)
      note(*form - Linear(std::min(fact.range.low, 0x1p40)), *form);
    if (fact.range.high <= 0x1p40)
      note(Linear(std::max(fact.range.high, -0x1p40)) - *form, *form);
  }
  if (isArray(fact) && !fact.mayBe(Class::Undefined))
    for (unsigned dim : getMembers(getDims(fact))) {
      Linear extent = getExtent(value, dim);
      note(extent - fact.shape[dim].least, extent);
      if (fact.shape[dim].most < maxExtent)
        note(Linear(fact.shape[dim].most) - extent, extent);
    }
}

/// The form of the scalar that `op` gives, if it follows from its operands.
std::optional<Linear> Bounds::compute(Operation *op) {
  if (isCopy(op))
    return getValue(op->getOperand(0));
  if (auto end = dyn_cast<EndOp>(op); end && isArray(factOf(end.getBase())))
    return end.getPosition() + 1 < end.getCount()
               ? getExtent(end.getBase(), end.getPosition())
               : getCount(end.getBase(), end.getPosition());
  auto builtin = dyn_cast<BuiltinOp>(op);
  if (!builtin || op->getNumOperands() == 0)
    return std::nullopt;
  StringRef name = builtin.getName();
  Value first = op->getOperand(0), last = op->getOperands().back();
  if (Fact fact = factOf(first); isArray(fact)) {
    double dim = factOf(last).scalarValue().value_or(0);
    if (name == "size" && dim >= 1 && dim <= Shape::maxRank)
      return getExtent(first, dim - 1);
    if (name == "numel" || (name == "length" && getRank(getDims(fact)) == 1))
      return op->getNumOperands() == 1 ? std::optional(getCount(first))
                                       : std::nullopt;
  }
  std::optional<Linear> a = getValue(first), b = getValue(last);
  if (!a || !b || !isModest(*a) || !isModest(*b) || !isIntegerArithmetic(op))
    return std::nullopt;
  return name == "plus"    ? *a + *b
         : name == "minus" ? *a - *b
                           : multiply(*a, *b);
}

Bounds::Span Bounds::getSpan(Value subscript) {
  Fact fact = factOf(subscript);
  if (fact.is(Class::Logical) || !fact.isPlain() || fact.shape.open)
    return {};
  if (std::optional<Linear> index = getValue(subscript))
    return {index, index, Linear(1)};
  Span span{.count = getCount(subscript)};
  if (BuiltinOp range = matchBuiltin(subscript, {"colon"})) {
    Interval step = range.getNumOperands() == 3
                        ? factOf(range.getOperand(1)).range
                        : Interval::of(1);
    if (step.low > 0 || step.high < 0) {
      span.low = getValue(range.getOperand(0));
      span.high = getValue(range.getOperands().back());
    }
    if (step.high < 0)
      std::swap(span.low, span.high);
  } else if (BuiltinOp row = matchBuiltin(subscript, {"horzcat"});
             row && llvm::all_of(row.getOperands(), [&](Value v) {
               return getValue(v).has_value();
             })) {
    for (Value index : row.getOperands())
      span.indices.push_back(*getValue(index));
  } else if (BuiltinOp sum = matchBuiltin(subscript, {"plus", "minus"});
             sum && fact.range.isExactInteger() && fact.is(Class::Double)) {
    Span moved = getSpan(sum.getOperand(0));
    std::optional<Linear> by = getValue(sum.getOperand(1));
    if (by && moved.low && moved.high) {
      span.low = *moved.low + *by * (sum.getName() == "plus" ? 1 : -1);
      span.high = *span.low + *moved.high - *moved.low;
    }
  }
  return span;
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

void Bounds::visitAccess(Operation *op) {
  Value base = op->getOperand(0), result = op->getResult(0);
  ValueRange subscripts = getSubscripts(op);
  Fact fact = factOf(base), outcome = factOf(result);
  bool isStore = isa<AssignOp>(op), isLinear = subscripts.size() == 1;
  if (subscripts.empty() || subscripts.size() > Shape::maxRank ||
      !fact.restrictedTo(ClassSet::defined()).isPlain() || fact.shape.open ||
      outcome.shape.open)
    return;
  if (!fact.mayBe(Class::Undefined) &&
      holds(getExtent(base, 0) + getExtent(base, 1) - 1, op))
    shaped.insert(op);
  bool isFolded = getDims(fact) >> subscripts.size(), grows = false;
  SmallVector<Linear> after, counts, reached;
  for (auto [position, subscript] : llvm::enumerate(subscripts)) {
    Linear extent = position + 1 < subscripts.size() ? getExtent(base, position)
                                                     : getCount(base, position);
    Fact index = factOf(subscript);
    Span span =
        isColon(index) ? Span{Linear(1), extent, extent} : getSpan(subscript);
    Risks &risk = risks[{op, position}] = {.count = span.count};
    std::optional<Linear> width;
    if (span.low && span.high)
      width = *span.high - *span.low;
    risk.isEmpty =
        index.shape.product().mayBe(0) && !(width && holds(*width, op));
    // An empty range selects nothing, so its width may be taken to be positive.
    auto isSure = [&](const Linear &form) {
      return holds(form, op) || (width && holds(form - *width, op));
    };
    bool isNumber = !index.mayBe(Class::Logical) && !index.range.mayBeNaN;
    risk.isLow = !(isNumber && index.range.low >= 1) &&
                 !(span.low && isSure(*span.low - 1));
    risk.isHigh = !(span.high && isSure(extent - *span.high)) &&
                  !(isNumber && index.range.magnitude() < maxExtent &&
                    holds(extent - Linear(std::ceil(index.range.high)), op));
    if (!span.indices.empty()) {
      risk.isLow &= !llvm::all_of(span.indices,
                                  [&](auto &k) { return holds(k - 1, op); });
      risk.isHigh &= !llvm::all_of(
          span.indices, [&](auto &k) { return holds(extent - k, op); });
    }
    bool mayGrow = isStore && (isColon(index) ? !isLinear && mayBeBrackets(op)
                                              : risk.isHigh);
    grows |= mayGrow;
    after.push_back(mayGrow ? inventExtent() : extent);
    counts.push_back(span.count ? *span.count : inventExtent());
    reached.push_back(after.back() - extent);
    if (width && !risk.isEmpty && !isColon(index)) {
      if (risk.isLow)
        reached.push_back(*span.low - 1);
      // A step may pass over the stop.
      if (risk.isHigh && (*width == 0 || span.count == clamp(*width + 1)))
        reached.push_back(after.back() - *span.high);
    }
  }
  for (const Linear &form : reached)
    learnAfter(form, op);
  Dims dims = getDims(outcome);
  for (unsigned dim : getMembers(dims)) {
    if (isStore && !grows)
      extents[{result, dim}] = getExtent(base, dim);
    else if (isLinear ? getRank(dims) == 1
                      : dim < subscripts.size() && !(isStore && isFolded))
      extents[{result, dim}] = (isStore ? after : counts)[isLinear ? 0 : dim];
  }
}

std::vector<std::optional<Linear>> Bounds::getSlots(ValueRange values) {
  std::vector<std::optional<Linear>> slots;
  for (Value value : values)
    for (unsigned dim : llvm::seq(Shape::maxRank))
      slots.push_back(isArray(factOf(value)) ? getExtent(value, dim)
                      : dim == 0             ? getValue(value)
                                             : std::nullopt);
  return slots;
}

void Bounds::visitCall(func::CallOp op) {
  auto callee = summaries.find(op.getCalleeAttr().getAttr());
  if (callee == summaries.end())
    return;
  std::vector<std::optional<Linear>> slots = getSlots(op.getOperands());
  for (const auto &[place, form] : callee->second.results) {
    std::optional<Linear> extent = form.constant;
    for (auto [slot, factor] : form.terms)
      extent = extent && slots[slot] && isModest(*slots[slot])
                   ? std::optional(*extent + *slots[slot] * factor)
                   : std::nullopt;
    if (extent)
      extents[{op.getResult(place / Shape::maxRank), place % Shape::maxRank}] =
          *extent;
  }
}

/// Without the runtime, operands that would be expanded stop the program.
void Bounds::visitElementwise(BuiltinOp op) {
  Value left = op.getOperand(0), right = op.getOperands().back();
  for (unsigned dim : getMembers(getDims(factOf(op.getResult(0))))) {
    Linear a = getExtent(left, dim), b = getExtent(right, dim);
    if (a == 1 || b == 1 || areEqual(a, b, op) || !mode.usesRuntime ||
        holds(a - 2, op))
      extents[{op.getResult(0), dim}] = a == 1 ? b : a;
    else if (holds(b - 2, op))
      extents[{op.getResult(0), dim}] = b;
  }
}

void Bounds::visitBuiltin(BuiltinOp op) {
  StringRef name = op.getName();
  ValueRange operands = op.getOperands();
  Value result = op.getResult(0);
  if (!getElementwise(op).empty())
    return visitElementwise(op);
  if (name == "transpose" || name == "ctranspose") {
    for (unsigned dim : {0, 1})
      extents[{result, dim}] = getExtent(operands[0], 1 - dim);
  } else if (name == "colon" && operands.size() >= 2) {
    double step = operands.size() == 2
                      ? 1
                      : factOf(operands[1]).scalarValue().value_or(0);
    std::optional<Linear> start = getValue(operands[0]),
                          stop = getValue(operands.back(), /*isSize=*/true);
    if (start && stop && std::abs(step) == 1)
      extents[{result, 1}] = clamp((*stop - *start) * step + 1);
  } else if (isFill(op) || name == "reshape") {
    ValueRange sizes = operands.drop_front(name == "reshape");
    while (!sizes.empty() && factOf(sizes.back()).text())
      sizes = sizes.drop_back();
    for (unsigned dim : llvm::seq<unsigned>(
             sizes.size() == 1 ? 2 : std::min<size_t>(sizes.size(), 4)))
      if (auto size = getValue(sizes[sizes.size() == 1 ? 0 : dim], true))
        extents[{result, dim}] = clamp(*size);
  }
}

void Bounds::visit(Operation *op) {
  if (op->getNumResults() == 0)
    return;
  Value result = op->getResult(0);
  Fact fact = factOf(result);
  auto builtin = dyn_cast<BuiltinOp>(op);
  bool arePlain = llvm::all_of(op->getOperands(), [](Value operand) {
    return factOf(operand).isPlain() && !factOf(operand).shape.open;
  });
  if (isa<IndexOp, AssignOp>(op))
    visitAccess(op);
  else if (auto call = dyn_cast<func::CallOp>(op))
    visitCall(call);
  else if (builtin && isArray(fact) && arePlain)
    visitBuiltin(builtin);
  if (op->getNumResults() == 1 && !isAlias(op) && fact.isRealScalar())
    if (std::optional<Linear> form = compute(op))
      scalars[result] = *form;
  if (builtin && builtin.getName() == "size" && op->getNumResults() > 1 &&
      op->getNumOperands() == 1 && arePlain)
    for (auto [dim, extent] : llvm::enumerate(op->getResults()))
      scalars[extent] = dim + 1 < op->getNumResults()
                            ? getExtent(op->getOperand(0), dim)
                            : getCount(op->getOperand(0), dim);
  // Inference knows some extents to be those of operands.
  if (isArray(fact) && !isAlias(op))
    for (unsigned dim : getMembers(getDims(fact)))
      for (Value operand : op->getOperands())
        if (Fact given = factOf(operand);
            !extents.contains({result, dim}) && isArray(given) &&
            (isCopy(op) || given.shape[dim].mustEqual(fact.shape[dim]))) {
          Linear extent = getExtent(operand, dim);
          extents[{result, dim}] = extent;
        }
  for (Value value : op->getResults())
    learnFact(value);
  if (auto element = dyn_cast<RangeElementOp>(op))
    if (std::optional<Linear> index = getValue(result)) {
      Interval step = factOf(element.getStep()).range;
      int64_t sign = step.low > 0 ? 1 : step.high < 0 ? -1 : 0;
      std::optional<Linear> start = getValue(element.getStart()),
                            stop = getValue(element.getStop(), true);
      if (start)
        learnAfter((*index - *start) * sign, op);
      if (stop)
        learnAfter((*stop - *index) * sign, op);
      if (start && stop)
        learnAfter((*stop - *start) * sign, op);
    }
}

/// Learns what the branch to `block` has shown.
void Bounds::enter(Block *block) {
  Block *before = block->getSinglePredecessor();
  auto branch =
      before ? dyn_cast<cf::CondBranchOp>(before->getTerminator()) : nullptr;
  auto truth =
      branch ? branch.getCondition().getDefiningOp<TruthOp>() : nullptr;
  BuiltinOp test =
      truth ? matchBuiltin(truth.getValue(), {"lt", "le", "gt", "ge"})
            : nullptr;
  if (!test || test.getNumOperands() != 2)
    return;
  std::optional<Linear> a = getValue(test.getOperand(0)),
                        b = getValue(test.getOperand(1));
  if (!a || !b)
    return;
  Linear margin = (test.getName().starts_with("g") ? *a - *b : *b - *a) -
                  int64_t(test.getName().ends_with("t"));
  learn(branch.getTrueDest() == block ? margin : Linear(-1) - margin, block);
}

/// Gives whether what it assumed of block arguments was true.
bool Bounds::analyze() {
  DenseSet<Block *> seen;
  SmallVector<std::tuple<Place, Value>> assumed;
  auto function = cast<func::FuncOp>(order.front()->getParentOp());
  if (auto own = summaries.find(function.getSymNameAttr());
      own != summaries.end()) {
    std::vector<std::optional<Linear>> slots =
        getSlots(function.getArguments());
    for (auto [slot, leader] : llvm::enumerate(own->second.leaders)) {
      Value parameter = function.getArgument(slot / Shape::maxRank);
      if (leader != slot && slots[slot] && slots[leader])
        (factOf(parameter).shape.isScalar()
             ? scalars[parameter]
             : extents[{parameter, slot % Shape::maxRank}]) = *slots[leader];
    }
  }
  for (Block *block : order) {
    for (BlockArgument argument : block->getArguments()) {
      Fact fact = factOf(argument);
      if (isArray(fact) && !block->isEntryBlock())
        for (unsigned dim : getMembers(getDims(fact)))
          if (Place place{argument, dim}; !varying.contains(place))
            forEachIncoming(argument, [&](OpOperand &incoming) {
              assumed.emplace_back(place, incoming.get());
              if (seen.contains(incoming.getOwner()->getBlock())) {
                Linear extent = getExtent(incoming.get(), dim);
                extents.try_emplace(place, extent);
              }
            });
      learnFact(argument);
    }
    seen.insert(block);
    enter(block);
    for (Operation &op : *block)
      visit(&op);
  }
  bool isRight = true;
  for (auto [place, incoming] : assumed)
    if (getExtent(incoming, place.second) !=
        getExtent(place.first, place.second))
      isRight &= !varying.insert(place).second;
  return isRight;
}

Bounds::Bounds(func::FuncOp function, const Loops &loops, Mode mode,
               const Summaries &summaries)
    : loops(loops), order(loops.getOrder()), mode(mode), summaries(summaries) {
  constexpr unsigned maxRounds = 12;
  for (unsigned round = 1; !function->hasAttr(attr::continuation) && !analyze();
       ++round) {
    known.clear(), scalars.clear(), extents.clear(), clamped.clear();
    products.clear(), risks.clear(), shaped.clear();
    if (round == maxRounds)
      for (Block *block : order)
        for (Value argument : block->getArguments())
          for (unsigned dim : llvm::seq(Shape::maxRank))
            varying.insert({argument, dim});
  }
}
