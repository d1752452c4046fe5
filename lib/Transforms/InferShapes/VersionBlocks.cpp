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
// - Each version of a header has its own copy of the loop, its lane, and the
//   limit holds within each lane.
// - Loops stay loops: a header is pinned to one version if its versions would
//   make a cycle with two entries, or enter a `mat.for` in mid-count.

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
    while (limit > 1 && pinTangledLoop())
      settle();
    if (isTooLarge()) {
      pinned.insert_range(source.headers);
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
    // A header's version may have lost the back edge that led to it.
    if (limit > 1) {
      searchFrom(0);
      cursor = live.size();
    }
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

  unsigned getLimit(Stretch &stretch) const {
    // A protected stretch has one handler edge, so it follows one `mat.try`.
    if (isa<TryOp>(stretch.getBlock()->back()) ||
        (stretch.startsBlock() && pinned.contains(stretch.getBlock())))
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
        &specialization.versions.emplace_back(&stretch, context, lane, lane));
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

  /// A header's first version goes on in the lane that it is in.
  void chooseLane(Version &header) {
    CFGLoop *loop = source.loops.getLoopFor(header.getBlock());
    auto isTaken = [&](Version *other) {
      return other != &header && other->stretch == header.stretch &&
             other->isSpecialized && other->nextLane == header.nextLane;
    };
    header.nextLane = header.lane;
    for (unsigned copy = 1;
         loop &&
         llvm::any_of(live[source.blockOrder[header.getBlock()]], isTaken);
         ++copy)
      header.nextLane = lanes.insert({header.lane, loop, copy});
  }

  /// The lane of an edge to `target`, which may end a trip or a loop.
  unsigned leaveLanes(unsigned lane, Block *target) const {
    while (lane) {
      auto [outer, loop, copy] = lanes[lane];
      if (loop->contains(target) && target != loop->getHeader())
        break;
      lane = outer;
    }
    return lane;
  }

  /// Whether the versions of `loop` are not each a loop with one way in. They
  /// are if no block is reached within the trips of two versions of the header,
  /// and no two of those lead to each other.
  bool isTangled(CFGLoop &loop, ArrayRef<Version *> headers) const {
    bool isCounted = isa<ForOp>(loop.getHeader()->back());
    DenseMap<Version *, Version *> owners;
    DenseSet<Version *> leaving, entered;
    for (Version *header : headers)
      for (SmallVector<Version *> pending{header}; !pending.empty();)
        for (Version *next : getSuccessors(*pending.pop_back_val())) {
          if (next == header || !loop.contains(next->getBlock()))
            continue;
          if (llvm::is_contained(headers, next)) {
            leaving.insert(header);
            entered.insert(next);
            continue;
          }
          auto [owner, isNew] = owners.try_emplace(next, header);
          if (owner->second != header)
            return true;
          if (isNew)
            pending.push_back(next);
        }
    return llvm::any_of(entered, [&](Version *header) {
      return isCounted || leaving.contains(header);
    });
  }

  bool pinTangledLoop() {
    for (CFGLoop *loop : source.loops.getAll()) {
      unsigned place = source.blockOrder[loop->getHeader()];
      auto headers = llvm::filter_to_vector(
          live[place], [](Version *v) { return v->stretch->startsBlock(); });
      if (headers.size() > 1 && !pinned.contains(loop->getHeader()) &&
          isTangled(*loop, headers)) {
        pinned.insert(loop->getHeader());
        cursor = place;
        return true;
      }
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
    bool isHeader =
        older->stretch->startsBlock() && source.headers.contains(block);
    Context merged =
        join(older->context, newer->context, isHeader && older->generation > 0);
    if (isHeader && numSpecialized > budget) {
      auto [seen, isFirst] = remembered.try_emplace(block, merged);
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
          isPossible
              ? request(next, walker.follow(next, taken), version.nextLane)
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
    unsigned place = source.places.at(op), start = version.stretch->place;
    if (limit == 1 || start > place)
      return false;
    Stretch *next = start < place ? cuts.lookup(place) : nullptr;
    Fork fork = next ? Fork() : walker.findTests(op);
    if (!next)
      next = fork ? &source.getStretch(op, /*followsTest=*/true)
                  : cuts.lookup(place + 1);
    if (next)
      branch(version, walker, *next, std::move(fork));
    return next;
  }

  void specialize(Version &version) {
    version.isSpecialized = true;
    numSpecialized += version.stretch->startsBlock();
    if (limit > 1 && version.stretch->startsBlock() &&
        source.headers.contains(version.getBlock()))
      chooseLane(version);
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
      body.successors.push_back(
          context ? request(source.getStretch(&target->front()), *context,
                            leaveLanes(version.nextLane, target))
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
  /// For each lane but the first: the lane around it, its loop, and which of
  /// the header's versions it belongs to.
  using Lane = std::tuple<unsigned, CFGLoop *, unsigned>;
  llvm::UniqueVector<Lane> lanes;
  DenseMap<Block *, Context> remembered;
  /// The stretches that start within a block, by place.
  DenseMap<unsigned, Stretch *> cuts;
  /// The stretches that hold one call, with a version for each target.
  DenseSet<Stretch *> dispatches;
  DenseSet<Block *> pinned;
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
