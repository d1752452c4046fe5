// --mat-infer-shapes, --mat-version-blocks and --mat-version-functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/Transforms/Passes.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

namespace mat {
#define GEN_PASS_DEF_INFERSHAPESPASS
#define GEN_PASS_DEF_VERSIONBLOCKSPASS
#define GEN_PASS_DEF_VERSIONFUNCTIONSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static SmallVector<Type> refineAll(TypeRange declared, const Facts &facts) {
  SmallVector<Type> types;
  for (auto [type, known] : llvm::zip(declared, facts))
    types.push_back(refine(type, known.getFact()));
  return types;
}

std::string ModuleEmitter::makeName(const Twine &stem) {
  std::string name = stem.str();
  for (unsigned count = 1; !names.insert(name).second; ++count)
    name = (stem + "." + Twine(count)).str();
  return name;
}

func::FuncOp ModuleEmitter::require(Specialization &specialization) {
  if (specialization.emitted)
    return specialization.emitted;
  func::FuncOp original = specialization.source->function;
  func::FuncOp function = specialization.emitted =
      original.cloneWithoutRegions();
  module.push_back(function);
  pending.push_back(&specialization);
  if (&specialization == specialization.source->root)
    return function;

  Builder builder(module);
  SmallVector<Type> results =
      specialization.results
          ? refineAll(original.getResultTypes(), *specialization.results)
          : llvm::to_vector(original.getResultTypes());
  if (specialization.exits.size() > 1) {
    // An array would be allocated for a result that is a scalar at this exit.
    for (auto [result, declared] :
         llvm::zip(results, original.getResultTypes()))
      if (!getFact(result).shape.isScalar())
        result = declared;
    results.push_back(builder.getI64Type());
  }
  if (specialization.mayLeave) {
    results.push_back(builder.getI1Type());
    function->setAttr(attr::mayLeave, builder.getUnitAttr());
  }
  function.setType(builder.getFunctionType(
      refineAll(original.getArgumentTypes(), specialization.parameters),
      results));
  function->setAttr(attr::name, builder.getStringAttr(getSourceName(original)));
  function->removeAttr(attr::entry);
  function.setSymName(makeName(original.getSymName()));
  function.setPrivate();
  return function;
}

void ModuleEmitter::requireCallees(Operation *op) {
  for (NamedAttribute named : op->getAttrs())
    if (auto symbol = dyn_cast<FlatSymbolRefAttr>(named.getValue()))
      if (Source *callee = specializer.find(symbol.getAttr()))
        require(specializer.getRoot(*callee));
}

void ModuleEmitter::drain() {
  for (; !pending.empty(); pending.pop_front()) {
    Specialization &specialization = *pending.front();
    Source &source = *specialization.source;
    if (&specialization == source.root)
      specializer.analyze(specialization);
    std::string resumerName = emitBody(*this, specialization);
    if (resumerName.empty())
      continue;
    resumers[&source].emplace_back(&specialization, resumerName);
    // The continuation will call these. Those that it cannot reach go later.
    source.function.walk([&](Operation *op) { requireCallees(op); });
  }
}

void ModuleEmitter::run() {
  func::FuncOp entry = getEntry(module);
  SmallVector<OwningOpRef<func::FuncOp>> originals;
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    names.insert(function.getSymName());
    if (function.isExternal())
      continue;
    function->remove();
    originals.emplace_back(function);
  }
  for (OwningOpRef<func::FuncOp> &function : originals)
    if (function->isPublic() || *function == entry)
      require(
          specializer.getRoot(*specializer.find(function->getSymNameAttr())));
  drain();

  for (auto &[source, users] : resumers) {
    func::FuncOp continuation = buildContinuation(
        *source, makeName(source->function.getSymName() + ".continue"));
    module.push_back(continuation);
    for (auto &[specialization, name] : users)
      module.push_back(buildResumer(*specialization, continuation, name));
  }
}

static void specialize(ModuleOp module, Policy policy) {
  policy.limit = std::max(policy.limit, 1u);
  Specializer specializer(module, policy);
  ModuleEmitter(module, specializer).run();
}

namespace {
struct InferShapesPass : mat::impl::InferShapesPassBase<InferShapesPass> {
  using Base::Base;
  void runOnOperation() override { specialize(getOperation(), {versionLimit}); }
};

struct VersionBlocksPass : mat::impl::VersionBlocksPassBase<VersionBlocksPass> {
  using Base::Base;
  void runOnOperation() override {
    specialize(getOperation(), {versionLimit, heuristic, seed,
                                /*versionsFunctions=*/false, hotOnly});
  }
};

struct VersionFunctionsPass
    : mat::impl::VersionFunctionsPassBase<VersionFunctionsPass> {
  using Base::Base;
  void runOnOperation() override {
    specialize(getOperation(), {versionLimit, heuristic, seed,
                                /*versionsFunctions=*/true, hotOnly});
  }
};
} // namespace
