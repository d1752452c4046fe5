// Chooses a loop for the operands, and feeds it blocks of them.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Elementwise/Operation.h"
#include "Arrays/Strided.h"
#include "MatDialect/Runtime/Allocation.h"
#include "MatDialect/Runtime/Threads.h"

#include <atomic>

namespace mat::runtime {

namespace {
/// Three such blocks fit in the first-level cache.
constexpr int64_t blockLength = 512;
struct Block {
  alignas(32) char bytes[blockLength * sizeof(std::complex<double>)];
};

/// Yields an operand's elements, expanded and converted, a block at a time.
class Feed {
public:
  /// Only a scalar or a full operand can start past its `first` element.
  Feed(const Value &value, ElementType type, const Shape &shape, int64_t total,
       int64_t first)
      : source(value.data<char>()), from(ElementType::of(value)), to(type),
        expands(value.numel() != total), repeats(expands && value.isScalar()) {
    if (!expands) {
      source += first * from.size();
      return;
    }
    view = StridedView::expansion(value.shape(), shape);
    if (repeats)
      repeated = produce(std::min(total, blockLength));
  }

  const void *next(int64_t count) {
    return repeats ? repeated : produce(count);
  }

private:
  const void *produce(int64_t count) {
    const void *elements = source;
    if (expands) {
      view.read(source, from.size(), expanded.bytes, count);
      elements = expanded.bytes;
    } else {
      source += count * from.size();
    }
    if (from == to)
      return elements;
    convertElements(from.cls, elements, to.cls, converted.bytes,
                    count << from.complex);
    return converted.bytes;
  }

  const char *source;
  ElementType from, to;
  bool expands, repeats;
  const void *repeated = nullptr;
  StridedView view;
  Block expanded, converted;
};
} // namespace

Result<Shape> broadcastShape(Context &context, const Shape &a, const Shape &b) {
  Shape shape = a;
  for (int dim = 0; dim < b.rank(); ++dim) {
    if (a[dim] == 1)
      shape.set(dim, b[dim]);
    else if (b[dim] != 1 && b[dim] != a[dim])
      return raiseSizeMismatch(context);
  }
  return shape;
}

static const Loop *findLoop(const Operation &operation, ElementType a,
                            ElementType b = {}) {
  for (const Loop &loop : operation.loops)
    if (loop.a == a && loop.b == b)
      return &loop;
  return nullptr;
}

/// Fills the elements of `result` from `first` to `last`, and returns whether
/// the kernel's test always passed.
static bool runInBlocks(const Loop &loop, Value &result, const Shape &shape,
                        const Value &a, const Value *b, int64_t first,
                        int64_t last) {
  int64_t total = result.numel();
  char *target = result.mutableData<char>() + first * elementSize(result);
  bool converts = !result.is(loop.result.cls);
  auto isReady = [&](const Value &value, ElementType type) {
    return value.is(type.cls) && value.numel() == total;
  };
  if (!converts && isReady(a, loop.a) && (!b || isReady(*b, loop.b)))
    return loop.run(target, last - first,
                    a.data<char>() + first * loop.a.size(),
                    b ? b->data<char>() + first * loop.b.size() : nullptr);

  Feed left(a, loop.a, shape, total, first);
  Feed right(b ? *b : a, loop.b, shape, total, first);
  Block unconverted;
  bool holds = true;
  for (int64_t done = first; done < last; done += blockLength) {
    int64_t count = std::min(blockLength, last - done);
    holds &= loop.run(converts ? unconverted.bytes : target, count,
                      left.next(count), b ? right.next(count) : nullptr);
    if (converts)
      convertElements(loop.result.cls, unconverted.bytes, result.cls(), target,
                      count);
    target += count * elementSize(result);
  }
  return holds;
}

static bool runOnThreads(const Loop &loop, Value &result, const Shape &shape,
                         const Value &a, const Value *b) {
  int64_t total = result.numel();
  // Asking for the data closes any spare rows, before threads could race to.
  auto canShare = [&](const Value &value) {
    return value.data<char>() && (value.numel() == total || value.isScalar());
  };
  if (total < minParallelWork / 2 || !canShare(a) || (b && !canShare(*b)))
    return runInBlocks(loop, result, shape, a, b, 0, total);
  std::atomic<bool> holds = true;
  shareRange(total, 2 * total, [&](int64_t first, int64_t last) {
    if (!runInBlocks(loop, result, shape, a, b, first, last))
      holds = false;
  });
  return holds;
}

static Result<Value> run(Context &context, const Operation &operation,
                         const Loop &loop, Class cls, const Shape &shape,
                         const Value &a, const Value *b) {
  Value result =
      MAT_TRY(Value::create(context, cls, shape, loop.result.complex));
  if (result.isEmpty() || runOnThreads(loop, result, shape, a, b))
    return narrowed(std::move(result));
  if (operation.complaint)
    return context.raise("MATLAB:invalidInput", "%s", operation.complaint);
  if (isInteger(cls))
    return result;
  Value complex =
      MAT_TRY(makeComplex(context, MAT_TRY(convert(context, a, cls))));
  return b ? apply(context, operation, complex, *b)
           : apply(context, operation, complex);
}

/// Applies `loop` to a small matrix and to another like it or a scalar, without
/// the set-up that would cost more than the elements. Undefined if that cannot
/// be done, or if the kernel's test fails.
static Result<Value> runOnSmall(Context &context, const Loop &loop,
                                const Value &a, const Value &b) {
  constexpr int64_t maxSmall = 32;
  const Value &model = a.isScalar() ? b : a, &other = a.isScalar() ? a : b;
  int64_t count = model.numel();
  if (count < 2 || count > maxSmall || model.rank() > 2 ||
      loop.result.complex ||
      (other.isHeap() ? other.rank() > 2 || other.rows() != model.rows() ||
                            other.numel() != count
                      : !other.is(Class::Double)))
    return Value();
  double repeated[maxSmall];
  if (!other.isHeap())
    std::fill_n(repeated, count, *other.data<double>());
  auto elementsOf = [&](const Value &value) -> const void * {
    return value.isHeap() ? value.data<void>() : repeated;
  };
  Array *array = allocateArray(context, loop.result.cls, false,
                               {model.array()->extents, 2}, false);
  if (!array)
    return Status::Error;
  Value result = Value::adopt(array);
  return loop.run(array->data, count, elementsOf(a), elementsOf(b))
             ? std::move(result)
             : Value();
}

static Status raiseNoLoop(Context &context, const Operation &operation,
                          const Value &value) {
  MAT_TRY(requireReal(context, operation.name, value));
  return raiseUndefinedFor(context, operation.name, value);
}

Result<Value> apply(Context &context, const Operation &operation,
                    const Value &x) {
  const Loop *loop = findLoop(operation, ElementType::of(x));
  if (loop)
    if (Value small = MAT_TRY(runOnSmall(context, *loop, x, x));
        small.isDefined())
      return small;
  if (!loop && (x.is(Class::Logical) || x.is(Class::Char)))
    loop = findLoop(operation, {Class::Double});
  if (!loop)
    return raiseNoLoop(context, operation, x);
  return run(context, operation, *loop, loop->result.cls, x.shape(), x,
             nullptr);
}

/// Whether the class `cls` is sure to hold the elements of `value` exactly.
static bool holdsExactly(Class cls, const Value &value) {
  if (value.is(cls) || value.is(Class::Logical))
    return true;
  if (value.is(Class::Char))
    return cls == Class::UInt16;
  if (!value.isScalar() || !value.is(Class::Double) || value.isComplex())
    return false;
  double number = *value.data<double>();
  return visitPlain(cls, [&]<typename T>(T) {
    if constexpr (isInteger(classOf<T>))
      return kernels::fits<T>(number) && (number != 0 || !std::signbit(number));
    return false;
  });
}

/// The class in which `value` meets `other`.
static Class workingClass(const Value &value, const Value &other,
                          bool compares) {
  for (Class cls : {value.cls(), other.cls()}) {
    if (compares && !isNumeric(cls))
      cls = cls == Class::Char ? Class::UInt16 : Class::UInt8;
    if (isInteger(cls) && holdsExactly(cls, value) && holdsExactly(cls, other))
      return cls;
  }
  if (value.is(Class::Int64) || value.is(Class::UInt64))
    return value.cls();
  if (isInteger(value.cls()) || isInteger(other.cls()))
    return Class::Double;
  return value.is(Class::Single) || other.is(Class::Single) ? Class::Single
                                                            : Class::Double;
}

Result<Value> apply(Context &context, const Operation &operation,
                    const Value &a, const Value &b) {
  const Loop *loop =
      findLoop(operation, ElementType::of(a), ElementType::of(b));
  if (loop && isPlain(a.cls()) && isPlain(b.cls()))
    if (Value small = MAT_TRY(runOnSmall(context, *loop, a, b));
        small.isDefined())
      return small;
  MAT_TRY(requirePlain(context, operation.name, a));
  MAT_TRY(requirePlain(context, operation.name, b));
  Shape shape = MAT_TRY(broadcastShape(context, a.shape(), b.shape()));
  if (loop)
    return run(context, operation, *loop, loop->result.cls, shape, a, &b);

  bool compares = operation.loops[0].result.cls == Class::Logical;
  Class cls = compares ? Class::Logical
                       : MAT_TRY(arithmeticClass(context, a.cls(), b.cls()));
  if (isInteger(cls) && (a.isComplex() || b.isComplex()))
    return raiseUnsupported(context, "Complex integer arithmetic");
  loop = findLoop(operation, {workingClass(a, b, compares), a.isComplex()},
                  {workingClass(b, a, compares), b.isComplex()});
  if (!loop || (isInteger(cls) && !findLoop(operation, {cls}, {cls})))
    return raiseNoLoop(context, operation,
                       a.isComplex() || isInteger(a.cls()) ? a : b);
  return run(context, operation, *loop, cls, shape, a, &b);
}

} // namespace mat::runtime
