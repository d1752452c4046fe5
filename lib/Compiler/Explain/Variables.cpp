// The class and shape that each assignment gives its variable.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Explanation.h"

#include "MatDialect/Runtime/Dispatch.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

static constexpr StringLiteral variableAttribute = "mat.variable";

static std::string describeClasses(const Fact &fact) {
  constexpr size_t maxListed = 3;
  SmallVector<Class> classes = fact.classes.members();
  if (classes.size() > maxListed)
    return fact.isPlain() ? "numeric of unknown class" : "unknown";
  std::string text = llvm::join(llvm::map_range(classes, spell), " or ");
  if (!fact.isReal() && fact.mayBe(ClassSet::floats()))
    return text + " (maybe complex)";
  return fact.is(Class::Double) && fact.shape.isScalar() &&
                 fact.range.isExactInteger()
             ? text + " (whole)"
             : text;
}

std::string explaining::describe(const Fact &given) {
  Fact fact = given.restrictedTo(ClassSet::defined());
  std::optional<unsigned> rank = fact.shape.rank();
  if (!rank || fact.is(Class::Function))
    return describeClasses(fact) + (fact.isPlain() ? ", of unknown shape" : "");
  auto extents = llvm::map_range(llvm::seq(*rank), [&](unsigned dim) {
    Extent extent = fact.shape[dim];
    return extent.isConstant() ? std::to_string(extent.least) : "?";
  });
  return llvm::join(extents, "x") + ' ' + describeClasses(fact);
}

void explaining::probeVariables(ModuleOp module) {
  module.walk([](WriteOp write) {
    auto slot = write.getSlot().getDefiningOp<SlotOp>();
    if (!slot || slot.getName().empty() || !llvm::isAlpha(slot.getName()[0]))
      return;
    OpBuilder builder(write);
    KeepOp::create(builder, write.getLoc(), write.getValue())
        ->setAttr(variableAttribute, slot.getNameAttr());
  });
}

void explaining::readProbes(ModuleOp module, Explanation &explanation) {
  // The versions of a block are one assignment to the reader, unless they
  // differ in class.
  std::map<std::tuple<unsigned, unsigned, StringRef>, std::map<uint32_t, Fact>>
      joined;
  constexpr uint32_t emptyMatrix = 0;
  for (func::FuncOp function : getUsualFunctions(module))
    for (KeepOp probe : function.getOps<KeepOp>()) {
      auto name = probe->getAttrOfType<StringAttr>(variableAttribute);
      Fact fact = getFact(probe.getValue()).restrictedTo(ClassSet::defined());
      // The variables of a library function that was inlined are not the
      // user's.
      auto innermost = probe.getLoc()->findInstanceOf<FileLineColLoc>();
      std::optional<Place> place =
          explanation.locate(innermost ? Location(innermost) : probe.getLoc());
      if (!name || !place || fact.isImpossible() || fact.is(Class::Reference))
        continue;
      bool isEmpty = fact.shape.product().is(0) && fact.is(Class::Double);
      Fact &all =
          joined[{place->file, place->line, name}]
              .try_emplace(isEmpty ? emptyMatrix : fact.classes.raw(), fact)
              .first->second;
      all = all.join(fact);
    }
  for (auto &[key, facts] : joined) {
    // A loop without trips leaves its variable empty, which is no news.
    if (facts.size() > 1)
      facts.erase(emptyMatrix);
    auto [file, line, name] = key;
    for (const Fact &fact : llvm::make_second_range(facts))
      explanation.variables[{file, line}][name.str()].insert(describe(fact));
  }
}
