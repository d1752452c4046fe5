// Specializing functions to the facts of their arguments.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inference.h"

#include "MatDialect/IR/FastMath.h"

#include "MatDialect/IR/Handles.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

Specializer::Specializer(ModuleOp module, Policy policy)
    : hotness(module), hasMethods(module->hasAttr(attr::needsEvaluator)),
      hasFastMath(module->hasAttr(fastMathAttribute)), policy(policy) {
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      functions[function.getSymNameAttr()] = function;
}

Source *Specializer::find(StringAttr name) {
  std::unique_ptr<Source> &source = sources[name];
  if (!source && functions.contains(name))
    source = std::make_unique<Source>(functions[name],
                                      policy.isForHotCode ? &hotness : nullptr);
  return source.get();
}

StringRef Specializer::getTargetName(Attribute target) const {
  return mat::getTargetName(
      target, [&](StringAttr name) { return functions.lookup(name); });
}

static Facts getDeclared(MLIRContext *context, TypeRange types) {
  return llvm::map_to_vector<0>(
      types, [&](Type type) { return BoxType::get(context, getFact(type)); });
}

/// Forgets what would multiply specializations without making them faster.
static void coarsen(Fact &fact, bool keepsConstants) {
  fact = fact.withoutSymbols();
  bool isText = fact.is(Class::Char) && !isColon(fact);
  if (isText)
    fact.constant = {};
  for (Extent &extent : fact.shape.extents)
    if (extent.most > 1 && !(extent.isConstant() && keepsConstants && !isText))
      extent = {std::min<int64_t>(extent.least, 2)};

  Interval &range = fact.range;
  if (range.empty() || (keepsConstants && fact.scalarValue() &&
                        range.isExactInteger() && !isText))
    return;
  if (!fact.shape.isScalar() || range.mayBeFraction) {
    // The sign of a fraction decides whether a root or a logarithm is real.
    bool isIndex = range.isExactInteger() && range.low >= 0;
    range = isIndex ? Interval::whole(0, Interval::flintmax - 1)
                    : Interval{range.low >= 0 ? 0 : -Interval::infinity};
    return;
  }
  double start = std::clamp(range.low, 0.0, 1.0);
  Fact seed = Fact::scalar(fact.classes, Interval::whole(start, 2));
  range = seed.widen(fact).range;
  range.high = std::max(range.high, 0x1p31);
  if (range.low < 0)
    range.low = std::min(range.low, -0x1p31);
}

Specialization &Specializer::getRoot(Source &source) {
  if (source.root)
    return *source.root;
  MLIRContext *context = source.function.getContext();
  Specialization &root = specializations.emplace_back(
      &source, getDeclared(context, source.function.getArgumentTypes()),
      /*keepsResults=*/true,
      getDeclared(context, source.function.getResultTypes()));
  // Nobody waits for its results, so it is analysed only when it is emitted.
  return *(source.root = &root);
}

Specialization *Specializer::joinRecursion(Source &source, const Facts &key,
                                           bool keepsResults) {
  auto open = llvm::filter_to_vector(
      stack, [&](Specialization *s) { return s->source == &source; });
  if (open.empty())
    return nullptr;
  // The outermost call often has vaguer arguments than the recursion passes.
  auto isAlike = [&](Specialization *entry) {
    return entry->keepsResults == keepsResults && entry != source.root &&
           llvm::equal(entry->parameters, key, [](BoxType a, BoxType b) {
             return a.getFact().classes == b.getFact().classes;
           });
  };
  auto alike = llvm::find_if(llvm::reverse(open), isAlike);
  if (alike == open.rend() && open.size() < 2 * policy.limit)
    return nullptr;
  Specialization &outer = alike == open.rend() ? *open.back() : **alike;
  if (outer.keepsResults != keepsResults)
    return &getRoot(source);
  for (auto [parameter, argument] : llvm::zip(outer.parameters, key))
    if (!argument.getFact().implies(parameter.getFact())) {
      parameter = BoxType::get(parameter.getContext(),
                               parameter.getFact().widen(argument.getFact()));
      outer.wasWidened = true;
    }
  return &outer;
}

Specialization &Specializer::request(Source &source, ArrayRef<Fact> arguments,
                                     bool keepsResults, bool isHot) {
  MLIRContext *context = source.function.getContext();
  auto makeKey = [&](bool keepsConstants) {
    Facts key;
    for (auto [argument, type] :
         llvm::zip(arguments, source.function.getArgumentTypes()))
      key.push_back(BoxType::get(
          context, isa<BoxType>(type) ? argument.transformed([&](Fact &fact) {
            coarsen(fact, keepsConstants);
          })
                                      : getFact(type)));
    return Key{&source, key, keepsResults};
  };
  // A call must get the same answer when it is emitted, whatever has been asked
  // since.
  Key exact = makeKey(true);
  Specialization *found = known.lookup(exact);
  if (!found) {
    constexpr unsigned maxAnalyses = 2000, maxDepth = 200;
    unsigned allowed = isHot ? 12 : 3;
    Key key = source.numSpecializations < allowed ? exact : makeKey(false);
    found = known.lookup(key);
    if (!found)
      found = joinRecursion(source, std::get<Facts>(key), keepsResults);
    if (!found && (source.numSpecializations >= 4 * allowed ||
                   numAnalyses > maxAnalyses || stack.size() > maxDepth))
      found = &getRoot(source);
    if (!found) {
      ++source.numSpecializations;
      found = &specializations.emplace_back(&source, std::get<Facts>(key),
                                            keepsResults);
      if (keepsResults)
        found->results = getDeclared(context, source.function.getResultTypes());
      known[key] = known[exact] = found;
      analyze(*found);
    }
    known[key] = known[exact] = found;
  }
  found->wasConsulted |= found->inProgress;
  if (found->inProgress || found->isProvisional)
    for (Specialization *open : stack)
      open->isProvisional = true;
  return *found;
}

/// What the reachable versions return, if any does.
static std::optional<Facts> joinResults(const Specialization &specialization) {
  std::optional<Facts> results;
  for (Version *version : specialization.reachable) {
    if (!version->body.returns)
      continue;
    results = results ? combine(*results, version->body.results, false)
                      : version->body.results;
  }
  return results;
}

static bool mayResume(const Specialization &specialization) {
  return llvm::any_of(specialization.reachable, [](Version *version) {
    return version->body.hasGuard ||
           llvm::any_of(version->body.callees,
                        std::mem_fn(&Specialization::mayLeave));
  });
}

/// Raises the results to what was just found. Returns whether they changed.
static bool updateResults(Specialization &specialization) {
  if (specialization.keepsResults)
    return false;
  func::FuncOp function = specialization.source->function;
  std::optional<Facts> old = specialization.results,
                       found = joinResults(specialization);
  // Its continuation may return, though it never does itself.
  if (!found && mayResume(specialization))
    found = getDeclared(function.getContext(), function.getResultTypes());
  if (found && old)
    found = combine(*old, *found, /*widens=*/true);
  if (found)
    specialization.results = found;
  return specialization.results != old;
}

/// Gives each version that returns an exit that covers its results, among at
/// most `limit`. Returns whether the exits have changed.
static bool updateExits(Specialization &specialization, unsigned limit) {
  SmallVector<Facts, 0> &exits = specialization.exits, old = exits;
  for (Version *version : specialization.reachable) {
    Version::Body &body = version->body;
    if (!body.returns)
      continue;
    auto countDifferences = [&](const Facts &exit) {
      return llvm::count_if(llvm::zip(exit, body.results), [](auto pair) {
        const Fact &result = std::get<1>(pair).getFact();
        return isWorthKeepingApart(std::get<0>(pair).getFact(), result);
      });
    };
    // Once there is no room, an exit that is vague already spares a sharp one.
    auto getCost = [&](const Facts &exit) {
      return std::pair(countDifferences(exit) > 0,
                       combine(exit, body.results, false) != exit);
    };
    Facts *closest = llvm::min_element(
        exits, [&](auto &a, auto &b) { return getCost(a) < getCost(b); });
    if (exits.empty() || (exits.size() < limit && countDifferences(*closest)))
      closest = &exits.emplace_back(body.results);
    body.exit = closest - exits.begin();
    *closest = combine(*closest, body.results, body.exit < old.size());
  }
  return exits != old;
}

void Specializer::analyze(Specialization &specialization) {
  specialization.inProgress = true;
  stack.push_back(&specialization);
  size_t firstNested = specializations.size();
  while (true) {
    ++numAnalyses;
    specialization.wasConsulted = specialization.wasWidened = false;
    versionBlocks(*this, specialization);
    bool changed = updateResults(specialization);
    if (policy.limit > 1 && !specialization.keepsResults &&
        (!policy.isForHotCode ||
         hotness.isHot(specialization.source->function)))
      changed |= updateExits(specialization, policy.limit);
    if (!specialization.wasWidened && !(changed && specialization.wasConsulted))
      break;
    // What rests on the old results must be found again.
    DenseSet<Specialization *> stale;
    for (Specialization &nested :
         llvm::drop_begin(specializations, firstNested))
      if (nested.isProvisional) {
        stale.insert(&nested);
        nested.isProvisional = false;
        nested.reachable.clear();
        --nested.source->numSpecializations;
      }
    known.remove_if([&](auto &entry) { return stale.contains(entry.second); });
  }
  stack.pop_back();
  specialization.inProgress = false;
  if (stack.empty())
    for (Specialization &settled :
         llvm::drop_begin(specializations, firstNested ? firstNested - 1 : 0))
      settled.isProvisional = false;
  findLeavers();
}

void Specializer::findLeavers() {
  for (bool changed = true; changed;) {
    changed = false;
    for (Specialization &specialization : specializations) {
      func::FuncOp function = specialization.source->function;
      if (specialization.mayLeave || specialization.inProgress ||
          !specialization.results || !mayResume(specialization) ||
          (specialization.exits.size() < 2 &&
           specialization.results ==
               getDeclared(function.getContext(), function.getResultTypes())))
        continue;
      changed = specialization.mayLeave = true;
    }
  }
}
