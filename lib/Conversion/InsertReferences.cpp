// --mat-insert-references.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Walks each block with a count of the references held to each value, and makes
// that count what the next operation, or the next block, needs.

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Conversion/Passes.h"
#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Utils.h"

#include <map>

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_INSERTREFERENCESPASS
#include "MatDialect/Conversion/Passes.h.inc"
} // namespace mat

namespace {
class ReferenceCounter {
public:
  ReferenceCounter(func::FuncOp function, SymbolTable &symbols)
      : function(function), symbols(symbols), builder(function.getContext()) {}

  void run() {
    SmallVector<Block *> order = Loops(function).getOrder();
    sources = findSources(function, getUpdatedArray);
    for (Block *block : order) {
      llvm::for_each(block->getArguments(), [&](Value value) { track(value); });
      for (Operation &op : *block)
        llvm::for_each(op.getResults(), [&](Value value) { track(value); });
    }
    llvm::erase_if(order, [](Block *block) {
      return isa<UnwindOp>(block->getTerminator());
    });
    for (Block *block : order)
      count(*block);
    for (Block *landing : abandoned)
      landing->erase();
  }

private:
  /// References held to values, by their numbers.
  using Holdings = std::map<unsigned, int>;

  bool needsCounting(Value value) {
    Operation *op = value.getDefiningOp();
    if (auto box = dyn_cast_if_present<BoxOp>(op))
      return isa<ArrayType, ComplexType>(box.getValue().getType());
    return isCounted(value.getType()) &&
           !isa_and_present<ConstantOp, UndefinedOp>(op) &&
           !isLocal(value, sources);
  }

  bool isBorrowed(Value value) {
    auto parameter = dyn_cast<BlockArgument>(value);
    return parameter && parameter.getOwner()->isEntryBlock() &&
           !function.getArgAttr(parameter.getArgNumber(), attr::owned);
  }

  Operation *getUser(OpOperand &use) {
    return function.getBody().findAncestorOpInRegion(*use.getOwner());
  }

  /// Numbers `value`, and notes the blocks that it is live into.
  void track(Value value) {
    if (!needsCounting(value))
      return;
    unsigned number = numbers[value] = values.size();
    values.push_back(value);
    if (isBorrowed(value))
      return;
    auto pending = llvm::map_to_vector(value.getUses(), [&](OpOperand &use) {
      return getUser(use)->getBlock();
    });
    while (!pending.empty()) {
      Block *block = pending.pop_back_val();
      SmallVector<unsigned, 0> &live = liveIn[block];
      if (block == value.getParentBlock() ||
          (!live.empty() && live.back() == number))
        continue;
      live.push_back(number);
      llvm::append_range(pending, block->getPredecessors());
    }
  }

  bool isLiveInto(Block *block, unsigned number) {
    return llvm::binary_search(liveIn[block], number);
  }

  void adjust(unsigned number, int change) {
    for (; change > 0; --change)
      RetainOp::create(builder, values[number].getLoc(), values[number]);
    for (; change < 0; ++change)
      ReleaseOp::create(builder, values[number].getLoc(), values[number]);
  }

  /// How often `op` takes over each value that it uses, and whether it also
  /// borrows it.
  std::map<unsigned, std::pair<int, bool>> getUses(Operation &op) {
    std::map<unsigned, std::pair<int, bool>> uses;
    op.walk([&](Operation *user) {
      for (OpOperand &use : user->getOpOperands())
        if (auto found = numbers.find(use.get()); found != numbers.end()) {
          bool takes = user == &op && consumes(use, symbols);
          uses[found->second].first += takes;
          uses[found->second].second |= !takes;
        }
    });
    return uses;
  }

  void count(Block &block) {
    Holdings held;
    for (unsigned number : liveIn[&block])
      held[number] = 1;
    DenseMap<unsigned, Operation *> lastUsers;
    for (Operation &op : block)
      for (auto &[number, use] : getUses(op))
        lastUsers[number] = &op;
    Operation *terminator = block.getTerminator();
    auto onError = dyn_cast<OnErrorOp>(terminator);
    Operation *fallible = onError ? terminator->getPrevNode() : nullptr;

    // A call keeps what it was given even if it fails; an update does not.
    auto isNeededAfter = [&](unsigned number, Operation *op) {
      Operation *last = lastUsers.lookup(number);
      if (op == fallible && op && !isa<func::CallOp>(op))
        return isLiveInto(onError.getNext(), number);
      return (last && last != op) ||
             llvm::any_of(block.getSuccessors(), [&](Block *next) {
               return isLiveInto(next, number);
             });
    };
    auto define = [&](ValueRange fresh, Operation *op) {
      for (Value value : fresh)
        if (auto found = numbers.find(value);
            found != numbers.end() && !isBorrowed(value)) {
          held[found->second] = 1;
          if ((!op || op != fallible) && !isNeededAfter(found->second, op))
            adjust(found->second, -std::exchange(held[found->second], 0));
        }
    };
    auto ops =
        llvm::to_vector(llvm::make_pointer_range(block.without_terminator()));
    builder.setInsertionPointToStart(&block);
    define(block.getArguments(), nullptr);

    Holdings heldOnError;
    for (Operation *op : ops) {
      auto uses = getUses(*op);
      builder.setInsertionPoint(op);
      for (auto [number, use] : uses) {
        bool keeps = !isBorrowed(values[number]) &&
                     (use.second || isNeededAfter(number, op));
        int missing = std::max(use.first + keeps - held[number], 0);
        adjust(number, missing);
        held[number] += missing;
      }
      if (op == fallible)
        heldOnError = held;
      builder.setInsertionPointAfter(op);
      for (auto [number, use] : uses) {
        held[number] -= use.first;
        if (op != fallible && !isNeededAfter(number, op))
          adjust(number, -std::exchange(held[number], 0));
      }
      if (op == fallible && isa<func::CallOp>(op))
        heldOnError = held;
      define(op->getResults(), op);
    }

    if (isa<func::ReturnOp>(terminator)) {
      builder.setInsertionPoint(terminator);
      settle(getChanges(held, terminator->getOperands(), nullptr));
    }
    for (BlockOperand &edge : terminator->getBlockOperands())
      leave(edge,
            onError && edge.get() == onError.getLanding() ? heldOnError : held);
  }

  /// What turns `held` into one reference for each of `passed`, and one for
  /// each value that is live into `target`.
  Holdings getChanges(const Holdings &held, ValueRange passed, Block *target) {
    Holdings changes;
    for (auto [number, count] : held)
      if (int change = (target && isLiveInto(target, number)) - count)
        changes[number] = change;
    for (Value value : passed)
      if (auto found = numbers.find(value); found != numbers.end())
        ++changes[found->second];
    std::erase_if(changes, [](auto &entry) { return entry.second == 0; });
    return changes;
  }

  /// Retains come first, in case a release frees what holds the same array.
  void settle(const Holdings &changes) {
    for (bool retains : {true, false})
      for (auto [number, change] : changes)
        if ((change > 0) == retains)
          adjust(number, change);
  }

  void leave(BlockOperand &edge, const Holdings &held) {
    Operation *terminator = edge.getOwner();
    if (isa<UnwindOp>(edge.get()->getTerminator()))
      return unwind(edge, held);
    auto branch = dyn_cast<BranchOpInterface>(terminator);
    Holdings changes =
        getChanges(held,
                   branch ? branch.getSuccessorOperands(edge.getOperandNumber())
                                .getForwardedOperands()
                          : ValueRange(),
                   edge.get());
    if (changes.empty())
      return;
    builder.setInsertionPoint(terminator->getNumSuccessors() == 1
                                  ? terminator
                                  : splitEdge(edge)->getTerminator());
    settle(changes);
  }

  /// Errors leave through a tree of blocks that each release one value, so that
  /// the code for them grows with the function, not with its square.
  void unwind(BlockOperand &edge, const Holdings &held) {
    Block *landing = edge.get();
    Location loc = landing->getTerminator()->getLoc();
    auto addBlock = [&] {
      return builder.createBlock(&function.getBody(), function.getBody().end());
    };
    if (!exit) {
      exit = addBlock();
      UnwindOp::create(builder, function.getLoc());
    }
    Block *chain = exit;
    for (auto [number, count] : held)
      for (int remaining = count; remaining > 0; --remaining) {
        Block *&link = links[{chain, number}];
        if (!link) {
          link = addBlock();
          adjust(number, -1);
          cf::BranchOp::create(builder, function.getLoc(), chain);
        }
        chain = link;
      }
    auto [shared, isNew] =
        landings.try_emplace({chain, getLineOf(loc)}, landing);
    if (!isNew) {
      edge.set(shared->second);
      return abandoned.push_back(landing);
    }
    landing->getTerminator()->erase();
    builder.setInsertionPointToEnd(landing);
    cf::BranchOp::create(builder, loc, chain);
  }

  /// A stack names lines, so operations that differ by column share a landing.
  static Location getLineOf(Location loc) {
    auto place = dyn_cast<FileLineColLoc>(loc);
    return place ? FileLineColLoc::get(place.getFilename(), place.getLine(), 0)
                 : loc;
  }

  func::FuncOp function;
  SymbolTable &symbols;
  OpBuilder builder;
  DenseMap<Value, Value> sources;
  SmallVector<Value> values;
  DenseMap<Value, unsigned> numbers;
  /// In ascending order.
  DenseMap<Block *, SmallVector<unsigned, 0>> liveIn;
  Block *exit = nullptr;
  DenseMap<std::pair<Block *, unsigned>, Block *> links;
  DenseMap<std::pair<Block *, Location>, Block *> landings;
  SmallVector<Block *> abandoned;
};

struct InsertReferencesPass
    : mat::impl::InsertReferencesPassBase<InsertReferencesPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal() && !isBarePart(function))
        ReferenceCounter(function, symbols).run();
  }
};
} // namespace
