// --profile-generate and --profile-use.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A profile only ever becomes hints, which inference turns into tests. So no
// profile, of this program or another, can change a result.

#include "Profile.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Builtins/ProfileFormat.h"
#include "MatDialect/IR/Handles.h"
#include "MatDialect/Transforms/VersioningHints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mat;

static constexpr StringLiteral countAttribute = "mat.count";

/// A site is named by its place in its file, so that the program may move.
static std::string nameSite(FileLineColLoc place, StringRef role,
                            size_t number) {
  std::string site;
  llvm::raw_string_ostream os(site);
  os.write_escaped(llvm::sys::path::filename(place.getFilename()))
      << ':' << place.getLine() << ':' << place.getColumn() << ' ' << role
      << ' ' << number + 1;
  return site;
}

/// Calls `visit`, with `builder` just after the definition, for each value
/// whose class inference may fail to find.
static void
forEachSite(ModuleOp module,
            function_ref<void(OpBuilder &, StringRef, Value)> visit) {
  OpBuilder builder(module.getContext());
  auto visitAll = [&](Location loc, StringRef role, ValueRange values) {
    auto place = loc->findInstanceOf<FileLineColLoc>();
    for (auto [number, value] : llvm::enumerate(values)) {
      if (!place || !isa<BoxType>(value.getType()) || value.use_empty())
        continue;
      visit(builder, nameSite(place, role, number), value);
    }
  };
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    for (Operation *op :
         llvm::to_vector(llvm::make_pointer_range(function.getOps()))) {
      builder.setInsertionPointAfter(op);
      if (auto builtin = dyn_cast<BuiltinOp>(op)) {
        if (!*builtin.getRow().rules.classes)
          visitAll(op->getLoc(), builtin.getName(), op->getResults());
      } else if (isa<IndexOp, CallOp>(op)) {
        visitAll(op->getLoc(), op->getName().stripDialect(), op->getResults());
      }
    }
    builder.setInsertionPointToStart(&function.front());
    visitAll(function.getLoc(), "parameter", function.getArguments());
  }
}

/// Calls `visit` with each loop, and the site that counts its trips.
static void forEachLoop(ModuleOp module,
                        function_ref<void(StringRef, CFGLoop &)> visit) {
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    Loops loops(function);
    for (CFGLoop *loop : loops.getAll())
      if (auto place = loop->getHeader()
                           ->back()
                           .getLoc()
                           ->findInstanceOf<FileLineColLoc>())
        visit(nameSite(place, "trip", 0), *loop);
  }
}

LogicalResult driver::instrument(ModuleOp module, StringRef path) {
  auto perform = [](OpBuilder &builder, Location loc, StringRef name,
                    StringRef text, ValueRange rest) {
    SmallVector<Value> arguments{
        ConstantOp::create(builder, loc, builder.getStringAttr(text))};
    llvm::append_range(arguments, rest);
    BuiltinOp::create(builder, loc, name, arguments, 0);
  };
  func::FuncOp entry = getEntry(module);
  if (!entry || entry.isExternal())
    return module.emitError("there is no function to start a profile in");
  forEachSite(module, [&](OpBuilder &builder, StringRef site, Value value) {
    perform(builder, value.getLoc(), observeBuiltin, site, value);
  });
  forEachLoop(module, [&](StringRef site, CFGLoop &loop) {
    SmallVector<Block *> latches;
    loop.getLoopLatches(latches);
    for (Block *latch : latches) {
      OpBuilder builder(latch->getTerminator());
      perform(builder, latch->back().getLoc(), observeBuiltin, site, {});
    }
  });
  OpBuilder builder = OpBuilder::atBlockBegin(&entry.front());
  perform(builder, builder.getUnknownLoc(), "open_profile_", path, {});
  module->setAttr(profiledAttribute, builder.getUnitAttr());
  return success();
}

namespace {
struct Sighting {
  Fact fact;
  uint64_t count;
};

class Profile {
public:
  explicit Profile(ModuleOp module);

  LogicalResult read(StringRef path);
  void leaveHint(OpBuilder &builder, StringRef site, Value value);
  void leaveTripCount(StringRef site, CFGLoop &loop);

private:
  std::optional<Fact> parseKind(StringRef kind) const;

  MLIRContext *context;
  /// Null for a name that does not tell its target from all others.
  llvm::StringMap<Attribute> targets;
  llvm::StringMap<SmallVector<Sighting, 1>> sites;
};
} // namespace

Profile::Profile(ModuleOp module) : context(module.getContext()) {
  // The evaluator, or the caller of a library, can make a handle of any name.
  func::FuncOp entry = getEntry(module);
  if (module->hasAttr(attr::needsEvaluator) || !entry ||
      !entry->hasAttr(attr::entry))
    return;
  SymbolTable symbols(module);
  module.walk([&](ClosureOp op) {
    StringRef name = getTargetName(op.getCallee(), [&](StringAttr symbol) {
      return symbols.lookup<func::FuncOp>(symbol);
    });
    auto [known, isNew] = targets.try_emplace(name, op.getCallee());
    if (known->second != op.getCallee() || !llvm::isASCII(name))
      known->second = nullptr;
  });
}

std::optional<Fact> Profile::parseKind(StringRef kind) const {
  if (kind == "undefined")
    return Fact::undefined();
  if (kind == "other")
    return Fact{ClassSet(Class::Sparse) | Class::String | Class::Object |
                Class::Reference}
        .normalized();
  auto [name, form] = kind.split(' ');
  std::optional<Class> cls = parseClass(name);
  if (cls == Class::Function && !form.empty()) {
    Fact handle = Fact::scalar(Class::Function);
    handle.constant = targets.lookup(form);
    return handle;
  }
  if (!cls ||
      !(ClassSet::plain() | Class::Struct | Class::Cell).intersects(*cls))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Fact>>(form)
      .Case("scalar", Fact::scalar(*cls))
      .Case("column", Fact::of(*cls, Shape::matrix({}, Extent::of(1))))
      .Case("row", Fact::of(*cls, Shape::matrix(Extent::of(1))))
      .Case("matrix", Fact::of(*cls, Shape::matrix()))
      .Case("array", Fact::of(*cls))
      .Case("complex", Fact{*cls}.normalized())
      .Default(std::nullopt);
}

LogicalResult Profile::read(StringRef path) {
  auto refuse = [&](unsigned line, const Twine &why) {
    return emitError(FileLineColLoc::get(context, path, line, 1), why);
  };
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return emitError(UnknownLoc::get(context))
           << "cannot read the profile '" << path
           << "': " << file.getError().message();
  runtime::ParsedProfile parsed = runtime::parseProfile((*file)->getBuffer());
  if (!parsed.problem.empty())
    return refuse(parsed.line, parsed.problem);
  for (const runtime::ProfileRow &row : parsed.rows) {
    std::optional<Fact> fact = parseKind(row.kind);
    if (!fact)
      return refuse(row.line,
                    "the profile is damaged: this line names no kind of value");
    sites[row.site].push_back({*fact, row.count});
  }
  return success();
}

void Profile::leaveHint(OpBuilder &builder, StringRef site, Value value) {
  constexpr size_t maxKinds = 4;
  SmallVector<Sighting, 1> seen = sites.lookup(site);
  if (seen.empty())
    return;
  // A vector among matrices is one of them.
  for (Sighting &narrow : seen)
    for (Sighting &wide : seen)
      if (!narrow.fact.shape.isScalar() && &narrow != &wide && wide.count &&
          wide.fact.isReal() && narrow.fact.implies(wide.fact))
        wide.count += std::exchange(narrow.count, 0);
  llvm::stable_sort(seen, [](auto &a, auto &b) { return a.count > b.count; });
  SmallVector<Type> types;
  uint64_t total = 0;
  for (const Sighting &sighting : seen) {
    total += sighting.count;
    if (sighting.count && types.size() < maxKinds)
      types.push_back(BoxType::get(context, sighting.fact));
  }
  auto hint = ExpectOp::create(builder, value.getLoc(), Guess::Scalar, value);
  hint->setAttr(likelyAttribute, builder.getTypeArrayAttr(types));
  hint->setAttr(countAttribute, builder.getI64IntegerAttr(total));
}

void Profile::leaveTripCount(StringRef site, CFGLoop &loop) {
  if (SmallVector<Sighting, 1> seen = sites.lookup(site); !seen.empty())
    loop.getHeader()->back().setAttr(
        countAttribute, Builder(context).getI64IntegerAttr(seen.front().count));
}

void driver::forEachCount(ModuleOp module,
                          function_ref<void(Location, uint64_t)> visit) {
  module.walk([&](ExpectOp hint) {
    if (auto count = hint->getAttrOfType<IntegerAttr>(countAttribute))
      visit(hint.getLoc(), count.getInt());
  });
  forEachLoop(module, [&](StringRef, CFGLoop &loop) {
    if (auto trips =
            loop.getHeader()->back().getAttrOfType<IntegerAttr>(countAttribute))
      for (Block *block : loop.getBlocks())
        for (Operation &op : *block)
          visit(op.getLoc(), trips.getInt());
  });
}

LogicalResult driver::applyProfile(ModuleOp module, StringRef path) {
  Profile profile(module);
  if (failed(profile.read(path)))
    return failure();
  forEachSite(module, [&](OpBuilder &builder, StringRef site, Value value) {
    profile.leaveHint(builder, site, value);
  });
  forEachLoop(module, [&](StringRef site, CFGLoop &loop) {
    profile.leaveTripCount(site, loop);
  });
  return success();
}
