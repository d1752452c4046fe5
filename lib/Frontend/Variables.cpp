// Where variables are kept: in slots, or in References that others see.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

/// With a frame, `eval`, `load` or a script can define any name. Inside a
/// function, as in MATLAB, that does not hide a function that it calls.
bool Emitter::mayBeVariable(const Symbol &symbol) {
  if (symbol.isVariable)
    return true;
  const Function &source = *routine.function;
  return program.needsFrame({&source}) &&
         (source.isScript || !program.resolve(source, symbol.name).isKnown());
}

/// In the entry block, after the slots that are there.
Value Emitter::createSlot(const Symbol &symbol) {
  mlir::OpBuilder::InsertionGuard restore(builder);
  if (builder.getInsertionBlock() != &function.front())
    builder.setInsertionPoint(function.front().getTerminator());
  return SlotOp::create(builder, SlotType::get(builder.getContext()),
                        symbol.name);
}

Value Emitter::createReference(const Symbol &symbol) {
  if (symbol.isGlobal)
    return builtin("global_", text(symbol.name));
  if (symbol.isPersistent)
    return builtin("persistent_",
                   text(getFunctionKey(*routine.function) + symbol.name));
  return builtin("reference_", {});
}

/// The position, among the shared References, of one that `function` inherits.
static unsigned findInherited(const Function &function, Slot slot) {
  llvm::ArrayRef<Symbol> symbols = function.scope.symbols;
  if (symbols[slot].outerSlot != noSlot)
    return findInherited(*function.parent, symbols[slot].outerSlot);
  return countInherited(function) +
         llvm::count_if(symbols.take_front(slot), [](const Symbol &symbol) {
           return symbol.isShared && symbol.outerSlot == noSlot;
         });
}

/// Whether `slot` is declared global or persistent before anything else runs.
static bool isDeclaredFirst(const Function &function, Slot slot) {
  for (const Stmt *statement : function.body) {
    const auto *declaration = statement->getIf<DeclareStmt>();
    if (!declaration)
      break;
    for (const NameExpr *name : declaration->names)
      if (name->slot == slot)
        return true;
  }
  return false;
}

void Emitter::createVariables(const ModuleEmitter::Captures &captures) {
  ValueRange arguments = function.getArguments();
  shared = arguments.take_front(captures.numShared);
  for (auto [slot, symbol] : llvm::enumerate(scope.symbols)) {
    bool isCaptured = routine.anonymous && symbol.outerSlot != noSlot;
    if (isCaptured ? !llvm::is_contained(captures.slots, Slot(slot))
                   : !mayBeVariable(symbol))
      continue;
    Variable &variable = variables[slot];
    variable.slot = createSlot(symbol);
    variable.isIndirect =
        hasFrame || symbol.isShared || symbol.isGlobal || symbol.isPersistent;
    if (!variable.isIndirect)
      continue;
    bool isInherited = symbol.isShared && symbol.outerSlot != noSlot;
    if (!hasFrame && !symbol.isShared &&
        !isDeclaredFirst(*routine.function, slot))
      unlinked.insert(slot);
    Value reference = isInherited
                          ? shared[findInherited(*routine.function, slot)]
                      : unlinked.contains(slot) ? builtin("reference_", {})
                                                : createReference(symbol);
    if (symbol.isShared && !isInherited)
      shared.push_back(reference);
    WriteOp::create(builder, reference, variable.slot);
  }

  llvm::SmallVector<Slot> slots = captures.slots;
  for (const Parameter &input : routine.getInputs())
    slots.push_back(input.slot);
  for (auto [slot, argument] :
       llvm::zip_equal(slots, arguments.drop_front(captures.numShared)))
    if (slot != noSlot)
      store(slot, argument);
}

Value Emitter::openFrame(ValueRange named) {
  const Function &source = *routine.function;
  bool isScript = source.isScript && !routine.anonymous;
  Values arguments{text(getAbsolutePath(*source.file)), text(source.name),
                   isScript ? number(-1) : emitCount("nargin"),
                   isScript ? number(-1) : emitCount("nargout")};
  llvm::append_range(arguments, named);
  return builtin("open_frame_", arguments);
}

Value Emitter::openFrameOfVariables() {
  Values named;
  for (auto [slot, symbol] : llvm::enumerate(scope.symbols))
    if (variables[slot].slot)
      named.append({text(symbol.name), readSlot(slot)});
  return openFrame(named);
}

Value Emitter::readSlot(Slot slot) {
  return ReadOp::create(builder, boxType, variables[slot].slot);
}

Value Emitter::load(Slot slot) {
  Value content = readSlot(slot);
  return variables[slot].isIndirect ? perform("load_", content) : content;
}

/// Other code can clear a variable that it sees.
bool Emitter::mayBeUndefined(const NameExpr &name) {
  return program.mayBeUnassigned(name) || hasFrame || isFragment ||
         scope.symbols[name.slot].isShared;
}

Value Emitter::loadDefined(const NameExpr &name) {
  Value value = load(name.slot);
  if (!mayBeUndefined(name) && !variables[name.slot].isIndirect)
    return value;
  auto defined =
      DefinedOp::create(builder, boxType, value, name.name, false, nullptr);
  defined.setParameter(routine.isParameter(name.slot));
  return defined;
}

void Emitter::store(Slot slot, Value value) {
  if (variables[slot].isIndirect) {
    perform("store_", {readSlot(slot), value});
    return;
  }
  if (program.mayOwnDestructors(routine))
    KeepOp::create(builder, readSlot(slot));
  WriteOp::create(builder, value, variables[slot].slot);
}

void Emitter::keepVariables() {
  if (!program.mayOwnDestructors(routine))
    return;
  for (auto [slot, variable] : llvm::enumerate(variables))
    if (variable.slot)
      KeepOp::create(builder, readSlot(slot));
}

/// The other variables were bound to their globals on entry.
void Emitter::emitDeclaration(const DeclareStmt &declaration) {
  for (const NameExpr *name : declaration.names)
    if (unlinked.contains(name->slot))
      WriteOp::create(builder, createReference(scope.symbols[name->slot]),
                      variables[name->slot].slot);
}

void Emitter::emitClearing(const Clearing &clearing) {
  for (auto [slot, symbol] : llvm::enumerate(scope.symbols)) {
    if (!variables[slot].slot || !clearing.removes(symbol.name))
      continue;
    if (!symbol.isGlobal && !symbol.isPersistent) {
      store(slot, undefined());
    } else if (!symbol.isShared) {
      WriteOp::create(builder, builtin("reference_", {}), variables[slot].slot);
      unlinked.insert(slot);
    }
  }
  if (clearing.isTotal)
    perform("clear_all_", {});
  if (clearing.isInverted)
    return;
  // Clearing a function resets its persistent variables.
  for (const std::string &name : clearing.names) {
    Callee callee = program.resolve(*routine.function, name);
    if (callee.function && callee.file)
      perform("clear_persistents_", text(callee.file->folder + '/' +
                                         callee.file->source.getStem() + '>'));
  }
}
