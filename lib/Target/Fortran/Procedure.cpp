// The control flow and the declarations of a procedure.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "MatDialect/IR/SourceAttributes.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

Procedure::Procedure(Program &program, Interface &interface)
    : program(program), mode(program.mode), interface(interface),
      loops(interface.function),
      bounds(interface.function, loops, mode, program.summaries),
      names(&program.names),
      variables(interface, program.interfaces, loops, bounds, mode, names) {}

//===----------------------------------------------------------------------===//
// Edges
//===----------------------------------------------------------------------===//

/// The copies are simultaneous, so a variable is read before it is written.
void Procedure::copyAll(ArrayRef<std::pair<Variable *, Value>> copies,
                        function_ref<bool(Value)> isDead) {
  struct Copy {
    Variable *target, *source;
    Value value;
  };
  SmallVector<Copy> pending;
  DenseSet<Variable *> kept;
  for (auto [target, value] : copies)
    if (target && target == variables.get(value))
      kept.insert(target);
    else if (target)
      pending.push_back({target, variables.get(value), value});
  auto isRead = [&](Variable *variable) {
    return llvm::is_contained(
        llvm::map_range(pending, std::mem_fn(&Copy::source)), variable);
  };
  while (!pending.empty()) {
    Copy *ready = llvm::find_if(
        pending, [&](Copy &copy) { return !isRead(copy.target); });
    if (ready == pending.end()) {
      Variable *first = pending[0].target, *spare = &borrow(first->storage);
      for (Copy &other : pending)
        if (other.source == first && std::exchange(other.source, spare) &&
            !isRead(first))
          copy(*spare, *first, factOf(other.value), /*isLast=*/true);
      continue;
    }
    Copy next = *ready;
    pending.erase(ready);
    if (next.source)
      copy(*next.target, *next.source, factOf(next.value),
           isDead(next.value) && !isRead(next.source) &&
               !kept.contains(next.source));
    else
      store(*next.target, getLiteral(next.value), factOf(next.value));
  }
}

Statement Procedure::jumpAlong(Operation *terminator, unsigned successor) {
  Block *target = terminator->getSuccessor(successor);
  ValueRange passed = getPassed(terminator, successor);
  CountedLoop *loop = variables.getLoop(target);
  SmallVector<std::pair<Variable *, Value>> copies;
  for (auto [argument, value] : llvm::zip(target->getArguments(), passed))
    if (!loop || argument != loop->op.getTrip())
      copies.emplace_back(variables.get(argument), value);
  bool isCatch = isa<TryOp>(terminator) && successor == 1;
  Statements statements = collect([&] {
    if (isCatch)
      emit("call recover()");
    copyAll(copies,
            [&](Value value) { return !variables.isLiveInto(value, target); });
    // A destructor runs when the last variable lets go.
    if (!interface.function.getOps<KeepOp>().empty())
      for (Value value : variables.getLiveOut(terminator->getBlock()))
        if (Variable *variable = variables.get(value);
            variable->storage.isBox() && !variables.isLiveInto(value, target) &&
            !llvm::is_contained(llvm::make_first_range(copies), variable))
          emit("call release(" + variable->name + ')');
  });
  busy.clear();
  statements.push_back(Statement::jump(Statement::Goto, nodeNumbers[target]));
  if (statements.size() == 1)
    return statements[0];
  // A copy belongs to no line, and must not draw comments to itself.
  for (Statement &statement : statements)
    statement.line = 0;
  nodes.push_back({std::move(statements)});
  return Statement::jump(Statement::Goto, nodes.size() - 1);
}

//===----------------------------------------------------------------------===//
// Terminators
//===----------------------------------------------------------------------===//

/// Whether `value` can be computed before the tests that come before it.
static bool isSafeEarly(Value value, const Variables &variables) {
  Operation *op = resolve(value).getDefiningOp();
  if (!op || !variables.isInlined(op))
    return true;
  auto builtin = dyn_cast<BuiltinOp>(op);
  // A division of integers may trap, and an array may be of any size.
  StringRef name = builtin ? builtin.getName() : "";
  bool isSafe =
      isa<TruthOp, EndOp>(op) ||
      llvm::is_contained({"numel", "size", "length", "isempty"}, name) ||
      (builtin && !getElementwise(builtin).empty() &&
       factOf(value).shape.isScalar() && name != "mod" && name != "rem" &&
       !name.ends_with("divide"));
  return isSafe && llvm::all_of(op->getOperands(), [&](Value operand) {
           return isSafeEarly(operand, variables);
         });
}

void Procedure::printBranch(cf::CondBranchOp op) {
  Expr condition = getSettled(op.getCondition());
  unsigned number = nodeNumbers[op->getBlock()];
  if (condition.literal)
    return out->push_back(jumpAlong(op, isFalse(condition)));
  // An expanded guard has weights, and leaves by its second edge.
  bool isGuard = op.getBranchWeights().has_value();
  if (!isGuard)
    conditions[number] = condition;
  if (out->empty() && !isGuard && isSafeEarly(op.getCondition(), variables))
    plainTests.insert(number);
  Statement choice =
      Statement::when(isGuard ? negate(condition) : condition,
                      {jumpAlong(op, isGuard)}, variables.getFirstLine(op));
  choice.isUnusual = isGuard;
  auto truth = op.getCondition().getDefiningOp<TruthOp>();
  if (BuiltinOp match =
          truth ? matchBuiltin(truth.getValue(), {"switch_match_"}) : nullptr) {
    Variable *subject = variables.get(match.getOperand(0));
    Fact label = factOf(match.getOperand(1));
    if (subject && subject->storage == Storage::scalar(Kind::Int64) &&
        isExactScalar(label) && label.scalarValue()) {
      choice.subject = subject->name;
      choice.label = integer(*label.scalarValue()).text;
    }
  }
  out->push_back(std::move(choice));
  out->push_back(jumpAlong(op, !isGuard));
}

/// `if a && b` has two branches, which become one where `b` is safe.
void Procedure::mergeConditions() {
  std::vector<unsigned> numJumps(nodes.size());
  for (Block *block : variables.order)
    for (Block *next : block->getSuccessors())
      ++numJumps[nodeNumbers[next]];
  for (unsigned number : llvm::reverse(llvm::seq(variables.order.size()))) {
    Statements &statements = nodes[number].statements;
    for (bool changed = conditions.contains(number); changed;) {
      changed = false;
      Statement &choice = statements.end()[-2];
      unsigned *targets[] = {&choice.body[0].target, &statements.back().target};
      for (bool isEither : {false, true}) {
        unsigned next = *targets[isEither], other = *targets[!isEither];
        if (changed || !plainTests.contains(next) || numJumps[next] != 1)
          continue;
        const Statements &second = nodes[next].statements;
        unsigned theirs[] = {second[0].body[0].target, second[1].target};
        if (theirs[!isEither] != other)
          continue;
        Expr merged = (isEither ? either : both)(conditions[number],
                                                 Expr(conditions[next]));
        conditions[number] = merged;
        --numJumps[other];
        statements.back().target = theirs[1];
        choice = Statement::when(
            merged, {Statement::jump(Statement::Goto, theirs[0])}, choice.line);
        changed = true;
      }
    }
  }
}

/// The arm that leaves a loop stands in the `if`, as in a `while`.
void Procedure::turnExits() {
  for (unsigned number : llvm::make_first_range(conditions)) {
    CFGLoop *loop = loops.getLoopFor(variables.order[number]);
    auto isOutside = [&](unsigned node) {
      while (node >= variables.order.size())
        node = nodes[node].statements.back().target;
      return loop && !loop->contains(variables.order[node]);
    };
    Statements &statements = nodes[number].statements;
    Statement &choice = statements.end()[-2];
    if (isOutside(statements.back().target) &&
        !isOutside(choice.body[0].target)) {
      std::swap(choice.body[0], statements.back());
      std::swap(choice.condition, choice.opposite);
      choice.subject.clear();
    }
  }
}

void Procedure::printLoop(CountedLoop &loop) {
  Statement control{Statement::Loop, getLine(loop.op.getLoc())};
  control.text =
      variables.get(loop.getVariable())->name + " = " +
      (loop.range
           ? controls[loop.range]
           : "0, " + subtract(getSettled(loop.op.getCount()), integer(1)).text);
  out->push_back(jumpAlong(loop.op, 0));
  unsigned exit = jumpAlong(loop.op, 1).target;
  Node &node = nodes[nodeNumbers[loop.op->getBlock()]];
  node.loop = std::move(control);
  node.exit = exit;
}

void Procedure::printTerminator(Operation *op) {
  auto choose = [&](const Expr &condition, unsigned successor) -> Statement & {
    return out->emplace_back(
        Statement::when(condition, {jumpAlong(op, successor)}));
  };
  if (auto branch = dyn_cast<cf::CondBranchOp>(op)) {
    printBranch(branch);
  } else if (CountedLoop *loop = variables.getLoop(op->getBlock())) {
    printLoop(*loop);
  } else if (auto header = dyn_cast<ForOp>(op)) {
    choose(compare(getSettled(header.getTrip()), "<",
                   getSettled(header.getCount())),
           0);
    out->push_back(jumpAlong(op, 1));
  } else if (auto choice = dyn_cast<cf::SwitchOp>(op)) {
    Expr subject = getCheap(choice.getFlag());
    for (unsigned index : llvm::seq<unsigned>(1, op->getNumSuccessors())) {
      APInt label = choice.getCaseValues()->getValues<APInt>()[index - 1];
      choose(compare(subject, "==", integer(label.getSExtValue())), index)
          .isUnusual = true;
    }
    out->push_back(jumpAlong(op, 0));
  } else if (isa<cf::BranchOp, TryOp, EndTryOp>(op)) {
    if (isa<TryOp>(op))
      handlerJumps[op] = jumpAlong(op, 1);
    out->push_back(jumpAlong(op, 0));
  } else {
    SmallVector<std::pair<Variable *, Value>> copies;
    for (auto [result, value] : llvm::zip(variables.results, op->getOperands()))
      copies.emplace_back(result, value);
    if (!isa<func::ReturnOp, UnreachableOp>(op))
      refuse(op->getLoc(),
             op->getName().getStringRef() + " has no Fortran form");
    for (Statement &statement :
         collect([&] { copyAll(copies, [](Value) { return true; }); })) {
      statement.line = 0;
      out->push_back(std::move(statement));
    }
    out->push_back(Statement::jump(Statement::Leave));
  }
}

void Procedure::printBlock(Block *block) {
  Statements statements = collect([&] {
    for (Operation &op : *block) {
      if (!variables.isStatement(&op))
        continue;
      current = &op;
      if (op.hasTrait<OpTrait::IsTerminator>())
        printTerminator(&op);
      else
        printStatement(&op);
      finishStatement(&op);
    }
  });
  nodes[nodeNumbers[block]].statements = std::move(statements);
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

std::string Procedure::printHeading(StringRef prefix) {
  SmallVector<StringRef> dummies;
  for (Variable *parameter : variables.parameters)
    if (parameter)
      dummies.push_back(parameter->name);
  for (Variable *result : variables.results)
    if (result && result->role == Variable::Out && !interface.isFunction)
      dummies.push_back(result->name);
  return prefix.str() +
         (interface.isPure && !interface.hasThreads && !mode.usesRuntime
              ? "pure "
              : "") +
         (interface.isRecursive ? "recursive " : "") +
         (interface.isFunction ? "function " : "subroutine ") + interface.name +
         '(' + llvm::join(dummies, ", ") + ')' +
         (interface.isFunction ? " result(" + variables.results[0]->name + ')'
                               : "");
}

/// The type and the attributes of a variable.
static std::string spellAttributes(const Variable &variable, bool isResult) {
  const Storage &storage = variable.storage;
  std::string text = spellType(storage.kind);
  if (variable.role == Variable::Constant)
    return text + ", parameter";
  // A box owns a reference, which `intent(out)` would lose.
  if (storage.isBox())
    return text + (variable.role == Variable::In ? ", value"
                   : variable.isDummy()          ? ", intent(inout)"
                                                 : "");
  if (variable.role == Variable::In && !storage.isOptional)
    return (storage.kind == Kind::Text ? "character(*)" : text) +
           (storage.dims && !storage.isFixed() ? ", contiguous" : "") +
           ", intent(in)";
  text += storage.grows ? getRank(storage.dims) == 1 ? ", pointer, contiguous"
                                                     : ", pointer"
          : storage.isFixed() ? ""
                              : ", allocatable";
  static constexpr const char *intents[] = {"", "", ", intent(in)",
                                            ", intent(inout)", ", intent(out)"};
  return isResult ? text : text + intents[variable.role];
}

void Procedure::declare(Writer &writer,
                        function_ref<bool(const Variable &)> isWanted,
                        std::vector<Comment> &comments) {
  llvm::MapVector<std::string, std::string, llvm::StringMap<unsigned>> lines;
  DenseSet<Variable *> targets(llvm::from_range,
                               llvm::make_second_range(rooms));
  for (Variable &variable : variables.all) {
    if (!isWanted(variable))
      continue;
    std::string attributes = spellAttributes(
        variable, interface.isFunction && variable.role == Variable::Out);
    std::string entity = variable.name + variable.storage.spellShape();
    if (variable.role != Variable::Constant) {
      std::string &line =
          lines[attributes + (targets.contains(&variable) ? ", target" : "")];
      line += (line.empty() ? "" : ", ") + entity;
      continue;
    }
    // The comment beside a constant goes with it.
    auto beside = llvm::find_if(comments, [&](const Comment &comment) {
      return comment.text &&
             comment.line == getLine(variable.definition->getLoc());
    });
    if (beside != comments.end()) {
      writer.comment(*beside->text);
      comments.erase(beside);
    }
    Expr value = getLiteral(variable.definition->getOperand(0));
    writer.line(attributes + " :: " + entity + " = " +
                (isInteger(variable.storage.kind)
                     ? value
                     : convert(value, variable.storage.kind))
                    .text);
  }
  for (auto &[attributes, entities] : lines)
    writer.line(attributes + " :: " + entities);
}

static std::vector<Comment> getComments(func::FuncOp function) {
  std::vector<Comment> comments;
  if (auto all = function->getAttrOfType<ArrayAttr>(commentsAttribute))
    for (auto entry : all.getAsRange<ArrayAttr>())
      comments.push_back({unsigned(cast<IntegerAttr>(entry[0]).getInt()),
                          entry.size() > 1
                              ? std::optional(cast<StringAttr>(entry[1]).str())
                              : std::nullopt});
  return comments;
}

/// Writes the comments before `line`, and those that follow it without a gap.
static void writeDescription(Writer &writer, std::vector<Comment> &comments,
                             unsigned line) {
  auto end = llvm::find_if(comments, [&](const Comment &comment) {
    return comment.line > line && (comment.line != ++line || !comment.text);
  });
  for (const Comment &comment : llvm::make_range(comments.begin(), end))
    if (comment.text)
      writer.comment(*comment.text);
  comments.erase(comments.begin(), end);
}

static Statements callOnBoxes(StringRef routine, ArrayRef<Variable *> boxes) {
  constexpr size_t maxArguments = 6;
  Statements calls;
  for (; !boxes.empty();
       boxes = boxes.drop_front(std::min(maxArguments, boxes.size())))
    calls.push_back(Statement::simple(
        "call " + routine.str() + '(' +
        llvm::join(llvm::map_range(boxes.take_front(maxArguments),
                                   std::mem_fn(&Variable::name)),
                   ", ") +
        ')'));
  return calls;
}

Printed Procedure::print(StringRef prefix) {
  func::FuncOp function = interface.function;
  for (Block *block : variables.order)
    nodeNumbers.try_emplace(block, nodeNumbers.size());
  nodes.resize(variables.order.size());
  for (Variable *parameter : variables.parameters)
    written.insert(parameter);
  current = function;
  Statements prologue = collect([&] {
    if (mode.unwinds && program.hotness.isRecursive(function)) {
      emit("call check_depth()");
      checkFailure();
    }
  });
  for (Block *block : variables.order)
    printBlock(block);
  mergeConditions();
  turnExits();
  for (Block *block : variables.order) {
    if (CountedLoop *loop = variables.getLoop(block))
      nodes[nodeNumbers[block]].loop->directive = getDirective(*loop);
    program.hasTypedLoops |= !callsRuntime.contains(block) &&
                             block->getOperations().size() > 4 &&
                             program.hotness.isHot(block, loops) &&
                             !function->hasAttr(attr::continuation);
  }
  Statements &start = nodes[0].statements;
  start.insert(start.begin(), prologue.begin(), prologue.end());
  Statements body = structure(std::move(nodes), [&] {
    return variables.all
        .emplace_back(names.claim("state"), Storage::scalar(Kind::Int32))
        .name;
  });

  SmallVector<Variable *> given, owned;
  for (Variable &variable : variables.all) {
    if (variable.storage.isBox() && variable.role == Variable::In)
      given.push_back(&variable);
    if (variable.storage.isBox() && variable.role != Variable::Out)
      owned.push_back(&variable);
  }
  Statements taking = callOnBoxes("own", given),
             epilogue = callOnBoxes("release", owned);
  body.insert(body.begin(), taking.begin(), taking.end());
  if (interface.isExported && mode.unwinds &&
      SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    epilogue.push_back(Statement::simple("call stop_on_error('')"));

  std::vector<Comment> comments = getComments(function);
  Writer writer, brief;
  writer.depth = 1;
  writeDescription(writer, comments, getLine(function.getLoc()));
  brief.depth = 2;
  std::string ending =
      (interface.isFunction ? "end function " : "end subroutine ") +
      interface.name;
  for (Writer *target : {&writer, &brief}) {
    target->open(printHeading(prefix));
    declare(*target, std::mem_fn(&Variable::isDummy), comments);
  }
  brief.close(ending);
  if (mode.unwinds)
    writer.line(
        "character(*), parameter :: here = " +
        text((getSourceName(function) + "\t" + getFile(function.getLoc()) + ":")
                 .str())
            .text);
  llvm::StringSet<> mentioned;
  for (const Statements *statements : {&body, &epilogue})
    collectNames(*statements, mentioned);
  declare(
      writer,
      [&](const Variable &variable) {
        return !variable.isDummy() &&
               mentioned.contains(StringRef(variable.name).lower());
      },
      comments);
  if (!variables.all.empty())
    writer.separate();
  writeBody(writer, body, epilogue, comments, names);
  writer.close(ending);
  return {brief.code, writer.code};
}
