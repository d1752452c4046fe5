// Allocating and freeing arrays.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Allocation.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Object.h"
#include "Storage.h"

#include <bit>
#include <cstdlib>
#ifdef __linux__
#include <sys/mman.h>
#endif

using namespace mat::runtime;

constinit thread_local Statistics mat::runtime::threadStatistics = {};
Statistics &mat::runtime::statistics() { return threadStatistics; }

namespace {

/// The bytes of data beside the header, for each size of pooled block.
constexpr size_t inlineBytes[] = {32, 96, 160, 416};
constexpr size_t headerBytes = (sizeof(Array) + 15) / 16 * 16;
/// A pool would hide a use after free from the sanitizer.
constexpr int poolLimit = __has_feature(address_sanitizer) ? 0 : 4096;

/// `Array::storage` holds the size of the block and, if the data has a buffer
/// of its own, how far into that it was moved to be aligned.
constexpr uint16_t blockMask = 3, ownsBuffer = 4, offsetShift = 8;
constexpr size_t bufferAlignment = 64;
constexpr int64_t maxBytes = std::min<uint64_t>(maxElements, PTRDIFF_MAX);

/// Deeper levels of a container wait in a list instead of on the stack.
constexpr int maxDestructionDepth = 64;

/// Freed buffers below 2^`cachedClasses` bytes are kept, a few of each power of
/// two: `malloc` would take a lock, and longer than a short loop.
constexpr int cachedClasses = poolLimit ? 17 : 0, cachedWays = 4;
struct CachedBuffer {
  char *start;
  size_t bytes;
};

struct Heap {
  CachedBuffer buffers[18][cachedWays];
  /// Free blocks, linked through `data`.
  Array *pool[std::size(inlineBytes)];
  int pooled[std::size(inlineBytes)];
  int destructionDepth;
  std::vector<Array *> *postponed;
};
constinit thread_local Heap heap = {};

Array *takeBlock(unsigned size) {
  Array *array = heap.pool[size];
  if (!array)
    return static_cast<Array *>(malloc(headerBytes + inlineBytes[size]));
  heap.pool[size] = static_cast<Array *>(array->data);
  --heap.pooled[size];
  return array;
}

void giveBlock(Array *array) {
  unsigned size = array->storage & blockMask;
  if (heap.pooled[size] >= poolLimit)
    return free(array);
  array->data = std::exchange(heap.pool[size], array);
  ++heap.pooled[size];
}

char *takeBuffer(size_t bytes, bool zeroed) {
  if (int size = std::bit_width(bytes); size <= cachedClasses)
    for (CachedBuffer &cached : heap.buffers[size])
      if (cached.bytes >= bytes) {
        char *start = std::exchange(cached, {}).start;
        return zeroed ? static_cast<char *>(memset(start, 0, bytes)) : start;
      }
  return static_cast<char *>(zeroed ? calloc(bytes, 1) : malloc(bytes));
}

/// Takes the place of the smallest of its kind, which serves the fewest.
void giveBuffer(CachedBuffer buffer) {
  if (int size = std::bit_width(buffer.bytes); size <= cachedClasses)
    std::swap(buffer, *std::ranges::min_element(heap.buffers[size], {},
                                                &CachedBuffer::bytes));
  if (buffer.start)
    free(buffer.start);
}

char *bufferOf(const Array *array) {
  return static_cast<char *>(array->data) - (array->storage >> offsetShift);
}

void adoptBuffer(Array *array, char *buffer) {
  size_t offset = -reinterpret_cast<uintptr_t>(buffer) % bufferAlignment;
  array->data = buffer + offset;
  array->storage =
      (array->storage & blockMask) | ownsBuffer | offset << offsetShift;
}

/// Large pages save most of the faults and TLB misses of a large array.
void preferLargePages([[maybe_unused]] char *buffer,
                      [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  constexpr size_t page = 4096;
  size_t skipped = reinterpret_cast<uintptr_t>(buffer) % page;
  if (bytes >= 4 << 20)
    madvise(buffer - skipped, bytes + skipped, MADV_HUGEPAGE);
#endif
}

void freeMemory(Array *array) {
  if (array->storage & ownsBuffer)
    giveBuffer({bufferOf(array),
                size_t(array->capacity) * unitSize(array) + bufferAlignment});
  if (array->allExtents)
    delete[] array->allExtents;
  --threadStatistics.live;
  giveBlock(array);
}

void destroyContents(Array *array) {
  if (array->cls == Class::Reference) {
    array->references = 1;
    static_cast<Tracked *>(array->extra)->finalize();
    if (--array->references > 0)
      return;
    // The collector must not find it while its contents are being released.
    release(std::exchange(array->extra, nullptr));
  }
  for (Value &value : heldValues(array))
    value.~Value();
  release(array->extra);
  freeMemory(array);
}

} // namespace

Array *mat::runtime::tryAllocate(Class cls, bool complex, int64_t units,
                                 bool zeroed) {
  size_t unit = elementSize(cls, complex);
  if (units > maxElements || units * int64_t(unit) > maxBytes)
    return nullptr;
  size_t bytes = units * unit;
  bool isSmall = bytes <= inlineBytes[blockMask];
  unsigned size = 0;
  while (isSmall && bytes > inlineBytes[size])
    ++size;
  Array *array = takeBlock(size);
  if (!array)
    return nullptr;
  *array = {.references = 1,
            .cls = cls,
            .flags = uint8_t(complex ? Array::Complex : 0),
            .storage = uint16_t(size),
            .rank = 2,
            .numel = 1,
            .extents = {1, 1, 1, 1},
            .columnStride = 1,
            .capacity = int64_t(inlineBytes[size] >> __builtin_ctz(unit)),
            .data = reinterpret_cast<char *>(array) + headerBytes,
            .allExtents = nullptr,
            .extra = nullptr};
  if (!isSmall) {
    bytes += bufferAlignment;
    char *buffer = takeBuffer(bytes, zeroed);
    if (!buffer) {
      giveBlock(array);
      return nullptr;
    }
    preferLargePages(buffer, bytes);
    adoptBuffer(array, buffer);
    array->capacity = units;
  } else if (zeroed) {
    memset(array->data, 0, bytes);
  }
  ++threadStatistics.allocations;
  ++threadStatistics.live;
  return array;
}

Array *mat::runtime::allocate(Class cls, bool complex, int64_t units) {
  if (Array *array = tryAllocate(cls, complex, units))
    return array;
  fputs("error: Out of memory.\n", stderr);
  exit(1);
}

Array *mat::runtime::allocateArray(Context &context, Class cls, bool complex,
                                   std::span<const int64_t> extents,
                                   bool zeroed) {
  Array *array = nullptr;
  if (extents.size() == 2 && uint64_t(extents[0] | extents[1]) <= INT32_MAX) {
    if ((array = tryAllocate(cls, complex, extents[0] * extents[1], zeroed)))
      setMatrixShape(array, extents[0], extents[1]);
  } else if (extents.size() <= Shape::maxRank) {
    Shape shape(extents);
    if ((array = tryAllocate(cls, complex, countOf(shape), zeroed)))
      setShape(array, shape);
  }
  if (!array)
    (void)raiseOutOfMemory(context);
  return array;
}

bool mat::runtime::reserve(Array *array, int64_t units, int64_t used) {
  if (units <= array->capacity)
    return true;
  int64_t unit = unitSize(array);
  if (units > maxElements || units * unit > maxBytes)
    return false;
  bool isOwned = array->storage & ownsBuffer;
  size_t offset = array->storage >> offsetShift;
  char *old = isOwned ? bufferOf(array) : nullptr;
  int64_t generous = std::min(2 * array->capacity, maxBytes / unit);
  for (int64_t capacity : {std::max(units, generous), units}) {
    auto *buffer =
        static_cast<char *>(realloc(old, capacity * unit + bufferAlignment));
    if (!buffer)
      continue;
    const void *contents = isOwned ? buffer + offset : array->data;
    adoptBuffer(array, buffer);
    if (contents != array->data)
      memmove(array->data, contents, used * unit);
    array->capacity = capacity;
    ++threadStatistics.allocations;
    return true;
  }
  return false;
}

void mat::runtime::drainArrayPool() {
  for (auto &ways : heap.buffers)
    for (CachedBuffer &cached : ways)
      free(std::exchange(cached, {}).start);
  for (unsigned size = 0; size <= blockMask; ++size)
    while (heap.pool[size])
      free(takeBlock(size));
}

void mat::runtime::setShape(Array *array, const Shape &shape) {
  delete[] std::exchange(array->allExtents, nullptr);
  array->rank = shape.rank();
  array->numel = std::min(shape.numel(), maxElements);
  for (int dim = 0; dim < Array::inlineRank; ++dim)
    array->extents[dim] = shape[dim];
  array->columnStride = shape[0];
  if (shape.rank() <= Array::inlineRank)
    return;
  array->allExtents = new int64_t[shape.rank()];
  for (int dim = 0; dim < shape.rank(); ++dim)
    array->allExtents[dim] = shape[dim];
}

Shape mat::runtime::shapeOf(const Array *array) {
  if (array->rank == 2)
    return {array->extents[0], array->extents[1]};
  return Shape(std::span(array->allExtents ? array->allExtents : array->extents,
                         array->rank));
}

std::span<Value> mat::runtime::heldValues(Array *array) {
  if (!holdsValues(array->cls))
    return {};
  if (array->hasSpareRows())
    array->compact();
  int64_t count = array->cls == Class::Function
                      ? static_cast<FunctionTarget *>(array->extra)->numCaptures
                      : array->numel * unitsPerElement(array);
  return {static_cast<Value *>(array->data), size_t(count)};
}

void Array::compact() {
  size_t element = unitSize(this) * unitsPerElement(this);
  auto *bytes = static_cast<char *>(data);
  for (int64_t column = 1; column < extents[1]; ++column)
    memmove(bytes + column * extents[0] * element,
            bytes + column * columnStride * element, extents[0] * element);
  columnStride = extents[0];
}

void Array::destroy() {
  if (!holdsValues(cls) && !extra)
    return freeMemory(this);
  if (heap.destructionDepth == maxDestructionDepth) {
    // The list owns it, which keeps the collector away.
    references = 1;
    return heap.postponed->push_back(this);
  }
  if (heap.destructionDepth++ > 0) {
    destroyContents(this);
  } else {
    std::vector<Array *> postponed;
    heap.postponed = &postponed;
    destroyContents(this);
    while (!postponed.empty()) {
      Array *next = postponed.back();
      postponed.pop_back();
      next->release();
    }
  }
  --heap.destructionDepth;
}
