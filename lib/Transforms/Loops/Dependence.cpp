// What the trips of a counted loop hand on to each other.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dependence.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;
using namespace mat::loops;

ForOp loops::getCounter(const CFGLoop &loop) {
  auto header = dyn_cast<ForOp>(loop.getHeader()->getTerminator());
  return header && loop.getLoopPredecessor() && loop.getLoopLatch() &&
                 isInvariant(header.getCount(), loop) &&
                 loop.contains(header.getBody()) &&
                 !loop.contains(header.getExit()) &&
                 header.getBodyOperands().empty() &&
                 header.getBody()->getSinglePredecessor() &&
                 isa<BlockArgument>(header.getTrip()) &&
                 header.getTrip().getParentBlock() == loop.getHeader()
             ? header
             : nullptr;
}

OpOperand &loops::getIncoming(BlockArgument argument, Block *from) {
  OpOperand *found = nullptr;
  forEachIncoming(argument, [&](OpOperand &incoming) {
    if (incoming.getOwner()->getBlock() == from)
      found = &incoming;
  });
  return *found;
}

void loops::hoistIntegers(const CFGLoop &loop) {
  Block *before = loop.getLoopPredecessor();
  if (!before)
    return;
  for (Block *block : loop.getBlocks())
    for (Operation &op : llvm::make_early_inc_range(*block))
      // A product that the program would not have computed might overflow.
      if (isa<arith::ConstantOp, arith::AddIOp, arith::SubIOp, arith::MinSIOp,
              arith::MaxSIOp, TripCountOp, DimOp>(op) &&
          llvm::all_of(op.getOperands(), [&](Value operand) {
            return isInvariant(operand, loop);
          }))
        op.moveBefore(before->getTerminator());
}

Dependences::Dependences(const CFGLoop &loop) : loop(loop), invariance(loop) {
  Value trip = getCounter(loop).getTrip();
  for (BlockArgument argument : loop.getHeader()->getArguments()) {
    Target target{argument};
    if (isa<ArrayType>(argument.getType()) && follow(target))
      targets.push_back(std::move(target));
    else if (argument != trip)
      others.push_back(argument);
  }
}

bool Dependences::follow(Target &target) {
  auto note = [&](ValueRange indices, bool writes) {
    target.accesses.push_back(
        {llvm::map_to_vector<2>(indices, LinearForm::of), writes});
  };
  target.versions.insert(target.array);
  for (size_t next = 0; next < target.versions.size(); ++next)
    for (OpOperand &use : target.versions[next].getUses()) {
      Operation *user = use.getOwner();
      auto branch = dyn_cast<BranchOpInterface>(user);
      if (!loop.contains(
              target.array.getParentRegion()->findAncestorBlockInRegion(
                  *user->getBlock())) ||
          isa<DimOp, GuardOp>(user))
        continue;
      if (auto load = dyn_cast<LoadOp>(user)) {
        note(load.getIndices(), /*writes=*/false);
      } else if (auto store = dyn_cast<StoreOp>(user)) {
        note(store.getIndices(), /*writes=*/true);
        target.versions.insert(store);
      } else if (auto update = dyn_cast<UpdateOp>(user)) {
        note(update.getBody()->back().getOperands().drop_front(),
             /*writes=*/true);
        target.versions.insert(update);
        target.versions.insert(update.getBody()->getArguments().back());
      } else if (isa<GrowOp, CastOp>(user)) {
        target.versions.insert(user->getResult(0));
      } else if (!branch) {
        return false;
      } else if (BlockArgument passed =
                     *branch.getSuccessorBlockArgument(use.getOperandNumber());
                 loop.contains(passed.getOwner())) {
        target.versions.insert(passed);
      }
    }

  // No other array may take its place, nor it that of another.
  bool isClosed = true;
  for (Value version : target.versions)
    if (auto argument = dyn_cast<BlockArgument>(version);
        argument && loop.contains(argument.getOwner())) {
      isClosed &=
          argument == target.array || argument.getOwner() != loop.getHeader();
      forEachIncoming(argument, [&](OpOperand &incoming) {
        isClosed &= !loop.contains(incoming.getOwner()->getBlock()) ||
                    target.versions.contains(incoming.get());
      });
    }
  return isClosed;
}

std::optional<Dependences::Distances>
Dependences::measure(const Access &a, const Access &b, ValueRange trips) {
  Distances distances(trips.size());
  if (a.indices.size() != b.indices.size())
    return distances;
  for (auto [first, second] : llvm::zip(a.indices, b.indices)) {
    LinearForm gap = first - second;
    auto varying = llvm::filter_to_vector(
        first.terms, [&](std::pair<Value, int64_t> term) {
          Operation *op = term.first.getDefiningOp();
          return !isInvariant(term.first, loop) &&
                 !(op && invariance.holdsOf(op));
        });
    if (gap.isLost || !gap.terms.empty() || varying.size() > 1)
      continue;
    if (varying.empty()) {
      if (gap.constant != 0)
        return std::nullopt;
      continue;
    }
    auto [term, factor] = varying.front();
    size_t level = llvm::find(trips, term) - trips.begin();
    if (gap.constant % factor != 0)
      return std::nullopt;
    if (level < trips.size())
      distances[level] = gap.constant / factor;
  }
  return distances;
}

bool Dependences::holdsForAll(const Target &target, ValueRange trips,
                              function_ref<bool(const Distances &)> test) {
  constexpr size_t maxAccesses = 200;
  if (target.accesses.size() > maxAccesses)
    return false;
  for (const Access &write : target.accesses)
    for (const Access &other :
         write.writes ? ArrayRef(target.accesses) : ArrayRef<Access>())
      if (std::optional<Distances> distances = measure(write, other, trips);
          distances && !test(*distances))
        return false;
  return true;
}

bool Dependences::isSliced(const Target &target) {
  return holdsForAll(
      target, getCounter(loop).getTrip(),
      [](const Distances &distances) { return distances.front() == 0; });
}

bool Dependences::arePermutable(ValueRange trips) {
  // The earlier of two accesses must be the earlier in every loop.
  auto keepsOrder = [](const Distances &distances) {
    auto count = [&](auto test) { return llvm::count_if(distances, test); };
    size_t size = distances.size();
    return size_t(count([](auto d) { return d == 0; })) + 1 >= size ||
           size_t(count([](auto d) { return d && *d >= 0; })) == size ||
           size_t(count([](auto d) { return d && *d <= 0; })) == size;
  };
  return llvm::all_of(targets, [&](const Target &target) {
    return holdsForAll(target, trips, keepsOrder);
  });
}
