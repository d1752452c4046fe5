// --profile-generate and --profile-use.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A profile only ever becomes hints, which inference turns into tests. So no
// profile, of this program or another, can change a result.

#include "Profile.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/IR/Handles.h"
#include "MatDialect/Transforms/VersioningHints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mat;

static constexpr StringLiteral countAttribute = "mat.count";

/// Calls `visit`, with `builder` just after the definition, for each value
/// whose class inference may fail to find. A site is named by its place in its
/// file, so that the program may move.
static void
forEachSite(ModuleOp module,
            function_ref<void(OpBuilder &, StringRef, Value)> visit) {
  OpBuilder builder(module.getContext());
  auto visitAll = [&](Location loc, StringRef role, ValueRange values) {
    auto place = loc->findInstanceOf<FileLineColLoc>();
    for (auto [number, value] : llvm::enumerate(values)) {
      if (!place || !isa<BoxType>(value.getType()) || value.use_empty())
        continue;
      std::string site;
      llvm::raw_string_ostream os(site);
      os.write_escaped(llvm::sys::path::filename(place.getFilename()))
          << ':' << place.getLine() << ':' << place.getColumn() << ' ' << role
          << ' ' << number + 1;
      visit(builder, site, value);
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

private:
  std::optional<Fact> parseKind(StringRef kind) const;
  bool readRow(StringRef row);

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

bool Profile::readRow(StringRef row) {
  SmallVector<StringRef> fields;
  row.split(fields, '\t', /*MaxSplit=*/2);
  uint64_t count;
  std::optional<Fact> fact = parseKind(fields.back());
  if (fields.size() != 3 || fields[1].getAsInteger(10, count) || !fact)
    return false;
  sites[fields[0]].push_back({*fact, count});
  return true;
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
  StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  unsigned line = 0, numRows = 0;
  bool hasBegun = false, hasEnded = false;
  for (StringRef row : llvm::split(text.rtrim(), '\n')) {
    ++line;
    if ((row = row.trim()).empty())
      continue;
    if (!std::exchange(hasBegun, true)) {
      if (row != "matdialect profile 1")
        return refuse(line, "this is not a profile: it must start with "
                            "'matdialect profile 1', in UTF-8");
    } else if (!hasEnded && row == ("end " + Twine(numRows)).str()) {
      hasEnded = true;
    } else if (!hasEnded && readRow(row)) {
      ++numRows;
    } else {
      return refuse(line, "the profile is damaged: this line is not a site, a "
                          "count and a kind, with tabs between, nor the last "
                          "line, 'end " +
                              Twine(numRows) + "'");
    }
  }
  return hasEnded ? success()
                  : refuse(line, "the profile is damaged: its end is missing");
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

void driver::forEachCount(ModuleOp module,
                          function_ref<void(Location, uint64_t)> visit) {
  module.walk([&](ExpectOp hint) {
    if (auto count = hint->getAttrOfType<IntegerAttr>(countAttribute))
      visit(hint.getLoc(), count.getInt());
  });
}

LogicalResult driver::applyProfile(ModuleOp module, StringRef path) {
  Profile profile(module);
  if (failed(profile.read(path)))
    return failure();
  forEachSite(module, [&](OpBuilder &builder, StringRef site, Value value) {
    profile.leaveHint(builder, site, value);
  });
  return success();
}
