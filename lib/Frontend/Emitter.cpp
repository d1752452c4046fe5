// Small pieces of IR: constants, calls of rows and branches.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

mlir::Location frontend::getLocation(mlir::MLIRContext *context,
                                     const File &file, syntax::Location loc) {
  return mlir::FileLineColLoc::get(context, file.source.getPath(), loc.line,
                                   loc.column);
}

std::string frontend::getAbsolutePath(const File &file) {
  return file.folder.empty() ? ""
                             : file.folder + '/' + file.source.getStem() + ".m";
}

Emitter::Emitter(ModuleEmitter &parent, Routine routine, bool isFragment)
    : parent(parent), program(parent.program), routine(routine),
      scope(routine.getScope()), isFragment(isFragment),
      hasFrame(!isFragment && program.needsFrame(routine)),
      mayLeaveFrame(hasFrame && !program.isFrameExposed(routine)),
      builder(parent.module.getLoc(), parent.module.getContext()),
      boxType(BoxType::get(builder.getContext())),
      listType(ListType::get(builder.getContext())),
      variables(scope.symbols.size()) {}

void Emitter::locate(syntax::Location loc) {
  builder.setLoc(
      getLocation(builder.getContext(), *routine.function->file, loc));
}

Value Emitter::number(double value) {
  return ConstantOp::create(builder, builder.getF64FloatAttr(value));
}

Value Emitter::text(llvm::StringRef value) {
  return ConstantOp::create(builder, builder.getStringAttr(value));
}

Value Emitter::logical(bool value) {
  return ConstantOp::create(builder, builder.getBoolAttr(value));
}

Value Emitter::empty() {
  auto type = mlir::RankedTensorType::get({0, 0}, builder.getF64Type());
  return ConstantOp::create(
      builder, mlir::DenseElementsAttr::get(type, llvm::ArrayRef<double>()));
}

Value Emitter::undefined() { return UndefinedOp::create(builder, boxType); }

Value Emitter::builtin(llvm::StringRef name, ValueRange arguments) {
  return BuiltinOp::create(builder, name, arguments).getResult(0);
}

Value Emitter::perform(llvm::StringRef name, ValueRange arguments) {
  auto op = BuiltinOp::create(builder, name, arguments);
  op.setStatement(true);
  return op.getResult(0);
}

Value Emitter::builtinList(llvm::StringRef name, ValueRange arguments) {
  Value list = builtin(name, arguments);
  list.setType(listType);
  return list;
}

Value Emitter::test(llvm::StringRef name, ValueRange arguments) {
  return TruthOp::create(builder, builder.getI1Type(),
                         builtin(name, arguments));
}

Value Emitter::is(Value value, Class cls) {
  Fact tested = Fact::of(cls).normalized();
  return IsOp::create(builder, builder.getI1Type(), value,
                      BoxType::get(builder.getContext(), tested));
}

Value Emitter::raise(llvm::StringRef identifier, llvm::StringRef message) {
  perform("error", {text(identifier), text(message)});
  return empty();
}

mlir::Block *Emitter::addBlock(mlir::TypeRange arguments) {
  mlir::Block *block = function.addBlock();
  for (mlir::Type type : arguments)
    block->addArgument(type, builder.getLoc());
  return block;
}

/// Blocks move to the end as they are entered, which keeps them in source
/// order.
void Emitter::enter(mlir::Block *block) {
  block->moveBefore(&function.getBody(), function.end());
  builder.setInsertionPointToEnd(block);
}

void Emitter::jump(mlir::Block *target, ValueRange arguments) {
  mlir::cf::BranchOp::create(builder, target, arguments);
}

void Emitter::branch(Value condition, mlir::Block *yes, mlir::Block *no) {
  mlir::cf::CondBranchOp::create(builder, condition, yes, no);
}

Values Emitter::choose(Value condition, ValuesFn yes, ValuesFn no) {
  struct Arm {
    ValuesFn emit;
    mlir::Block *block;
    Values values = {};
  } arms[] = {{yes, addBlock()}, {no, addBlock()}};
  branch(condition, arms[0].block, arms[1].block);
  for (Arm &arm : arms) {
    enter(arm.block);
    arm.values = arm.emit();
    arm.block = builder.getInsertionBlock();
  }

  llvm::SmallVector<mlir::Type> types;
  for (auto [first, second] : llvm::zip_equal(arms[0].values, arms[1].values))
    types.push_back(first.getType() == second.getType() ? first.getType()
                                                        : listType);
  mlir::Block *join = addBlock(types);
  for (Arm &arm : arms) {
    builder.setInsertionPointToEnd(arm.block);
    for (auto [value, type] : llvm::zip_equal(arm.values, types))
      if (value.getType() != type)
        value = builtinList("list_", value);
    jump(join, arm.values);
  }
  enter(join);
  return Values(join->getArguments());
}

void Emitter::when(Value condition, llvm::function_ref<void()> body) {
  mlir::Block *inside = addBlock(), *after = addBlock();
  branch(condition, inside, after);
  enter(inside);
  body();
  jump(after);
  enter(after);
}

void Emitter::guard(llvm::function_ref<void()> body) {
  if (!handler)
    return body();
  mlir::Block *inside = addBlock(), *after = addBlock();
  TryOp::create(builder, ValueRange(), ValueRange(), inside, handler);
  enter(inside);
  // Protected stretches do not nest.
  llvm::SaveAndRestore<mlir::Block *> protect(handler, nullptr);
  body();
  EndTryOp::create(builder, ValueRange(), after);
  enter(after);
}

Value Emitter::guardValue(llvm::function_ref<Value()> body) {
  Value value;
  guard([&] { value = body(); });
  return value;
}
