// The worklist of static basic block versioning.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// After Melançon, Feeley and Serrano, "Static Basic Block Versioning", ECOOP
// 2024. It departs from the paper in these ways:
//
// - The queue is ordered by block, not first in, first out, so a join waits for
//   its arms and a loop settles before what follows it is looked at.
// - Only merges at a loop header widen, and not the first of them.
// - A merge orphans the versions inside the loop, so an inner loop starts
//   afresh from better facts. That is exponential in the depth of nesting, so
//   past a budget each header also remembers what it has seen.
// - A block is cut for a type test only where some version needs that test.
// - A loop is copied whole, for the contexts that enter it. Each copy, or lane,
//   has one version of the header and its own limit for the other blocks. So
//   loops keep one way in, and a `mat.for` is never entered in mid-count.

#include "Inference.h"

#include "MatDialect/IR/Handles.h"

#include "llvm/ADT/UniqueVector.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

Version *Version::resolve() {
  Version *version = this;
  while (version->mergedInto)
    version = version->mergedInto;
  return version;
}

static SmallVector<Version *, 2> getSuccessors(const Version &version) {
  SmallVector<Version *, 2> successors;
  for (Version *successor : version.body.successors)
    if (successor)
      successors.push_back(successor->resolve());
  return successors;
}

namespace {
class Versioner {
public:
  Versioner(Specializer &specializer, Specialization &specialization,
            unsigned limit)
      : specializer(specializer), specialization(specialization),
        source(*specialization.source), merger(specializer.policy),
        limit(limit), budget(40 * source.blockOrder.size()),
        live(source.blockOrder.size()) {}

  /// Fails if the versions have more code than the limit allows for.
  bool run() {
    specialization.versions.clear();
    entry = request(source.getStretch(&source.function.front().front()),
                    {specialization.parameters}, /*lane=*/0);
    reach(entry);
    settle();
    while (limit > 1 && mergeTwinLoops())
      settle();
    if (isTooLarge()) {
      copiesLoops = false;
      cursor = 0;
      settle();
    }
    specialization.reachable.clear();
    for (Candidates &candidates : live) {
      llvm::stable_sort(candidates, [](Version *a, Version *b) {
        return a->stretch->place < b->stretch->place;
      });
      llvm::append_range(specialization.reachable, candidates);
    }
    return !isTooLarge();
  }

private:
  using Candidates = SmallVector<Version *, 2>;

  void settle() {
    while (cursor < live.size())
      if (!advance(live[cursor]))
        ++cursor;
  }

  /// Merges or specializes in the first stretch of a block that needs either.
  bool advance(const Candidates &ofBlock) {
    std::map<std::pair<unsigned, unsigned>, Candidates> byPlace;
    for (Version *version : ofBlock)
      byPlace[{version->stretch->place, version->lane}].push_back(version);
    for (auto &[place, candidates] : byPlace) {
      if (auto pair =
              merger.choose(candidates, getLimit(*candidates[0]->stretch))) {
        merge(pair->first, pair->second);
        return true;
      }
      for (Version *version : candidates)
        if (!version->isSpecialized) {
          specialize(*version);
          return true;
        }
    }
    return false;
  }

  bool isHeader(const Stretch &stretch) const {
    return stretch.startsBlock() && source.headers.contains(stretch.getBlock());
  }

  unsigned getLimit(Stretch &stretch) const {
    // A protected stretch has one handler edge, so it follows one `mat.try`.
    if (isa<TryOp>(stretch.getBlock()->back()) || isHeader(stretch) ||
        (stretch.kind == Stretch::Gate && !copiesLoops))
      return 1;
    return dispatches.contains(&stretch) ? std::max(limit, maxTargets) : limit;
  }

  bool isTooLarge() const {
    constexpr unsigned smallFunction = 100;
    size_t size = 0, original = source.places.size();
    for (const Candidates &candidates : live)
      for (Version *version : candidates)
        size += version->body.size;
    return limit > 1 &&
           size > original + (limit - 1) * (original / 2 + smallFunction);
  }

  //===--------------------------------------------------------------------===//
  // Reachability
  //===--------------------------------------------------------------------===//

  Version *request(Stretch &stretch, const Context &context, unsigned lane) {
    Candidates &known = versions[{&stretch, lane}];
    for (Version *version : known)
      if (version->context == context)
        return version->resolve();
    return known.emplace_back(
        &specialization.versions.emplace_back(&stretch, context, lane));
  }

  /// Marks `start` as reachable, with all that it leads to.
  void reach(Version *start) {
    for (SmallVector<Version *> pending{start}; !pending.empty();) {
      Version *version = pending.pop_back_val()->resolve();
      unsigned place = source.blockOrder[version->getBlock()];
      if (llvm::is_contained(live[place], version))
        continue;
      live[place].push_back(version);
      cursor = std::min(cursor, place);
      end = std::max(end, place + 1);
      llvm::append_range(pending, getSuccessors(*version));
    }
  }

  /// Searches again for what is reachable from block `place` on. The edges of
  /// earlier blocks are as they were.
  void searchFrom(unsigned place) {
    SmallVector<Version *> roots;
    if (place == 0)
      roots.push_back(entry);
    for (unsigned later = place; later < end; ++later) {
      if (live[later].empty())
        continue;
      Block *block = live[later].front()->getBlock();
      for (Block *predecessor : block->getPredecessors())
        if (unsigned earlier = source.blockOrder[predecessor]; earlier < place)
          for (Version *from : live[earlier])
            for (Version *to : from->body.successors)
              if (to && to->getBlock() == block)
                roots.push_back(to);
      live[later].clear();
    }
    llvm::for_each(roots, [&](Version *root) { reach(root); });
  }

  //===--------------------------------------------------------------------===//
  // Loops
  //===--------------------------------------------------------------------===//

  /// The other versions of the gate `version` that lead somewhere.
  Candidates getOtherGates(Version &version) {
    return llvm::filter_to_vector<2>(
        live[source.blockOrder[version.getBlock()]], [&](Version *other) {
          return other != &version && other->stretch == version.stretch &&
                 other->lane == version.lane && other->isSpecialized;
        });
  }

  static Version *getHeader(Version *gate) {
    return gate->body.successors.front()->resolve();
  }

  /// The first copy of a loop is part of the lane around it.
  void enterLoop(Version &gate) {
    Candidates others = getOtherGates(gate);
    unsigned lane = gate.lane, copy = 0;
    while (llvm::any_of(
        others, [&](Version *other) { return getHeader(other)->lane == lane; }))
      lane = lanes.insert(
          {gate.lane, source.loops.getLoopFor(gate.getBlock()), ++copy});
    gate.body.next = &source.getStretch(gate.stretch->first);
    gate.body.successors = {request(
        *gate.body.next, {gate.context.facts, gate.context.bounds}, lane)};
    reach(gate.body.successors.front());
  }

  Version *requestEdge(Version &from, Block *target, const Context &context) {
    unsigned lane = from.lane;
    while (lane && !std::get<CFGLoop *>(lanes[lane])->contains(target))
      lane = std::get<0>(lanes[lane]);
    CFGLoop *loop = source.loops.getLoopFor(target);
    bool enters = limit > 1 && loop && !loop->contains(from.getBlock());
    return request(source.getStretch(&target->front(),
                                     enters ? Stretch::Gate : Stretch::Plain),
                   context, lane);
  }

  /// What sets two copies of a loop apart may not outlast the first trip.
  bool mergeTwinLoops() {
    for (Candidates &candidates : live)
      for (Version *gate : candidates)
        if (gate->stretch->kind == Stretch::Gate)
          for (Version *other : getOtherGates(*gate))
            if (merger.choose({getHeader(gate), getHeader(other)}, 2)) {
              merge(gate, other);
              return true;
            }
    return false;
  }

  //===--------------------------------------------------------------------===//
  // The two steps
  //===--------------------------------------------------------------------===//

  static Context join(const Context &older, const Context &newer, bool widens) {
    return {combine(older.facts, newer.facts, widens),
            joinBounds(older.bounds, newer.bounds),
            older.isFallback && newer.isFallback};
  }

  void merge(Version *older, Version *newer) {
    if (newer->generation > older->generation ||
        (newer->isSpecialized && !older->isSpecialized))
      std::swap(older, newer);
    Block *block = older->getBlock();
    bool closesLoop = isHeader(*older->stretch);
    Context merged = join(older->context, newer->context,
                          closesLoop && older->generation > 0);
    if (closesLoop && numSpecialized > budget) {
      auto [seen, isFirst] =
          remembered.try_emplace({block, older->lane}, merged);
      seen->second = merged = join(seen->second, merged, /*widens=*/true);
    }
    Version *result = request(*older->stretch, merged, older->lane);
    result->generation = std::max(result->generation, older->generation + 1);
    for (Version *version : {older, newer})
      if (version != result)
        version->mergedInto = result;
    searchFrom(source.blockOrder[block]);
  }

  /// Makes every version stop at `stretch`, so that the limit holds from there
  /// on. Those that have run past it must be specialized again.
  void cut(Stretch &stretch) {
    if (!cuts.try_emplace(stretch.place, &stretch).second)
      return;
    for (Version &version : specialization.versions)
      if (version.isSpecialized && version.getBlock() == stretch.getBlock() &&
          version.stretch->kind != Stretch::Gate &&
          version.stretch->place < stretch.place &&
          (!version.body.next || version.body.next->place > stretch.place)) {
        version.isSpecialized = false;
        version.body = {};
      }
  }

  /// Ends `version` with a branch to the versions of `next` that `fork` needs.
  void branch(Version &version, const Walker &walker, Stretch &next,
              Fork fork) {
    version.body.next = &next;
    for (const Case &taken : fork ? fork.cases : SmallVector<Case, 0>(1)) {
      bool isPossible = llvm::none_of(taken.narrowings, [](auto &narrowing) {
        return narrowing.known.isImpossible();
      });
      version.body.successors.push_back(
          isPossible ? request(next, walker.follow(next, taken), version.lane)
                     : nullptr);
    }
    cut(next);
    if (fork.kind == Fork::Targets) {
      dispatches.insert(&next);
      cut(source.getStretch(next.first->getNextNode()));
    }
    version.body.fork = std::move(fork);
    searchFrom(source.blockOrder[version.getBlock()]);
  }

  /// Ends `version` before `op`, if it has a test to make or a cut to stop at.
  bool stopsBefore(Operation *op, Version &version, const Walker &walker) {
    unsigned place = source.places.at(op) + Stretch::Plain,
             start = version.stretch->place;
    if (limit == 1 || start > place)
      return false;
    Stretch *next = start < place ? cuts.lookup(place) : nullptr;
    Fork fork = next ? Fork() : walker.findTests(op);
    if (!next)
      next = fork ? &source.getStretch(op, Stretch::Tested)
                  : cuts.lookup(place + 1);
    if (next)
      branch(version, walker, *next, std::move(fork));
    return next;
  }

  void specialize(Version &version) {
    version.isSpecialized = true;
    numSpecialized += version.stretch->startsBlock();
    if (version.stretch->kind == Stretch::Gate)
      return enterLoop(version);
    Version::Body &body = version.body;
    Walker walker(specializer, source, version);
    Operation *op = version.stretch->first;
    for (; !stopsBefore(op, version, walker); op = op->getNextNode()) {
      ++body.size;
      if (!op->getNextNode())
        return finish(version, walker);
      Step step = walker.plan(op);
      body.hasGuard |= step.guess || step.staysReal || step.isInner;
      if (step.callee)
        body.callees.push_back(step.callee);
      if (step.stops) {
        body.returns = true;
        body.results.assign(source.function.getNumResults(),
                            BoxType::get(op->getContext()));
      }
      if (step.outcome.fails || step.stops)
        return;
      walker.apply(op, step);
      if (Fork fork = limit > 1 ? walker.findReturnPoints(op, step) : Fork())
        return branch(version, walker, source.getStretch(op->getNextNode()),
                      std::move(fork));
    }
  }

  void finish(Version &version, const Walker &walker) {
    Version::Body &body = version.body;
    Operation *terminator = version.getBlock()->getTerminator();
    body.returns = isa<func::ReturnOp>(terminator);
    if (body.returns)
      for (Value result : terminator->getOperands())
        body.results.push_back(BoxType::get(
            result.getContext(), walker.getFact(result).withoutSymbols()));
    for (auto [index, target] : llvm::enumerate(terminator->getSuccessors())) {
      std::optional<Context> context = walker.follow(terminator, index);
      body.successors.push_back(context ? requestEdge(version, target, *context)
                                        : nullptr);
      if (context)
        reach(body.successors.back());
    }
  }

  Specializer &specializer;
  Specialization &specialization;
  Source &source;
  Merger merger;
  unsigned limit, budget, numSpecialized = 0;
  Version *entry = nullptr;
  /// Every version that a stretch has ever had.
  DenseMap<std::pair<Stretch *, unsigned>, Candidates> versions;
  /// For each lane but the first: the lane around it, its loop, and which copy
  /// of that it is.
  using Lane = std::tuple<unsigned, CFGLoop *, unsigned>;
  llvm::UniqueVector<Lane> lanes;
  DenseMap<std::pair<Block *, unsigned>, Context> remembered;
  /// The stretches that start within a block, by place.
  DenseMap<unsigned, Stretch *> cuts;
  /// The stretches that hold one call, with a version for each target.
  DenseSet<Stretch *> dispatches;
  bool copiesLoops = true;
  /// The reachable versions of each block, by its place in the order. Before
  /// `cursor` there is nothing to do, and from `end` on there are none.
  std::vector<Candidates> live;
  unsigned cursor = 0, end = 0;
};
} // namespace

void inference::versionBlocks(Specializer &specializer,
                              Specialization &specialization) {
  if (!Versioner(specializer, specialization, specializer.policy.limit).run())
    Versioner(specializer, specialization, 1).run();
}
