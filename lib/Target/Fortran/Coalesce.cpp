// Merges the values of a function into as few variables as the source has.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Variables.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

/// Whether the runtime gives the result of `op` without copying it, so that
/// taking it out of its box would cost more than `op` does.
static bool onlyPassesOn(Operation *op) {
  auto builtin = dyn_cast<BuiltinOp>(op);
  return isa<CaptureOp>(op) ||
         (isa<IndexOp>(op) && !factOf(op->getOperand(0)).isPlain()) ||
         (builtin && builtin.getName().ends_with("_") &&
          builtin.getName() != "column_");
}

/// Whether `op` is `x = [x, ...]` on a variable that a loop carries.
static bool isAppend(Operation *op) {
  return matchBuiltin(op->getResult(0), {"horzcat", "vertcat"}) &&
         op->getNumOperands() > 1 &&
         isa<BlockArgument>(resolve(op->getOperand(0))) &&
         getVariableName(resolve(op->getOperand(0))) ==
             getVariableName(op->getResult(0));
}

namespace mat::fortran {
class Coalescer {
public:
  Coalescer(Variables &owner, Interface &interface, const Loops &loops,
            Bounds &bounds)
      : owner(owner), interface(interface), loops(loops), bounds(bounds) {}

  void run(Names &names) {
    createWebs();
    for (Block *block : owner.order)
      findConflicts(block);
    for (Block *block : owner.order)
      linkUpdates(block);
    for (Block *block : llvm::reverse(owner.order))
      linkEdges(block);
    linkNames();
    createVariables(names);
  }

private:
  /// Values that will share a variable.
  struct Web {
    Storage storage;
    StringRef name;
    ClassSet classes;
    Variable::Role role = Variable::Local;
    SmallVector<Value, 1> members = {};
    bool hasArgument = false, isCounter = false;
    DenseSet<unsigned> conflicts = {};
    /// The web that it has been merged into, or else its own number.
    unsigned leader = 0;
  };

  unsigned addWeb(Web web) {
    web.leader = webs.size();
    return webs.emplace_back(std::move(web)).leader;
  }

  unsigned getLeader(unsigned number) {
    while (webs[number].leader != number)
      number = webs[number].leader = webs[webs[number].leader].leader;
    return number;
  }

  std::optional<unsigned> find(Value value) {
    auto found = numbers.find(resolve(value));
    return found == numbers.end() ? std::nullopt
                                  : std::optional(getLeader(found->second));
  }

  bool isBoxed(Value value) {
    std::optional<unsigned> web = find(value);
    return web && webs[*web].storage.isBox();
  }

  /// Whether a store in a loop probably adds to the end of its array.
  bool appends(AssignOp op) {
    for (auto [position, subscript] : llvm::enumerate(getSubscripts(op))) {
      if (!bounds.getRisks(op, position).isHigh)
        continue;
      BuiltinOp sum = matchBuiltin(subscript, {"plus"});
      if (sum && (resolve(sum.getOperand(0)).getDefiningOp<EndOp>() ||
                  matchBuiltin(sum.getOperand(0), {"numel", "length", "size"})))
        return true;
      if (startsSmall(op.getBase()))
        return true;
    }
    return false;
  }

  /// Whether `array` enters its loop as a scalar or as nothing.
  bool startsSmall(Value array) {
    llvm::SetVector<Value> earlier;
    earlier.insert(resolve(array));
    for (size_t next = 0; next < earlier.size(); ++next) {
      Value value = earlier[next];
      if (factOf(value).is(Class::Undefined) ||
          factOf(value).shape.product().most <= 1)
        return true;
      if (auto store = value.getDefiningOp<AssignOp>())
        earlier.insert(resolve(store.getBase()));
      else if (auto argument = dyn_cast<BlockArgument>(value))
        forEachIncoming(argument, [&](OpOperand &incoming) {
          earlier.insert(resolve(incoming.get()));
        });
    }
    return false;
  }

  void define(Value value) {
    Fact fact = factOf(value);
    Operation *op = value.getDefiningOp();
    Web web{getStorage(value, owner.mode), getVariableName(value),
            fact.classes - Class::Undefined};
    web.members = {value};
    web.hasArgument = !op;

    if (isa_and_present<func::CallOp>(op)) {
      ArrayRef<Dummy> results = owner.interfaces.getCallee(op)->results;
      if (unsigned index = cast<OpResult>(value).getResultNumber();
          index < results.size())
        web.storage = results[index].storage;
    }
    bool isRepeated = loops.getLoopFor(value.getParentBlock());
    if (op && web.storage.dims && owner.mode.usesRuntime && isRepeated &&
        (onlyPassesOn(op) || isAppend(op)))
      web.storage = {Kind::Box};
    if (auto store = dyn_cast_if_present<AssignOp>(op)) {
      web.storage = getWorkingStorage(store, web.storage, owner.mode);
      web.storage.grows = web.storage.dims && isRepeated &&
                          !web.storage.isFixed() && appends(store);
    }
    numbers[value] = addWeb(std::move(web));
  }

  /// An array stays in the box that it is in, since each way out of one copies.
  void spreadBoxes() {
    for (bool changed = true; changed;) {
      changed = false;
      for (Web &web : webs) {
        if (!web.storage.dims || web.role != Variable::Local)
          continue;
        bool follows = false;
        if (auto argument = dyn_cast<BlockArgument>(web.members[0]))
          forEachIncoming(argument, [&](OpOperand &incoming) {
            follows |=
                isBoxed(incoming.get()) &&
                loops.dominance.dominates(argument.getOwner(),
                                          incoming.getOwner()->getBlock());
          });
        else if (Operation *op = web.members[0].getDefiningOp();
                 isa<AssignOp, DeleteOp>(op))
          follows = isBoxed(op->getOperand(0));
        if (follows)
          web.storage = {Kind::Box}, changed = true;
      }
    }
  }

  void createWebs() {
    for (auto [argument, dummy] :
         llvm::zip(interface.function.getArguments(), interface.parameters)) {
      if (dummy.storage.kind == Kind::None)
        continue;
      numbers[argument] =
          addWeb({dummy.storage,
                  dummy.name,
                  factOf(argument).classes,
                  dummy.partner ? Variable::InOut : Variable::In,
                  {argument}});
    }
    for (auto [type, dummy] :
         llvm::zip(interface.function.getResultTypes(), interface.results))
      resultWebs.push_back(
          dummy.storage.kind == Kind::None ? std::nullopt
          : dummy.partner ? find(interface.function.getArgument(*dummy.partner))
                          : addWeb({dummy.storage, dummy.name,
                                    getFact(type).classes - Class::Undefined,
                                    Variable::Out}));
    for (Block *block : owner.order) {
      if (!block->isEntryBlock())
        llvm::for_each(owner.getDefinitions(block),
                       [&](Value value) { define(value); });
      if (CountedLoop *loop = owner.getLoop(block))
        webs[*find(loop->getVariable())].isCounter = true;
      for (Operation &op : *block)
        for (Value result : op.getResults())
          if (owner.isStatement(&op) && owner.needsVariable(result))
            define(result);
    }
    spreadBoxes();
  }

  template <typename Range>
  void separate(Value value, const Range &others) {
    if (std::optional<unsigned> own = find(value))
      for (Value other : others)
        if (std::optional<unsigned> theirs = find(other);
            theirs && theirs != own) {
          webs[*own].conflicts.insert(*theirs);
          webs[*theirs].conflicts.insert(*own);
        }
  }

  /// The operand that `result` is an update of, if there is one.
  Value getUpdated(OpResult result) {
    Operation *op = result.getOwner();
    if (op->hasTrait<Updates>() || isCopy(op) || isa<DefinedOp>(op) ||
        (isAppend(op) && isBoxed(result)))
      return op->getOperand(0);
    Interface *callee =
        isa<func::CallOp>(op) ? owner.interfaces.getCallee(op) : nullptr;
    if (!callee || result.getResultNumber() >= callee->results.size())
      return nullptr;
    std::optional<unsigned> partner =
        callee->results[result.getResultNumber()].partner;
    return partner ? op->getOperand(*partner) : Value();
  }

  /// Only a plain assignment reads all its operands before it writes.
  void separateFromOperands(Operation *op) {
    bool isCall =
        isa<func::CallOp>(op) && !owner.interfaces.getCallee(op)->isFunction;
    if (!isCall && op->getNumResults() < 2 && !op->hasTrait<Updates>() &&
        !op->getNumRegions())
      return;
    for (OpResult result : op->getResults()) {
      SmallVector<Value> others(owner.getLeaves(op));
      if (Value updated = getUpdated(result)) {
        auto *own = llvm::find(others, resolve(updated));
        if (!isCall)
          llvm::erase(others, resolve(updated));
        else if (own != others.end())
          others.erase(own);
      }
      separate(result, others);
    }
  }

  void findConflicts(Block *block) {
    Variables::ValueSet live;
    live.insert_range(owner.getLiveOut(block));
    for (Operation &op : llvm::reverse(*block)) {
      if (!owner.isStatement(&op))
        continue;
      for (Value result : op.getResults()) {
        separate(result, live);
        separate(result, op.getResults());
      }
      separateFromOperands(&op);
      for (Value result : op.getResults())
        if (!live.remove(result))
          owner.deaths.insert({result, &op});
      for (Value leaf : owner.getLeaves(&op))
        if (live.insert(leaf))
          owner.deaths.insert({leaf, &op});
    }
    SmallVector<Value> defined = owner.getDefinitions(block);
    for (Value value : defined) {
      separate(value, live);
      separate(value, defined);
    }
  }

  /// Whether the values of `web` can live in the wider `storage` at no cost.
  bool canWiden(const Web &web, const Storage &storage) {
    const Storage &own = web.storage;
    if (own == storage || web.role != Variable::Local || web.isCounter)
      return own == storage;
    bool isSimple = web.members.size() == 1 && !web.hasArgument;
    if (storage.isBox() || own.dims != storage.dims)
      return isSimple && (web.members[0].hasOneUse() || !storage.isBox());
    // A counter must not become real for the sake of its name.
    return own.dims || !web.hasArgument || own.kind == storage.kind ||
           !isInteger(own.kind);
  }

  void merge(std::optional<unsigned> first, std::optional<unsigned> second) {
    if (!first || !second || getLeader(*first) == getLeader(*second))
      return;
    auto [low, high] = std::minmax({getLeader(*first), getLeader(*second)});
    Web &a = webs[low], &b = webs[high];
    Storage joined = a.storage.join(b.storage);
    // A box is passed by value, so the procedure may change it.
    bool isReadOnly = a.role == Variable::In && !a.storage.isBox();
    if (isReadOnly || b.role != Variable::Local || a.isCounter != b.isCounter ||
        (!joined.isBox() && a.classes != b.classes) ||
        (!a.name.empty() && !b.name.empty() && a.name != b.name &&
         a.name != "result") ||
        !canWiden(a, joined) || !canWiden(b, joined) ||
        llvm::any_of(
            a.conflicts.size() < b.conflicts.size() ? a.conflicts : b.conflicts,
            [&](unsigned other) {
              return getLeader(other) == low || getLeader(other) == high;
            }))
      return;
    a.storage = joined;
    a.name = a.name.empty() ? b.name : a.name;
    a.members.append(b.members);
    a.hasArgument |= b.hasArgument;
    if (a.conflicts.size() < b.conflicts.size())
      std::swap(a.conflicts, b.conflicts);
    a.conflicts.insert_range(std::exchange(b.conflicts, {}));
    b.leader = low;
  }

  void linkUpdates(Block *block) {
    for (Operation &op : *block)
      for (OpResult result : op.getResults())
        if (Value updated =
                owner.isStatement(&op) ? getUpdated(result) : Value())
          merge(find(result), find(updated));
  }

  void linkEdges(Block *block) {
    Operation *terminator = block->getTerminator();
    for (auto [index, next] : llvm::enumerate(block->getSuccessors()))
      for (auto [argument, passed] :
           llvm::zip(next->getArguments(), getPassed(terminator, index)))
        merge(find(argument), find(passed));
    if (isa<func::ReturnOp>(terminator))
      for (auto [web, returned] :
           llvm::zip(resultWebs, terminator->getOperands()))
        returns.emplace_back(web, returned);
  }

  void linkNames() {
    auto linkReturns = [&](bool areRare) {
      for (auto [web, returned] : returns) {
        auto call = returned.getDefiningOp<func::CallOp>();
        if (areRare ==
            (call && owner.interfaces.getCallee(call)->function->hasAttr(
                         attr::continuation)))
          merge(web, find(returned));
      }
    };
    linkReturns(/*areRare=*/false);
    llvm::StringMap<SmallVector<unsigned>> namesakes;
    for (unsigned number : llvm::seq(webs.size())) {
      if (webs[number].leader != number ||
          (webs[number].name.empty() && !webs[number].storage.isBox()))
        continue;
      SmallVector<unsigned> &others = namesakes[webs[number].name];
      for (unsigned other : others)
        if (webs[number].leader == number &&
            webs[other].name == webs[number].name)
          merge(other, number);
      if (webs[number].leader == number)
        others.push_back(number);
    }
    linkReturns(/*areRare=*/true);
  }

  /// A scalar that is given one literal and keeps it.
  static Operation *findConstant(const Web &web) {
    Operation *op = web.members.size() == 1 && web.role == Variable::Local
                        ? web.members[0].getDefiningOp()
                        : nullptr;
    return isCopy(op) && isLiteral(op->getOperand(0)) && !web.storage.dims &&
                   web.storage.kind < Kind::Text && !web.storage.isOptional &&
                   factOf(op->getOperand(0)).shape.isScalar()
               ? op
               : nullptr;
  }

  void createVariables(Names &names) {
    llvm::StringMap<unsigned> numNamesakes;
    for (auto [number, web] : llvm::enumerate(webs))
      numNamesakes[web.name] += web.leader == number;
    std::vector<Variable *> created(webs.size());
    unsigned numTemporaries = 0;
    for (auto [number, web] : llvm::enumerate(webs)) {
      if (web.leader != number)
        continue;
      Variable &variable =
          owner.all.emplace_back(Variable{web.name.str(), web.storage, web.role,
                                          web.name.empty(), findConstant(web)});
      if (variable.definition)
        variable.role = Variable::Constant;
      if (web.role == Variable::In && numNamesakes[web.name] > 1 &&
          !web.name.empty())
        variable.name += "_in";
      created[number] = &variable;
      for (Value member : web.members)
        owner.variables[member] = &variable;
    }
    // The source's names get the first choice.
    for (bool isTemporary : {false, true})
      for (Variable &variable : owner.all)
        if (variable.isTemporary == isTemporary)
          variable.name =
              names.claim(!isTemporary ? variable.name
                                       : (variable.isDummy() ? "arg" : "t") +
                                             std::to_string(++numTemporaries));
    for (Value argument : interface.function.getArguments())
      owner.parameters.push_back(owner.variables.lookup(argument));
    for (std::optional<unsigned> web : resultWebs)
      owner.results.push_back(web ? created[getLeader(*web)] : nullptr);
  }

  Variables &owner;
  Interface &interface;
  const Loops &loops;
  Bounds &bounds;
  std::vector<Web> webs;
  DenseMap<Value, unsigned> numbers;
  SmallVector<std::optional<unsigned>> resultWebs;
  SmallVector<std::pair<std::optional<unsigned>, Value>> returns;
};
} // namespace mat::fortran

void fortran::coalesce(Variables &variables, Interface &interface,
                       const Loops &loops, Bounds &bounds, Names &names) {
  Coalescer(variables, interface, loops, bounds).run(names);
}
