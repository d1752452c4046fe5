// How a function is called in Fortran.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interface.h"

#include "MatDialect/Builtins/Builtin.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

Interface *Interfaces::getCallee(Operation *op) {
  auto name = op->getAttrOfType<FlatSymbolRefAttr>("callee");
  auto found = name ? all.find(symbols.lookup(name.getAttr())) : all.end();
  return found == all.end() ? nullptr : &found->second;
}

bool Interfaces::isPure(Operation *op) {
  if (isa<func::CallOp>(op))
    return getCallee(op)->isPure;
  auto builtin = dyn_cast<BuiltinOp>(op);
  if (builtin && builtin.getRow().rules.effects != runtime::Effects::None)
    return llvm::is_contained({"error", "assert"}, builtin.getName());
  // A handle or an object may run any code.
  ClassSet active =
      ClassSet::between(Class::Function, Class::List) | Class::Cell;
  return !isa<CallOp, KeepOp>(op) &&
         (!isa<BuiltinOp, IndexOp, AssignOp, DeleteOp, EndOp, TruthOp>(op) ||
          llvm::none_of(op->getOperands(), [&](Value operand) {
            return factOf(operand).mayBe(active);
          }));
}

/// A caller in Fortran expects a double to be real, whatever its values.
static void publish(Storage &storage, const Fact &fact) {
  if (isInteger(storage.kind) && fact.mayBe(Class::Double))
    storage.kind = Kind::Double;
}

/// Pairs each parameter with the result of its name, if one array can be both.
static void findPartners(Interface &interface) {
  for (auto [index, result] : llvm::enumerate(interface.results))
    for (auto [position, parameter] : llvm::enumerate(interface.parameters)) {
      Storage &in = parameter.storage, &out = result.storage;
      if (parameter.name != result.name || parameter.partner ||
          in.dims != out.dims || in.isOptional || out.isOptional ||
          (!in.dims && interface.results.size() == 1) ||
          std::min(in.kind, out.kind) == Kind::None ||
          std::max(in.kind, out.kind) >= Kind::Text ||
          isLogical(in.kind) != isLogical(out.kind) ||
          (in.kind == Kind::Single) != (out.kind == Kind::Single))
        continue;
      // Whole numbers of another class than double have only one kind.
      if (factOf(interface.function.getArgument(position)).classes !=
          getFact(interface.function.getResultTypes()[index]).classes)
        continue;
      in = out = in.join(out);
      parameter.partner = index;
      result.partner = position;
    }
}

void Interfaces::describe(Interface &interface, Mode mode) {
  func::FuncOp function = interface.function;
  for (BlockArgument argument : function.getArguments()) {
    Dummy &dummy = interface.parameters.emplace_back(
        Dummy{getVariableName(argument).str(),
              Storage::of(factOf(argument), mode.usesRuntime)});
    if (interface.isExported)
      publish(dummy.storage, factOf(argument));
    else if (argument.use_empty())
      dummy.storage = {};
  }
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    bool isFlag = function->hasAttr(attr::mayLeave) &&
                  index + 1 == function.getNumResults();
    Dummy &dummy = interface.results.emplace_back(
        Dummy{isFlag ? "as_expected" : getResultName(function, index).str(),
              Storage::of(getFact(type), mode.usesRuntime)});
    if (interface.isExported)
      publish(dummy.storage, getFact(type));
    if (isFlag && !mode.usesRuntime)
      interface.results.pop_back();
  }
  if (!interface.isExported)
    findPartners(interface);
}

void Interfaces::findImpurity(Mode mode) {
  for (bool changed = true; changed;) {
    changed = false;
    for (auto &[function, interface] : all)
      if (interface.isPure &&
          (mode.unwinds ||
           llvm::any_of(interface.function.getOps(), [&](Operation &op) {
             return !isPure(&op) || function->hasAttr(attr::continuation);
           }))) {
        interface.isPure = false;
        changed = true;
      }
  }
}

Interfaces::Interfaces(ModuleOp module, ArrayRef<func::FuncOp> roots, Mode mode,
                       bool isLibrary)
    : symbols(module) {
  for (func::FuncOp root : roots)
    all[root] = {.function = root, .isExported = isLibrary};
  bool hasHandles = false;
  for (size_t next = 0; next < all.size(); ++next)
    all.begin()[next].first->walk([&](Operation *op) {
      hasHandles |= isa<ClosureOp, CallOp>(op);
      auto name = op->getAttrOfType<FlatSymbolRefAttr>("callee");
      if (auto callee =
              name ? symbols.lookup<func::FuncOp>(name.getAttr()) : nullptr)
        all.try_emplace(callee, Interface{callee});
    });
  Hotness hotness(module);
  for (auto &[function, interface] : all) {
    describe(interface, mode);
    interface.isRecursive = hasHandles ||
                            hotness.isRecursive(interface.function) ||
                            function->hasAttr(attr::continuation);
  }
  findImpurity(mode);
  for (auto &[function, interface] : all) {
    ArrayRef<Dummy> results = interface.results;
    interface.isFunction =
        interface.isPure && results.size() == 1 && !results[0].partner &&
        !results[0].storage.isOptional && !results[0].storage.isBox() &&
        results[0].storage.kind != Kind::None;
  }
}
