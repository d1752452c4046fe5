// Functions: their symbols, signatures, entries and exits.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/IR/Hints.h"
#include "MatDialect/IR/Rights.h"

#include "MatDialect/Syntax/Printer.h"

#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

//===----------------------------------------------------------------------===//
// The module
//===----------------------------------------------------------------------===//

unsigned frontend::countInherited(const Function &function) {
  if (!function.parent)
    return 0;
  return countInherited(*function.parent) +
         llvm::count_if(function.parent->scope.symbols,
                        [](const Symbol &symbol) {
                          return symbol.isShared && symbol.outerSlot == noSlot;
                        });
}

/// The name that stacks and `func2str` show.
static std::string getDisplayName(Routine routine) {
  const Function &function = *routine.function;
  if (routine.anonymous)
    return printExpr(*routine.anonymous);
  return function.file->main == &function && !function.file->folder.empty()
             ? getQualifiedName(*function.file)
             : function.name;
}

mlir::FlatSymbolRefAttr ModuleEmitter::getSymbol(Routine routine,
                                                 Captures captures) {
  mlir::FlatSymbolRefAttr &symbol =
      symbols[{&routine.getScope(), captures.slots}];
  if (symbol)
    return symbol;
  std::string name = routine.function->name;
  if (name.empty() || !llvm::isAlpha(name.front()))
    name = "main";
  if (routine.anonymous)
    name += ".anonymous";
  if (unsigned earlier = nameCounts[name]++)
    name += '.' + std::to_string(earlier);
  symbol = mlir::FlatSymbolRefAttr::get(module.getContext(), name);
  pending.push_back({routine, std::move(captures), symbol});
  return symbol;
}

mlir::FlatSymbolRefAttr ModuleEmitter::getSymbol(const Function &function) {
  Captures captures{{}, countInherited(function)};
  if (&function == findConstructor(*function.file))
    captures.slots.push_back(function.outputs.front().slot);
  return getSymbol({&function}, captures);
}

void ModuleEmitter::emit(const Function &entry,
                         llvm::ArrayRef<std::string> evaluatorOptions) {
  getSymbol(entry);
  Pending first = std::move(pending.front());
  pending.pop_front();
  Emitter emitter(*this, first.routine);
  mlir::func::FuncOp function =
      emitter.emit(first.symbol.getValue(), first.captures, [&] {
        if (!evaluatorOptions.empty())
          emitter.installEvaluator(evaluatorOptions);
      });
  function->setAttr(attr::entry, mlir::UnitAttr::get(module.getContext()));
  emitPending();
}

void ModuleEmitter::emitPending() {
  for (; !pending.empty(); pending.pop_front()) {
    const Pending &next = pending.front();
    Emitter(*this, next.routine)
        .emit(next.symbol.getValue(), next.captures, [] {})
        .setPrivate();
  }
}

//===----------------------------------------------------------------------===//
// One function
//===----------------------------------------------------------------------===//

/// A program need not carry its manual. Each line keeps its number.
static std::string withoutCommentLines(llvm::StringRef source) {
  std::string kept;
  for (llvm::StringRef line : llvm::split(source.drop_back(), '\n')) {
    llvm::StringRef rest = line.trim();
    bool isComment = rest.starts_with('%') && rest != "%{" && rest != "%}";
    kept += isComment ? "%" : line;
    kept += '\n';
  }
  return kept;
}

void Emitter::installEvaluator(llvm::ArrayRef<std::string> options) {
  for (const File *file : program.getUserFiles())
    perform("provide_file_",
            {text(getAbsolutePath(*file)), text(file->source.getPath()),
             text(withoutCommentLines(file->source.getText()))});
  perform("install_evaluator_",
          llvm::map_to_vector(options, [&](const std::string &option) {
            return text(option);
          }));

  for (const Function *exported : program.getExports()) {
    Values object;
    if (exported == findConstructor(*exported->file))
      object.push_back(undefined());
    perform("export_",
            {text(getFunctionKey(*exported)), number(exported->loc.line),
             ClosureOp::create(builder, boxType, parent.getSymbol(*exported),
                               object)});
  }
}

/// Whether a `%#hot` comment asks that a function of the library be optimized
/// if the program may call it many times.
static bool asksToBeHot(const Function &function) {
  return llvm::any_of(function.file->comments, [&](const Comment &comment) {
    return comment.text.starts_with("#hot") &&
           comment.loc.line > function.loc.line &&
           comment.loc.line < function.endLoc.line;
  });
}

static void markLibraryFunction(mlir::func::FuncOp op, const Function &function,
                                const Program &program) {
  constexpr size_t maxShortFile = 250;
  auto unit = mlir::UnitAttr::get(op.getContext());
  if (asksToBeHot(function) && program.isRepeated(function))
    op->setAttr(repeatedAttribute, unit);
  else if (function.file->nodes.size() > maxShortFile)
    op->setAttr(quietAttribute, unit);
}

/// The results are added by `finish`.
void Emitter::declare(llvm::StringRef symbol, unsigned numCaptures) {
  llvm::ArrayRef<Parameter> inputs = routine.getInputs();
  llvm::SmallVector<mlir::Type> types(numCaptures + inputs.size(), boxType);
  builder.setInsertionPointToEnd(parent.module.getBody());
  function = mlir::func::FuncOp::create(builder, symbol,
                                        builder.getFunctionType(types, {}));
  if (std::string name = getDisplayName(routine); name != symbol)
    function->setAttr(attr::name, builder.getStringAttr(name));
  if (isLibraryFile(*routine.function->file))
    markLibraryFunction(function, *routine.function, program);
  if (std::string owner = getOwnerName(*routine.function); !owner.empty())
    function->setAttr(classAttribute, builder.getStringAttr(owner));
  if (numCaptures)
    function->setAttr(attr::captures, builder.getI64IntegerAttr(numCaptures));
  if (!inputs.empty() && inputs.back().name == "varargin")
    function->setAttr(attr::varargin, builder.getUnitAttr());
  builder.setInsertionPointToEnd(function.addEntryBlock());
}

mlir::func::FuncOp Emitter::emit(llvm::StringRef symbol,
                                 const ModuleEmitter::Captures &captures,
                                 llvm::function_ref<void()> prologue) {
  locate(routine.anonymous ? routine.anonymous->loc : routine.function->loc);
  declare(symbol, captures.numShared + captures.slots.size());
  prologue();
  // The evaluator enters a method, and says whose it is. A handle does not.
  if (auto owner = function->getAttrOfType<mlir::StringAttr>(classAttribute);
      owner && !program.isMethod(routine))
    perform("enter_class_", text(owner));
  createVariables(captures);
  if (hasFrame)
    frame = openFrameOfVariables();
  finish(routine.anonymous ? emitAnonymousBody() : emitBody());
  return function;
}

Values Emitter::emitBody() {
  const Function &source = *routine.function;
  exit = addBlock();
  emitBlock(source.body);
  locate(source.endLoc);
  jump(exit);
  enter(exit);

  Values results;
  llvm::SmallVector<llvm::StringRef> names;
  for (const Parameter &output : source.outputs) {
    results.push_back(output.slot == noSlot ? undefined() : load(output.slot));
    names.push_back(output.name);
  }
  if (!names.empty())
    function->setAttr(attr::results, builder.getStrArrayAttr(names));
  if (source.hasVarargout())
    function->setAttr(attr::varargout, builder.getUnitAttr());
  return results;
}

/// A call passes on the `nargout` that the anonymous function was given.
Values Emitter::emitAnonymousBody() {
  const Expr &body = *routine.anonymous->body;
  std::optional<Chain> chain = Chain::match(body);
  if (!chain)
    return {emit(body)};
  std::optional<Callee> callee =
      variables[chain->head->slot].slot ? std::nullopt : getCallee(*chain);
  if (callee && callee->row && callee->row->rules.results == 1 &&
      callee->row->rules.effects == runtime::Effects::None)
    return {emit(body)};

  function->setAttr(attr::varargout, builder.getUnitAttr());
  Value nargout = emitCount("nargout");
  auto emitOne = [&] { return Values{emit(body), undefined()}; };
  auto emitNone = [&] {
    Value result = emit(body, {Demand::Statement}).front();
    if (result.getType() == listType)
      result = perform("first_", result);
    return Values{result, undefined()};
  };
  auto emitSeveral = [&] {
    Value list = emit(body, {Demand::Counted, 1, nargout}).front();
    return Values{perform("first_", list), builtin("rest_", list)};
  };
  return choose(test("eq", {nargout, number(1)}), emitOne, [&] {
    return choose(test("eq", {nargout, number(0)}), emitNone, emitSeveral);
  });
}

void Emitter::finish(ValueRange results) {
  if (frame)
    perform("close_frame_", frame);
  keepVariables();
  mlir::func::ReturnOp::create(builder, results);
  function.setType(
      builder.getFunctionType(function.getArgumentTypes(), results.getTypes()));
  mlir::IRRewriter rewriter(builder);
  (void)mlir::eraseUnreachableBlocks(rewriter, function.getBody());
  // Only those blocks used some variables, and mem2reg leaves an unused slot.
  for (SlotOp slot : llvm::make_early_inc_range(function.getOps<SlotOp>()))
    if (slot->use_empty())
      slot.erase();
}
