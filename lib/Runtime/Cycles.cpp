// The collector of cycles among handle objects and shared variables.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Counts what each container reached from a Reference owes to other such
// containers. One with a higher reference count is held from outside, and so is
// all that it reaches. The rest is garbage. No roots need to be known.

#include "MatDialect/Runtime/Embedding.h"
#include "MatDialect/Runtime/Object.h"
#include "Storage.h"

namespace mat::runtime {

constinit thread_local CycleRegistry *activeCycleRegistry = nullptr;

namespace {

CycleRegistry &getRegistry() {
  static constinit thread_local CycleRegistry own;
  return activeCycleRegistry ? *activeCycleRegistry : own;
}

/// While it exists, the reference counts of the containers are borrowed: they
/// leave out the references among them, and carry a mark.
class Census {
public:
  Census() {
    for (Tracked *tracked = getRegistry().first; tracked;
         tracked = tracked->next)
      if (tracked->array)
        discover(tracked->array);
    for (size_t k = 0; k < containers.size(); ++k)
      forEachChild(containers[k], [&](Array *child) {
        --child->references;
        discover(child);
      });
  }

  /// Restores the counts, and returns the References that only garbage holds.
  std::vector<Value> finish() {
    for (Array *array : containers)
      if (array->references > 0)
        markReachable(array);
    std::vector<Value> garbage;
    for (Array *array : containers) {
      forEachChild(array, [](Array *child) { ++child->references; });
      if (array->cls == Class::Reference && (array->flags & suspect)) {
        array->retain();
        garbage.push_back(Value::adopt(array));
      }
      array->flags &= ~suspect;
    }
    return garbage;
  }

  /// The Values examined, which is what a collection costs.
  int64_t work = 0;

private:
  static constexpr uint8_t suspect = 0x80;

  /// Leaves spare rows as they are: a store may be holding on to an element.
  template <typename Action>
  void forEachChild(Array *array, Action action) {
    auto visit = [&](std::span<Value> values) {
      work += values.size();
      for (const Value &value : values)
        if (value.cls() > Class::String && !value.isEmpty())
          action(value.array());
    };
    if (!array->hasSpareRows())
      return visit(heldValues(array));
    int64_t width = unitsPerElement(array);
    for (int64_t column = 0; column < array->extents[1]; ++column)
      visit({static_cast<Value *>(array->data) +
                 column * array->columnStride * width,
             size_t(array->extents[0] * width)});
  }

  void discover(Array *array) {
    if (array->flags & suspect)
      return;
    array->flags |= suspect;
    containers.push_back(array);
  }

  void markReachable(Array *root) {
    auto reach = [&](Array *array) {
      if (array->flags & suspect)
        pending.push_back(array);
      array->flags &= ~suspect;
    };
    for (reach(root); !pending.empty();) {
      Array *array = pending.back();
      pending.pop_back();
      forEachChild(array, reach);
    }
  }

  std::vector<Array *> containers, pending;
};

} // namespace

Tracked::Tracked() : next(getRegistry().first) {
  CycleRegistry &registry = getRegistry();
  if (next)
    next->previous = this;
  registry.first = this;
  ++registry.count;
}

Tracked::~Tracked() {
  CycleRegistry &registry = getRegistry();
  (previous ? previous->next : registry.first) = next;
  if (next)
    next->previous = previous;
  --registry.count;
}

Value makeTracked(Tracked *tracked, int64_t count) {
  if (CycleRegistry &registry = getRegistry(); registry.count > registry.limit)
    collectCycles();
  Array *array = allocate(Class::Reference, false, count);
  setMatrixShape(array, 1, count);
  pad(Class::Reference, sizeof(Value), array->data, count);
  array->extra = tracked;
  tracked->array = array;
  return Value::adopt(array);
}

void collectCycles() {
  CycleRegistry &registry = getRegistry();
  if (!registry.first || std::exchange(registry.isCollecting, true))
    return;
  for (const Value &reference : Census().finish())
    static_cast<Tracked *>(reference.array()->extra)->finalize();
  // A destructor may have made some of them reachable again.
  Census census;
  for (const Value &reference : census.finish())
    for (Value &slot : heldValues(reference.array()))
      slot = Value();
  registry.limit =
      registry.count + std::max({CycleRegistry::leastInterval, registry.count,
                                 census.work / 64});
  registry.isCollecting = false;
}

} // namespace mat::runtime
