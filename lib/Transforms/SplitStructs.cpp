// --mat-split-structs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The values that one scalar struct takes, from store to store and around
// loops, form a web. Each field of a web becomes a value of its own:
//
//   s = struct('x', 0);                   x = 0;
//   for i = 1:n                           for i = 1:n
//     s.x = s.x + i;             ->         x = x + i;
//   end                                   end
//   disp(s)                               disp(struct('x', x))
//
// The struct is built again where it escapes, which must be outside the loops
// that change it, and where a guard fails. If the web does not start at
// `struct`, a shell keeps the order of the fields and those that inference does
// not know.

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Analysis/Uniqueness.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_SPLITSTRUCTSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

using Names = SmallVector<StringAttr>;

/// The known fields of `value`, sorted, if it is a scalar struct.
static Names getFields(Value value) {
  Names names;
  Fact fact = isa<BoxType>(value.getType()) ? getFact(value) : Fact();
  if (fact.is(Class::Struct) && fact.shape.isScalar() && fact.members)
    for (NamedAttribute member : fact.members)
      if (!fact.member(member.getName()).isImpossible())
        names.push_back(member.getName());
  return names;
}

static Value castTo(OpBuilder &builder, Type type, Value value) {
  return CastOp::create(builder, value.getLoc(), type, value);
}

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

/// The fields of a scalar struct, in order.
using Literal = llvm::MapVector<StringAttr, Value>;

static std::optional<Literal> matchLiteral(Value value) {
  auto op = value.getDefiningOp<BuiltinOp>();
  if (!op || op.getName() != "struct" ||
      op.getNumOperands() != 2 * getFields(value).size())
    return std::nullopt;
  Literal literal;
  for (unsigned index = 0; index < op.getNumOperands(); index += 2) {
    std::optional<StringRef> name = getFact(op.getOperand(index)).text();
    Value content = op.getOperand(index + 1);
    if (!name || !runtime::isIdentifier(runtime::toUtf16(*name)) ||
        getFact(content).mayBe(ClassSet(Class::Cell) | Class::List))
      return std::nullopt;
    literal[StringAttr::get(op.getContext(), *name)] = content;
  }
  return literal;
}

static Value buildLiteral(OpBuilder &builder, Location loc, Type type,
                          const Literal &literal) {
  SmallVector<Value> arguments;
  for (auto [name, content] : literal) {
    Type text = BoxType::get(builder.getContext(), Fact::ofConstant(name));
    arguments.push_back(ConstantOp::create(builder, loc, text, name));
    // `struct` would spread a cell over several elements.
    arguments.push_back(
        getFact(content).mayBe(Class::Cell)
            ? BuiltinOp::create(builder, loc, "cell_row_", content).getResult(0)
            : content);
  }
  return BuiltinOp::create(builder, loc, type, "struct", arguments)
      .getResult(0);
}

/// Makes `s.a = x; s.b = y` one literal, if that is how `s` starts.
static void gatherLiteral(AssignOp op) {
  SmallVector<PathStep> steps = op.getSteps();
  Value base = op.getBase();
  bool isFirst = getFact(base).is(Class::Undefined);
  std::optional<Literal> literal = isFirst ? Literal() : matchLiteral(base);
  if (steps.size() != 1 || !steps[0].field || !literal ||
      !(isFirst ||
        (base.hasOneUse() && base.getParentBlock() == op->getBlock())) ||
      getFact(op.getValue()).mayBe(ClassSet(Class::Cell) | Class::List))
    return;
  (*literal)[steps[0].field] = op.getValue();
  OpBuilder builder(op);
  op.replaceAllUsesWith(
      buildLiteral(builder, op.getLoc(), op.getType(), *literal));
  op.erase();
  if (!isFirst)
    base.getDefiningOp()->erase();
}

//===----------------------------------------------------------------------===//
// Webs
//===----------------------------------------------------------------------===//

namespace {
class Web {
public:
  Web(Value seed, const Loops &loops)
      : fields(getFields(seed)), builder(seed.getContext()) {
    values.insert(seed);
    for (size_t next = 0; next < values.size(); ++next)
      explore(values[next], loops);
  }

  /// Whether the struct would be built less often than it is built or changed.
  bool isWorthSplitting() const {
    constexpr size_t maxValues = 1000, maxFields = 32;
    return changeDepth > escapeDepth && values.size() <= maxValues &&
           fields.size() <= maxFields;
  }

  void split() {
    order = findCommonOrder();
    // A store along a longer path may fail, even if nothing reads it.
    for (Operation *link : links)
      if (auto store = dyn_cast<AssignOp>(link))
        getPart(store, getField(store));
    for (OpOperand *use : escapes) {
      builder.setInsertionPoint(use->getOwner());
      use->set(rebuild(use->get(), use->getOwner()->getLoc()));
    }
    llvm::for_each(guards, [&](GuardOp guard) { rebuildOnFailure(guard); });
    // The parts may be results of reads, so none is replaced until all exist.
    auto results =
        llvm::map_to_vector(reads, [&](IndexOp read) { return forward(read); });
    for (auto [read, result] : llvm::zip(reads, results)) {
      read->replaceAllUsesWith(result);
      read.erase();
    }
    eraseOld();
  }

  llvm::SetVector<Value> values;

private:
  /// The known field that a path starts with, or null.
  template <typename Op>
  StringAttr getField(Op op) const {
    StringAttr field = op.getSteps().front().field;
    return llvm::is_contained(fields, field) ? field : nullptr;
  }

  /// Whether the result of `op` belongs to the web of its first operand.
  bool isLink(Operation *op) const {
    if (!isa_and_present<CastOp, DefinedOp, AssignOp>(op) ||
        getFields(op->getResult(0)) != fields ||
        getFields(op->getOperand(0)) != fields)
      return false;
    auto store = dyn_cast<AssignOp>(op);
    if (!store)
      return true;
    // A [] that padding has left takes the class of what is stored into it.
    return getField(store) && !getFact(store.getValue()).mayBe(Class::List) &&
           (store.getSteps().size() == 1 ||
            getFact(store.getValue()).is(Class::Double) ||
            !getFact(store.getBase())
                 .member(getField(store))
                 .shape.product()
                 .mayBe(0));
  }

  bool isRead(OpOperand &use) const {
    auto read = dyn_cast<IndexOp>(use.getOwner());
    return read && use.getOperandNumber() == 0 && getField(read) &&
           (read.getSteps().size() > 1 ||
            (read.getNumResults() == 1 && !read.getNargout() &&
             isa<BoxType>(read.getType(0))));
  }

  bool isSource(Value value) const { return sources.contains(value); }

  void explore(Value value, const Loops &loops) {
    auto depthOf = [&](Block *block) {
      CFGLoop *loop = loops.getLoopFor(block);
      return loop ? int(loop->getLoopDepth()) : 0;
    };
    Operation *op = value.getDefiningOp();
    if (isLink(op)) {
      links.push_back(op);
      values.insert(op->getOperand(0));
    } else if (!op && !value.getParentBlock()->isEntryBlock()) {
      forEachIncoming(cast<BlockArgument>(value), [&](OpOperand &incoming) {
        values.insert(incoming.get());
      });
    } else {
      sources.insert(value);
    }
    auto store = isSource(value) ? nullptr : dyn_cast_if_present<AssignOp>(op);
    if (store)
      changed.insert(getField(store));
    if (store || matchLiteral(value))
      changeDepth = std::max(changeDepth, depthOf(value.getParentBlock()));

    for (OpOperand &use : value.getUses()) {
      Operation *user = use.getOwner();
      if (BlockArgument destination = getDestination(use)) {
        values.insert(destination);
      } else if (use.getOperandNumber() == 0 && isLink(user)) {
        values.insert(user->getResult(0));
      } else if (isRead(use)) {
        reads.push_back(cast<IndexOp>(user));
      } else if (auto guard = dyn_cast<GuardOp>(user)) {
        guards.insert(guard);
      } else {
        addEscape(use, depthOf(user->getBlock()));
      }
    }
  }

  void addEscape(OpOperand &use, int depth) {
    // A source can serve as it is, unless that keeps an array of it shared.
    Value value = use.get();
    bool isRebuilt =
        !isSource(value) || llvm::any_of(fields, [&](StringAttr field) {
          return !getFact(value).member(field).isRealScalar();
        });
    if (isRebuilt)
      escapes.push_back(&use);
    if (isRebuilt || matchLiteral(value))
      escapeDepth = std::max(escapeDepth, depth);
  }

  /// The order of the fields, if each source is a literal that has it.
  Names findCommonOrder() const {
    Names common;
    for (Value source : sources) {
      std::optional<Literal> literal = matchLiteral(source);
      Names own = literal ? llvm::to_vector(literal->keys()) : Names();
      if (own.empty() || (!common.empty() && own != common))
        return {};
      common = own;
    }
    return common;
  }

  /// A null `field` stands for the shell, here and below.
  Type getType(Value value, StringAttr field) const {
    return BoxType::get(value.getContext(), field
                                                ? getFact(value).member(field)
                                                : Fact::scalar(Class::Struct));
  }

  ArrayAttr getPath(StringAttr field) {
    SmallVector<Value> none;
    return encodePath(builder.getContext(),
                      PathStep{PathStep::Field, {}, field}, none);
  }

  Value setField(Value shell, StringAttr field, Value content) {
    return AssignOp::create(builder, content.getLoc(), shell.getType(), shell,
                            getPath(field), ValueRange(),
                            /*zero_based=*/false, content);
  }

  Value getPart(Value value, StringAttr field) {
    if (Value known = parts.lookup({value, field}))
      return known;
    OpBuilder::InsertionGuard restore(builder);
    Value part = isSource(value) ? takeFromSource(value, field)
                 : isa<BlockArgument>(value)
                     ? addArgument(cast<BlockArgument>(value), field)
                     : followLink(value.getDefiningOp(), field);
    return parts[{value, field}] = part;
  }

  Value takeFromSource(Value source, StringAttr field) {
    builder.setInsertionPointAfterValue(source);
    if (std::optional<Literal> literal = matchLiteral(source); literal && field)
      return castTo(builder, getType(source, field), literal->lookup(field));
    if (field)
      return IndexOp::create(builder, source.getLoc(), getType(source, field),
                             source, getPath(field), ValueRange(),
                             /*zero_based=*/false, Value())
          .getResult(0);
    // The shell lets go of the arrays that will change, or they would be
    // copied. It comes after all reads of the source: later ones go right after
    // that.
    for (StringAttr name : fields)
      if (Value part = parts.lookup({source, name});
          part &&
          !part.getDefiningOp()->isBeforeInBlock(&*builder.getInsertionPoint()))
        builder.setInsertionPointAfterValue(part);
    Value shell = castTo(builder, getType(source, nullptr), source);
    for (StringAttr name : changed)
      if (!getFact(source).member(name).isRealScalar())
        shell = setField(shell, name,
                         ConstantOp::create(builder, source.getLoc(),
                                            builder.getBoolAttr(false)));
    return shell;
  }

  Value addArgument(BlockArgument argument, StringAttr field) {
    Block *block = argument.getOwner();
    Value part = parts[{argument, field}] =
        block->addArgument(getType(argument, field), argument.getLoc());
    // Each edge gets its operand at once, since finding it may add arguments.
    SmallVector<std::pair<BlockOperand *, Value>> edges;
    for (BlockOperand &edge : block->getUses()) {
      SuccessorOperands passed = getPassed(edge);
      edges.emplace_back(&edge, passed[argument.getArgNumber()]);
      passed.append(part);
    }
    for (auto [edge, incoming] : edges) {
      Value operand = getPart(incoming, field);
      getPassed(*edge)
          .getMutableForwardedOperands()[cast<BlockArgument>(part)
                                             .getArgNumber()]
          .set(operand);
    }
    return part;
  }

  static SuccessorOperands getPassed(BlockOperand &edge) {
    return cast<BranchOpInterface>(edge.getOwner())
        .getSuccessorOperands(edge.getOperandNumber());
  }

  Value followLink(Operation *link, StringAttr field) {
    auto store = dyn_cast<AssignOp>(link);
    bool isStored = store && getField(store) == field;
    bool isReplaced = isStored && store.getSteps().size() == 1;
    Value before =
        isReplaced ? store.getValue() : getPart(link->getOperand(0), field);
    // Around a loop, the search may have come by here already.
    if (Value known = parts.lookup({link->getResult(0), field}))
      return known;
    builder.setInsertionPoint(link);
    Type type = getType(link->getResult(0), field);
    if (!isStored || isReplaced)
      return before.getType() == type ? before : castTo(builder, type, before);
    Operation *inner = cloneWithoutField(store, before);
    inner->getResult(0).setType(type);
    return inner->getResult(0);
  }

  template <typename Op>
  Operation *cloneWithoutField(Op op, Value part) {
    auto inner = cast<Op>(builder.clone(*op));
    inner.getBaseMutable().assign(part);
    inner.setPathAttr(
        builder.getArrayAttr(op.getPath().getValue().drop_front()));
    return inner;
  }

  SmallVector<Value> forward(IndexOp read) {
    Value part = getPart(read.getBase(), getField(read));
    builder.setInsertionPoint(read);
    if (read.getSteps().size() == 1)
      return {castTo(builder, read.getType(0), part)};
    return cloneWithoutField(read, part)->getResults();
  }

  Value rebuild(Value value, Location loc) {
    if (order.empty()) {
      Value whole = getPart(value, nullptr);
      for (StringAttr field : changed)
        whole = setField(whole, field, getPart(value, field));
      return castTo(builder, value.getType(), whole);
    }
    Literal literal;
    for (StringAttr field : order)
      literal[field] = getPart(value, field);
    return buildLiteral(builder, loc, value.getType(), literal);
  }

  void rebuildOnFailure(GuardOp guard) {
    Location loc = guard.getLoc();
    if (!isa<UnreachableOp>(guard->getNextNode())) {
      Block *before = guard->getBlock(),
            *after = before->splitBlock(guard->getNextNode());
      Block *failure = builder.createBlock(after);
      Value never =
          arith::ConstantOp::create(builder, loc, builder.getBoolAttr(false));
      guard->moveBefore(UnreachableOp::create(builder, loc));
      builder.setInsertionPointToEnd(before);
      cf::CondBranchOp::create(builder, loc, guard.getCondition(), after,
                               failure);
      guard.getConditionMutable().assign(never);
    }
    builder.setInsertionPoint(guard);
    for (OpOperand &use : guard->getOpOperands())
      if (values.contains(use.get()))
        use.set(rebuild(use.get(), loc));
  }

  void eraseOld() {
    for (Value value : values)
      if (auto argument = dyn_cast<BlockArgument>(value);
          argument && !isSource(value)) {
        for (BlockOperand &edge : argument.getOwner()->getUses())
          getPassed(edge).erase(argument.getArgNumber());
        argument.dropAllUses();
        argument.getOwner()->eraseArgument(argument.getArgNumber());
      }
    for (Operation *link : links)
      link->dropAllReferences();
    for (Operation *link : links)
      link->erase();
    for (Value source : sources)
      if (source.use_empty() && matchLiteral(source))
        source.getDefiningOp()->erase();
  }

  const Names fields;
  Names order;
  OpBuilder builder;
  llvm::SetVector<Value> sources;
  llvm::SetVector<StringAttr> changed;
  SmallVector<Operation *> links;
  SmallVector<IndexOp> reads;
  SmallVector<OpOperand *> escapes;
  llvm::SetVector<GuardOp> guards;
  int changeDepth = -1, escapeDepth = -1;
  DenseMap<std::pair<Value, Attribute>, Value> parts;
};

struct SplitStructsPass : mat::impl::SplitStructsPassBase<SplitStructsPass> {
  void runOnOperation() override {
    Hotness hotness(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal() || !hotness.reachesHotCode(function) ||
          hotness.isQuiet(function))
        continue;
      for (AssignOp op : llvm::to_vector(function.getOps<AssignOp>()))
        gatherLiteral(op);
      // Splitting a struct may uncover one that it held.
      constexpr unsigned maxWebs = 64;
      for (unsigned count = 0; count < maxWebs && splitOne(function, hotness);
           ++count) {
      }
    }
  }

  static bool splitOne(func::FuncOp function, const Hotness &hotness) {
    std::optional<Loops> loops;
    DenseSet<Value> seen;
    for (Operation &op : function.getOps()) {
      if (!isa<AssignOp, BuiltinOp>(op) || op.getNumResults() != 1 ||
          seen.contains(op.getResult(0)) || getFields(op.getResult(0)).empty())
        continue;
      if (!loops)
        loops.emplace(function);
      if (!hotness.isHot(op.getBlock(), *loops))
        continue;
      Web web(op.getResult(0), *loops);
      if (web.isWorthSplitting()) {
        web.split();
        return true;
      }
      seen.insert_range(web.values);
    }
    return false;
  }
};
} // namespace
