// The boxes, checks, copies and serial loops that are left in hot code.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The optimized module says what is left, and the remarks of the passes say
// why. A remark alone proves nothing, since it may speak of a copy of the code
// that runs only after a wrong guess.

#include "Explanation.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/IR/Schedule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver::explaining;

namespace {
struct Cause {
  auto operator<=>(const Cause &) const = default;
  std::string reason, advice;
};

/// The operations of one line that are boxed for one reason.
struct Boxes {
  unsigned column = UINT_MAX;
  std::set<std::string> names;
};

class CostFinder {
public:
  CostFinder(ModuleOp module, ArrayRef<Remark> remarks,
             Explanation &explanation)
      : hotness(module), explanation(explanation) {
    for (const Remark &remark : remarks)
      reasons.try_emplace({remark.loc, remark.pass}, remark.reason);
  }

  void visit(func::FuncOp function) {
    Loops loops(function);
    for (Block &block : function.getBody())
      if (hotness.isHot(&block, loops) && !isFallback(block, loops))
        for (Operation &op : block)
          visit(op, loops.getLoopFor(&block));
  }

  void add(Location loc, StringRef kind, Cause cause) {
    if (std::optional<Place> place = explanation.locate(loc))
      explanation.findings.insert(
          {*place, kind.str(), cause.reason, cause.advice});
  }

  void addBoxes();

private:
  static bool isFallback(Block &block, const Loops &loops);
  void visit(Operation &op, bool isInLoop);
  Cause explainBox(Operation *op);
  Cause explainUnknown(Value value);

  std::string getReason(Operation *op, StringRef pass, StringRef otherwise) {
    return reasons.lookup_or({op->getLoc(), pass}, otherwise).str();
  }

  Hotness hotness;
  Explanation &explanation;
  std::map<std::tuple<unsigned, unsigned, Cause>, Boxes> boxes;
  DenseMap<std::pair<Location, StringRef>, StringRef> reasons;
};
} // namespace

/// Whether `block` is in the checked original of a loop that has a copy without
/// checks, or leads only to an error.
bool CostFinder::isFallback(Block &block, const Loops &loops) {
  for (CFGLoop *loop = loops.getLoopFor(&block); loop;
       loop = loop->getParentLoop())
    if (loop->getHeader()->getTerminator()->hasAttr(fallbackAttribute))
      return true;
  return isa<UnreachableOp>(block.getTerminator());
}

static std::string getName(Operation *op) {
  return llvm::TypeSwitch<Operation *, std::string>(op)
      .Case([](BuiltinOp op) { return "'" + op.getName().str() + "'"; })
      .Case([](IndexOp) { return "indexing"; })
      .Case<AssignOp, AppendOp>([](auto) { return "assignment"; })
      .Case([](DeleteOp) { return "deletion"; })
      .Default(std::string("the call"));
}

static bool isTyped(Value value) {
  return isa_and_present<BoxOp, ConstantOp>(value.getDefiningOp());
}

/// Where a box first comes from, through what only passes it on.
static Value findOrigin(Value value) {
  llvm::SetVector<Value> seen;
  seen.insert(value);
  for (size_t next = 0; next < seen.size(); ++next) {
    Value current = seen[next];
    Operation *op = current.getDefiningOp();
    size_t numSources = 0;
    auto follow = [&](Value source) {
      if (isa<BoxType>(source.getType()) && !isTyped(source) &&
          !source.getDefiningOp<UndefinedOp>())
        ++numSources, seen.insert(source);
    };
    if (isa_and_present<BuiltinOp, DefinedOp, CastOp>(op))
      llvm::for_each(op->getOperands(), follow);
    else if (!op && !current.getParentBlock()->isEntryBlock())
      forEachIncoming(cast<BlockArgument>(current),
                      [&](OpOperand &incoming) { follow(incoming.get()); });
    if (numSources == 0)
      return current;
  }
  return value;
}

static Cause explainContainer() {
  return {"the value is a container, a handle, or of unknown class",
          "Keep what the loop uses in numeric arrays of their own."};
}

Cause CostFinder::explainUnknown(Value value) {
  Value origin = findOrigin(value);
  Operation *op = origin.getDefiningOp();
  std::optional<Place> place = explanation.locate(origin.getLoc());
  std::string line = place ? " on line " + std::to_string(place->line) : "";
  if (auto variable = dyn_cast<NameLoc>(origin.getLoc()); variable && !op)
    return {"'" + variable.getName().str() + "' holds values of several kinds",
            "Give it one class from its first assignment on."};
  if (!op)
    return {"an argument of its function may be anything",
            "State the argument's type with --export, or give a profile."};
  if (auto builtin = dyn_cast<BuiltinOp>(op);
      isa<AssignOp, AppendOp, DeleteOp>(op) ||
      (builtin && builtin.getName().ends_with("_")))
    return explainContainer();
  if (isa<IndexOp>(op))
    return {"what the indexing or call" + line + " gives is not known",
            "Read the value into a variable before the loop, or give a "
            "profile."};
  return {"the class or the rank of what " + getName(op) + line +
              " gives is not known",
          "Convert the result, as with double(x), or give a profile."};
}

Cause CostFinder::explainBox(Operation *op) {
  auto unknown = llvm::find_if_not(op->getOperands(), isTyped);
  if (unknown == op->operand_end())
    return {"only the runtime has this form",
            "That costs little on large arrays. On small ones, move it out of "
            "the loop or work on elements."};
  return !isa<BuiltinOp>(op) && unknown == op->operand_begin()
             ? explainContainer()
             : explainUnknown(*unknown);
}

void CostFinder::addBoxes() {
  for (const auto &[key, line] : boxes) {
    const auto &[file, number, cause] = key;
    explanation.findings.insert(
        {{file, number, line.column},
         "box",
         llvm::join(line.names, ", ") +
             (line.names.size() == 1 ? " stays" : " stay") +
             " boxed, because " + cause.reason,
         cause.advice});
  }
}

static bool isBoxedWork(Operation &op) {
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return builtin.getRow().rules.effects == runtime::Effects::None &&
           !builtin.getName().ends_with("_");
  return isa<IndexOp, AssignOp, DeleteOp>(op);
}

void CostFinder::visit(Operation &op, bool isInLoop) {
  if (std::optional<Place> place =
          isBoxedWork(op) ? explanation.locate(op.getLoc()) : std::nullopt) {
    Boxes &line = boxes[{place->file, place->line, explainBox(&op)}];
    line.column = std::min(line.column, place->column);
    line.names.insert(getName(&op));
  }
  if (isa<CheckIndexOp, ToIndexOp>(op) && isInLoop)
    return add(op.getLoc(), "check",
               isa<ToIndexOp>(op)
                   ? Cause{"the subscript is tested, because it is not known "
                           "to be whole",
                           "Compute it from whole numbers, or round it."}
                   : Cause{getReason(&op, "mat-eliminate-bounds-checks",
                                     "the check stays, because nothing proves "
                                     "that the subscript is in range"),
                           "Subscript with the counter of a for loop, plus or "
                           "times what the loop does not change."});
  if (isa<GrowOp>(op) && isInLoop)
    return add(op.getLoc(), "check",
               {"the size is tested, because the array may have to grow",
                "Make the array its full size before the loop, and store at "
                "the loop's counter."});
  if (std::string reason = getReason(&op, "mat-elide-copies", "");
      isa<UnshareOp>(op) && !reason.empty())
    add(op.getLoc(), "copy",
        {reason, "Let no other variable hold the array while it changes."});
}

void mat::driver::explaining::findCosts(ModuleOp module,
                                        ArrayRef<Remark> remarks,
                                        Explanation &explanation) {
  CostFinder finder(module, remarks, explanation);
  for (func::FuncOp function : getUsualFunctions(module))
    finder.visit(function);
  finder.addBoxes();
  // These passes see only typed code, and leave no operation of their own.
  for (const Remark &remark : remarks)
    if (remark.pass == "mat-fuse")
      finder.add(remark.loc, "copy",
                 {remark.reason, "Assign to another array than the one that "
                                 "the right side reads."});
    else if (remark.pass == "mat-parallelize")
      finder.add(remark.loc, "serial loop",
                 {remark.reason, "Let each trip write only its own elements, "
                                 "and read none that another writes."});
}
