// The results of trips that threads have done ahead of their loop.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// They wait in a cell with a row for each result. Its columns are a ring of
// trips, and are written in place: each trip has its own.

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Builtins/Tentative.h"

#include <algorithm>
#include <bit>

using namespace mat::runtime;

static int64_t getNumber(const Value &value) {
  return int64_t(*value.data<double>());
}

static Value &getSlot(const Call &call) {
  const Array *cell = call[0].array();
  int64_t column = getNumber(call[1]) & (cell->extents[1] - 1);
  return static_cast<Value *>(
      cell->data)[column * cell->extents[0] + getNumber(call[2])];
}

static Status giveUp(Context &context) {
  return context.raise("MatDialect:giveUp",
                       "A thread has left a trip to the loop itself.");
}

MAT_BUILTIN(open_ahead_, .arguments = {2, 2}, .effects = Effects::Any,
            .summary = "Room for so many results of each of so many trips.") {
  constexpr int64_t maxTrips = 2048;
  auto trips = std::bit_ceil(
      uint64_t(std::clamp<int64_t>(getNumber(call[1]), 1, maxTrips)));
  Value cell = MAT_TRY(Value::create(
      call.context, Class::Cell, Shape(getNumber(call[0]), int64_t(trips))));
  std::fill_n(cell.mutableData<Value>(), cell.numel(), Value::number(0));
  return call.result(std::move(cell));
}

MAT_BUILTIN(put_ahead_, .arguments = {4, 4}, .results = 0,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "Keeps a result of a trip.") {
  const Value &result = call[3];
  // Nothing that stays with this thread may be reachable from it.
  if (!isPlain(result.cls()))
    return giveUp(call.context);
  bool isOwn = !result.isHeap() || result.array()->isUnique();
  Value kept = result;
  if (!isOwn)
    MAT_TRY(kept.makeUnique(call.context));
  getSlot(call) = std::move(kept);
  return Status::Ok;
}

MAT_BUILTIN(take_ahead_, .arguments = {3, 3}, .effects = Effects::Any,
            .accepts = AcceptsAll,
            .summary = "Hands a result of a trip to its loop.") {
  return call.result(std::exchange(getSlot(call), Value::number(0)));
}

MAT_BUILTIN(give_up_, .results = 0, .effects = Effects::Any,
            .summary = "Fails if a loop can do again what is running.") {
  return call.context.state<Tentative>().depth ? giveUp(call.context)
                                               : Status::Ok;
}
