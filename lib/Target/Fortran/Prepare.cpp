// The passes that come before printing.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The printer takes over after inference. Unboxing would take whole-array
// operations apart, and inlining and sharing would lose functions and names.

#include "Prepare.h"

#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Transforms/Adjoints.h"
#include "MatDialect/Transforms/Exports.h"
#include "MatDialect/Transforms/Passes.h"

#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

SmallVector<func::FuncOp> fortran::getRoots(ModuleOp module, bool isLibrary) {
  if (!isLibrary)
    return {getEntry(module)};
  return llvm::map_to_vector(getExports(module),
                             std::mem_fn(&Export::function));
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

/// Whether `write` gives the variable of a loop the `[]` that it keeps if the
/// loop makes no trip.
static bool clearsLoopVariable(WriteOp write) {
  auto constant = write.getValue().getDefiningOp<ConstantOp>();
  auto jump = dyn_cast<cf::BranchOp>(write->getBlock()->getTerminator());
  auto header =
      jump ? dyn_cast<ForOp>(jump.getDest()->getTerminator()) : nullptr;
  return constant && header && factOf(constant).shape.product().is(0) &&
         llvm::any_of(header.getBody()->getOps<WriteOp>(), [&](WriteOp other) {
           return other.getSlot() == write.getSlot() &&
                  other.getValue().getDefiningOp<RangeElementOp>();
         });
}

static void setName(OpResult result, StringAttr name) {
  Operation *op = result.getOwner();
  Builder builder(op);
  SmallVector<Attribute> names(op->getNumResults(), builder.getStringAttr(""));
  if (auto earlier = op->getAttrOfType<ArrayAttr>(variablesAttribute))
    names.assign(earlier.begin(), earlier.end());
  names[result.getResultNumber()] = name;
  op->setAttr(variablesAttribute, builder.getArrayAttr(names));
  // A call is made anew by the passes, which keep only its location.
  auto earlier = dyn_cast<FusedLoc>(op->getLoc());
  if (isa<CallOp, IndexOp>(op))
    op->setLoc(
        builder.getFusedLoc(earlier ? earlier.getLocations()[0] : op->getLoc(),
                            builder.getArrayAttr(names)));
}

void fortran::markVariables(func::FuncOp function, Mode mode) {
  for (WriteOp write : llvm::to_vector(function.getOps<WriteOp>())) {
    auto slot = write.getSlot().getDefiningOp<SlotOp>();
    Value value = write.getValue();
    OpBuilder builder(write);
    if (!slot || value.getDefiningOp<UndefinedOp>())
      continue;
    auto parameter = dyn_cast<BlockArgument>(resolve(value));
    if (mode.stopsOnGuess && clearsLoopVariable(write)) {
      write.getValueMutable().assign(
          UndefinedOp::create(builder, write.getLoc(), value.getType()));
    } else if (parameter && parameter.getOwner()->isEntryBlock() &&
               getVariableName(parameter).empty()) {
      parameter.setLoc(NameLoc::get(slot.getNameAttr(), parameter.getLoc()));
    } else if (isa_and_present<BuiltinOp, IndexOp, AssignOp, DeleteOp, CallOp,
                               ClosureOp, RangeElementOp>(
                   value.getDefiningOp()) &&
               getVariableName(value).empty()) {
      setName(cast<OpResult>(value), slot.getNameAttr());
    } else {
      Value copy =
          CastOp::create(builder, write.getLoc(), value.getType(), value);
      setName(cast<OpResult>(copy), slot.getNameAttr());
      write.getValueMutable().assign(copy);
    }
  }
}

//===----------------------------------------------------------------------===//
// Guesses
//===----------------------------------------------------------------------===//

/// Whether `value`, give or take a little, is an extent or the end of a range
/// of whole numbers.
static bool isUsedAsSize(Value value, SymbolTable &symbols) {
  auto isWholeOrGiven = [&](Value other, Value given) {
    std::optional<double> number = factOf(other).scalarValue();
    return other == given || (number && *number == std::floor(*number));
  };
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next)
    for (OpOperand &use : reached[next].getUses()) {
      Operation *user = use.getOwner();
      auto builtin = dyn_cast<BuiltinOp>(user);
      StringRef name = builtin ? builtin.getName() : "";
      bool isPlain = llvm::all_of(user->getOperands(), [&](Value other) {
        return isWholeOrGiven(other, use.get());
      });
      if ((builtin && isFill(builtin)) ||
          ((isa<RangeCountOp>(user) || name == "colon") && isPlain))
        return true;
      if (isa<CastOp, DefinedOp>(user) ||
          (isPlain && (name == "plus" || name == "minus")))
        reached.insert(user->getResult(0));
      else if (auto call = dyn_cast<func::CallOp>(user))
        reached.insert(symbols.lookup<func::FuncOp>(call.getCallee())
                           .getArgument(use.getOperandNumber()));
    }
  return false;
}

/// A program reads such an argument as an integer, and a library checks it.
static void guessSizes(func::FuncOp root, bool isLibrary) {
  SymbolTable symbols(root->getParentOp());
  for (CastOp promise : llvm::to_vector(root.getOps<CastOp>())) {
    Fact fact = getFact(promise.getType());
    if (!promise->hasAttr(promiseAttribute) || !fact.is(Class::Double) ||
        !fact.isRealScalar() || !isUsedAsSize(promise, symbols))
      continue;
    Operation *plain = *promise->user_begin();
    OpBuilder builder(plain->getBlock(), std::next(plain->getIterator()));
    if (isLibrary)
      ExpectOp::create(builder, root.getLoc(), Guess::Whole,
                       plain->getResult(0));
    else
      promise.getResult().setType(BoxType::get(
          root.getContext(),
          Fact::scalar(Class::Double, Interval::whole(0, maxSizeArgument))));
  }
}

/// A column that a store might turn into a row would need a rank of two.
static void guessColumns(ModuleOp module) {
  Hotness hotness(module);
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    for (AssignOp store : function.getOps<AssignOp>())
      if (hotness.reachesHotCode(function) &&
          getSubscripts(store).size() == 1 && !isLiteral(store.getBase())) {
        OpBuilder builder(store);
        ExpectOp::create(builder, store.getLoc(), Guess::Column,
                         store.getBase());
      }
}

/// Without `--export`, the words of a command line are numbers or text.
static void typeEntry(func::FuncOp entry, const Options &options) {
  SmallVector<Fact> facts(getNumParameters(entry), Fact::scalar(Class::Double));
  if (options.words) {
    facts.resize(std::min(facts.size(), options.words->size()));
    for (auto [fact, word] : llvm::zip(facts, *options.words))
      if (double number; !llvm::to_float(word, number))
        fact = Fact::of(Class::Char, Shape::matrix({0, 1}));
  }
  assumeArguments(entry, facts);
}

//===----------------------------------------------------------------------===//
// One procedure for each function
//===----------------------------------------------------------------------===//

/// On a function, and so on its specializations: its first symbol.
static constexpr StringLiteral originAttribute = "mat.origin";

/// The facts that all calls of some functions are to pass.
using Widest = llvm::StringMap<SmallVector<Fact, 0>>;

/// Hides from inference whatever the arguments of calls have beyond `widest`.
static void widenArguments(ModuleOp module, const Widest &widest) {
  module.walk([&](func::CallOp call) {
    OpBuilder builder(call);
    for (auto [use, fact] :
         llvm::zip(call->getOpOperands(), widest.lookup(call.getCallee()))) {
      auto hidden = UnrealizedConversionCastOp::create(
          builder, call.getLoc(), BoxType::get(call.getContext(), fact),
          use.get());
      use.set(CastOp::create(builder, call.getLoc(), use.get().getType(),
                             hidden.getResult(0)));
    }
  });
}

/// Takes that back. Gives whether each argument is what it was said to be.
static bool checkArguments(ModuleOp module) {
  bool areRight = true;
  module.walk([&](UnrealizedConversionCastOp op) {
    Value given = op.getOperand(0);
    if (!op->getParentOp()->hasAttr(attr::continuation))
      areRight &= factOf(given).implies(getFact(op.getResult(0)));
    op.getResult(0).replaceAllUsesWith(given);
    op.erase();
  });
  return areRight;
}

/// Joins the parameters of the specializations of each function that differ
/// only in range or extent. Gives whether there were any.
static bool joinSpecializations(ModuleOp module, Widest &widest, Mode mode) {
  llvm::StringMap<SmallVector<func::FuncOp>> families;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    if (auto origin = function->getAttrOfType<StringAttr>(originAttribute);
        origin && !function->hasAttr(attr::counts))
      families[origin].push_back(function);
  bool changed = false;
  for (auto &[origin, members] : families) {
    // The original is called with boxes, which nothing could be joined with.

    bool hasOriginal = llvm::any_of(members, [&](func::FuncOp member) {
      return member.getSymName() == origin;
    });
    if (members.size() < 2 || hasOriginal)
      continue;
    SmallVector<Fact, 0> joined = llvm::map_to_vector<0>(
        members[0].getArgumentTypes(), [](Type type) { return getFact(type); });
    bool isAlike = true;
    for (func::FuncOp member : members)
      for (auto [fact, type] : llvm::zip(joined, member.getArgumentTypes())) {
        Fact own = getFact(type);
        isAlike &=
            fact == own ||
            (fact.classes == own.classes && getDims(fact) == getDims(own) &&
             !Storage::of(fact.join(own), mode.usesRuntime).isBox());
        fact = fact.join(own);
      }
    if (isAlike && widest[origin] != joined) {
      widest[origin] = joined;
      changed = true;
    }
  }
  return changed;
}

static LogicalResult apply(ModuleOp module,
                           function_ref<void(OpPassManager &)> build) {
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  build(passes);
  return passes.run(module);
}

/// Inference makes a copy of a function for each range of its arguments. A
/// reader wants one, so it is run again with those ranges joined.
static OwningOpRef<ModuleOp> infer(ModuleOp module, Mode mode) {
  constexpr unsigned maxRounds = 5;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    function->setAttr(originAttribute, function.getSymNameAttr());
  Widest widest;
  OwningOpRef<ModuleOp> best;
  for (unsigned round = 0; round < maxRounds; ++round) {
    OwningOpRef<ModuleOp> attempt = module.clone();
    widenArguments(*attempt, widest);
    if (failed(apply(*attempt, [](OpPassManager &passes) {
          passes.addPass(createInferShapesPass());
        })))
      return {};
    if (!checkArguments(*attempt))
      break;
    best = std::move(attempt);
    OwningOpRef<ModuleOp> usual = best->clone();
    usual->walk([](GuardOp guard) { guard.erase(); });
    if (failed(apply(*usual,
                     [](OpPassManager &passes) {
                       passes.addPass(createSymbolDCEPass());
                     })) ||
        !joinSpecializations(*usual, widest, mode))
      break;
  }
  return best;
}

static bool isInferred(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        return isa<GuardOp, BoxOp, UnboxOp>(op) ||
                       llvm::any_of(op->getResultTypes(),
                                    llvm::IsaPred<ArrayType, FloatType>)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whoever calls a root asks for all its results, or for none.
static void fixNargout(func::FuncOp root, bool isLibrary) {
  if (SymbolTable::symbolKnownUseEmpty(root, root->getParentOp()))
    for (NargoutOp op : llvm::to_vector(root.getOps<NargoutOp>())) {
      OpBuilder builder(op);
      op.getResult().replaceAllUsesWith(ConstantOp::create(
          builder, op.getLoc(),
          builder.getF64FloatAttr(isLibrary ? root.getNumResults() : 0)));
      op.erase();
    }
}

OwningOpRef<ModuleOp> fortran::prepare(ModuleOp original, Mode mode,
                                       const Options &options) {
  OwningOpRef<ModuleOp> module = original.clone();
  bool infers = options.optimizes && !isInferred(*module),
       guesses = infers && (mode.usesRuntime || mode.stopsOnGuess);
  if (func::FuncOp entry = getEntry(*module);
      mode.stopsOnGuess && infers && !options.isLibrary &&
      !entry->hasAttr(signatureAttribute) && getNumParameters(entry))
    typeEntry(entry, options);
  for (func::FuncOp root : getRoots(*module, options.isLibrary))
    fixNargout(root, options.isLibrary);
  for (func::FuncOp function : module->getOps<func::FuncOp>()) {
    splitAdjointProducts(function, [](BuiltinOp) { return true; });
    markVariables(function, mode);
  }
  if (failed(apply(*module, [](OpPassManager &passes) {
        passes.addNestedPass<func::FuncOp>(createMem2Reg());
        passes.addPass(createResolveCallsPass());
        passes.addPass(createSymbolDCEPass());
      })))
    return {};

  for (func::FuncOp root : getRoots(*module, options.isLibrary)) {
    // Without the runtime all code must be typed, so all of it counts as hot.
    if (!mode.usesRuntime)
      root->setAttr(repeatedAttribute, UnitAttr::get(root.getContext()));
    if (guesses && (options.isLibrary || mode.stopsOnGuess))
      guessSizes(root, options.isLibrary);
  }
  if (guesses) {
    if (failed(apply(*module, [](OpPassManager &passes) {
          passes.addPass(createSpeculatePass());
        })))
      return {};
    guessColumns(*module);
  }
  if (infers && !(module = infer(*module, mode)))
    return {};
  tidy(*module, mode, options.isLibrary);
  return module;
}
