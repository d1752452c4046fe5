// The common paths, followed with the help of inline caches.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each operation here walks as far as it can without running the program's code
// or changing anything. Whatever is unusual, and every error, starts again from
// the top in Paths.cpp.

#include "Operands.h"

#include "MatDialect/ABI/ShortCuts.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/DefinedClass.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/FieldLayout.h"

using namespace mat;
using namespace mat::runtime;

MAT_BOXED_OPERATION(mat_index);
MAT_BOXED_OPERATION(mat_assign);

#define INLINE [[gnu::always_inline]]

static std::span<const int32_t> getSteps(const void *what) {
  const auto *description = static_cast<const int32_t *>(what);
  return {description + 2, size_t(2 * description[1])};
}

/// Counts what the general path would for the first `count` steps.
[[gnu::cold]] static void countSteps(const void *what, size_t count) {
  for (size_t k = 0; k < count; ++k) {
    int32_t numSubscripts =
        getSteps(what)[2 * k] == Step::Field ? 0 : getSteps(what)[2 * k + 1];
    statistics().typeTests += 1 + numSubscripts;
    statistics().boundsChecks += numSubscripts;
  }
}

namespace {
/// A place along a path that is described as ABI.h says.
class Walk {
public:
  /// `steps` is the description's own, or a constant copy.
  Walk(const void *what, Value *args, std::span<const int32_t> steps)
      : place(args[0].is(Class::Reference) ? &referent(args[0]) : args),
        description(static_cast<int32_t *>(const_cast<void *>(what))),
        step(steps.data()), end(step + steps.size()),
        cache(reinterpret_cast<InlineCache *>(description + 2 + steps.size())),
        operands(args + 1) {}

  bool isDone() const { return step == end; }
  bool isLast() const { return end - step == 2; }
  bool isAt(Step::Kind kind) const { return step[0] == kind; }
  bool has(abi::PathFlags flag) const { return description[0] & flag; }
  std::span<const Value> subscripts() const {
    return {operands, size_t(step[1])};
  }

  void advance() {
    operands += step[1];
    step += 2;
    ++cache;
  }

  size_t remaining() const { return (end - step) / 2; }

  void count() const {
    if (has(abi::CountsEvents)) [[unlikely]]
      countSteps(description, description[1] - remaining());
  }

  /// Follows all the steps that lead to a value that something holds.
  template <bool stores>
  INLINE void descendAll(const Context &context) {
    // The first two are apart, so that a short path leaves no loop.
    if (!descend<stores>(context) || isDone() || !descend<stores>(context))
      return;
    while (!isDone() && descend<stores>(context)) {
    }
  }

  /// The offset that one or two scalar doubles name in `array`, or -1.
  INLINE int64_t locate(const Array *array) const {
    if (step[1] == 1)
      return array->hasSpareRows() ? -1 : toPosition(operands[0], array->numel);
    if (step[1] != 2 || array->rank != 2)
      return -1;
    int64_t row = toPosition(operands[0], array->extents[0]),
            column = toPosition(operands[1], array->extents[1]);
    return (row | column) < 0 ? -1 : row + column * array->columnStride;
  }

  /// The member of the class of `object` that this step names, or null.
  INLINE const Member *findMember(const Value &object) const {
    const MemberTable &table = definedClass(object).getMembers();
    int32_t found = cache->find(table.keys);
    return found >= 0 && (table.keys[found].isExact() ||
                          table.members[found].name == textOf(*operands))
               ? &table.members[found]
               : nullptr;
  }

  /// Moves into a cell, a field or a property, or else stays where it is. For a
  /// store, what it passes must be seen by nothing else, or be a handle.
  template <bool stores>
  INLINE bool descend(const Context &context) {
    if (!place->isHeap() || !holdsValues(place->cls()))
      return false;
    Array *array = place->array();
    if (stores && !array->isUnique() && !place->is(Class::Object))
      return false;
    Walk inner = *this;
    int64_t offset =
        isAt(Step::Field) ? (array->numel == 1 ? 0 : -1) : locate(array);
    if (offset < 0 ||
        (isAt(Step::Paren) && (isLast() || step[2] != Step::Field)))
      return false;
    if (isAt(Step::Paren))
      inner.advance();
    if (isAt(Step::Brace))
      inner.place = place->is(Class::Cell) ? slots(array) + offset : nullptr;
    else if (place->is(Class::Struct))
      inner.place = inner.findField(array, offset);
    else if (place->is(Class::Object) &&
             (isAt(Step::Field) || definedClass(*place).isClassdef))
      inner.place = inner.findProperty<stores>(context, offset);
    else
      return false;
    if (!inner.place)
      return false;
    *this = inner;
    advance();
    return true;
  }

  Value *place;

private:
  static Value *slots(const Array *array) {
    return static_cast<Value *>(array->data);
  }

  INLINE static int64_t toPosition(const Value &subscript, int64_t extent) {
    if (subscript.isHeap() || !subscript.is(Class::Double))
      return -1;
    double number = *subscript.data<double>();
    if (!(number >= 1 && number <= double(extent)))
      return -1;
    return double(int64_t(number)) == number ? int64_t(number) - 1 : -1;
  }

  INLINE Value *findField(const Array *array, int64_t offset) const {
    const auto *layout = static_cast<const FieldLayout *>(array->extra);
    if (!layout)
      return nullptr;
    int64_t field = -1;
    if (cache->lowBits | cache->highBits) {
      field = cache->find(layout->keys);
      if (field >= 0 && !layout->keys[field].isExact() &&
          layout->names[field] != textOf(*operands))
        return nullptr;
    } else if (isCharRow(*operands)) {
      field = layout->find(textOf(*operands));
    }
    return field < 0 ? nullptr
                     : slots(array) + offset * layout->keys.size() + field;
  }

  template <bool stores>
  INLINE Value *findProperty(const Context &context, int64_t offset) const {
    const Member *member = findMember(*place);
    if (!member ||
        !(stores ? member->isWritable && member->permitsWriting(context)
                 : member->slot >= 0 && member->permitsReading(context)))
      return nullptr;
    const Array *instance = slots(place->array())[offset].array();
    if (stores && !objectClass(*place).isHandle &&
        !(place->array()->isUnique() && instance->isUnique()))
      return nullptr;
    // A handle that has been deleted holds nothing.
    Value *slot = slots(instance) + member->slot;
    return slot->isDefined() ? slot : nullptr;
  }

  int32_t *description;
  const int32_t *step, *end;
  InlineCache *cache;
  const Value *operands;
};
} // namespace

static bool arePlain(std::span<const Value> values) {
  return std::all_of(values.begin(), values.end(),
                     [](const Value &value) { return isPlain(value.cls()); });
}

/// Calls `callee`, and gives its results as a `mat.index` must.
static Status finishCall(const Callable &callee, Call call, bool givesList) {
  MAT_TRY(call.context.poll());
  MAT_TRY(abi::callInto(callee, call));
  if (std::all_of(call.outs, call.outs + call.nargout,
                  std::mem_fn(&Value::isDefined))) {
    if (givesList && !call.outs->isDefined())
      *call.outs = Value::empty(Class::List);
    return Status::Ok;
  }
  std::destroy_n(call.outs, call.nargout);
  return raiseTooManyOutputs(call.context);
}

/// `f(...)`, unless a method of an argument may take the call instead.
static std::optional<Status> callHandle(Context &context, Walk walk,
                                        int32_t nargout, Value *outs) {
  Value handle = *walk.place;
  const Callable &callee = handleCallee(handle);
  std::span<const Value> args = walk.subscripts();
  for (const Value &arg : args)
    if (arg.is(Class::List) || (arg.is(Class::Object) && *callee.name != '@'))
      return std::nullopt;
  walk.advance();
  walk.count();
  return finishCall(callee,
                    {context, nargout, outs, args, handleCaptures(handle)},
                    walk.has(abi::GivesList));
}

/// `object.name` or `object.name(...)`, if that is a method.
static std::optional<Status> callMethod(Context &context, Walk walk,
                                        int32_t nargout, Value *outs) {
  const Member *member = walk.findMember(*walk.place);
  if (!member || !member->method || !member->permitsReading(context))
    return std::nullopt;
  walk.advance();
  if (!walk.isDone() && !(walk.isLast() && walk.isAt(Step::Paren)))
    return std::nullopt;
  std::span<const Value> rest =
      walk.isDone() ? std::span<const Value>() : walk.subscripts();
  Value args[6];
  if (rest.size() >= std::size(args) || abi::haveList(rest))
    return std::nullopt;
  args[0] = *walk.place;
  std::copy(rest.begin(), rest.end(), args + 1);
  walk.count();
  return finishCall(*member->method,
                    {context, nargout, outs, {args, rest.size() + 1}},
                    walk.has(abi::GivesList));
}

/// Visits the element of a real array that the last step names, if it is one of
/// the commonest classes.
template <typename Visitor>
INLINE static inline bool visitElement(const Walk &walk, Visitor visitor) {
  const Value &base = *walk.place;
  if (!base.isHeap() || base.array()->flags & Array::Complex)
    return false;
  int64_t offset = walk.locate(base.array());
  auto visit = [&]<typename T>(T) {
    return base.is(classOf<T>) &&
           visitor(static_cast<T *>(base.array()->data)[offset]);
  };
  return offset >= 0 && (visit(double()) || visit(char16_t()) || visit(bool()));
}

/// Goes on from `place`, with `remaining` steps to take.
[[gnu::noinline]] static Status finishIndex(Context &context, const void *what,
                                            int32_t nargout, Value *outs,
                                            int32_t nargin, Value *args,
                                            Value *place, size_t remaining) {
  Walk walk(what, args, getSteps(what));
  walk.place = place;
  while (walk.remaining() > remaining)
    walk.advance();
  std::optional<Status> called;
  bool isAtElements = walk.isLast() && walk.isAt(Step::Paren);
  if (remaining && walk.isAt(Step::Field) && place->is(Class::Object)) {
    called = callMethod(context, walk, nargout, outs);
  } else if (isAtElements && place->is(Class::Function)) {
    called = callHandle(context, walk, nargout, outs);
  } else if (isAtElements && nargout <= 1 && isPlain(place->cls()) &&
             arePlain(walk.subscripts())) {
    walk.count();
    const Step last{Step::Paren, walk.subscripts()};
    return abi::give(outs, index(context, *place, {&last, 1}));
  }
  return called ? *called
                : mat_index(context, what, nargout, outs, nargin, args);
}

INLINE static inline Status indexAlong(std::span<const int32_t> steps,
                                       Context &context, const void *what,
                                       int32_t nargout, Value *outs,
                                       int32_t nargin, Value *args) {
  Walk walk(what, args, steps);
  walk.descendAll<false>(context);
  auto read = [&](auto element) {
    return new (outs) Value(Value::of(element));
  };
  if (nargout <= 1 && walk.isDone())
    new (outs) Value(*walk.place);
  else if (nargout <= 1 && walk.isLast() && walk.isAt(Step::Paren) &&
           visitElement(walk, read))
    walk.advance();
  else
    return finishIndex(context, what, nargout, outs, nargin, args, walk.place,
                       walk.remaining());
  walk.count();
  return Status::Ok;
}

INLINE static inline Status assignAlong(std::span<const int32_t> steps,
                                        Context &context, const void *what,
                                        int32_t nargout, Value *outs,
                                        int32_t nargin, Value *args) {
  const Value &value = args[nargin - 1];
  Walk walk(what, args, steps);
  walk.descendAll<true>(context);
  auto write = [&]<typename T>(T &element) {
    if (!value.is(classOf<T>) || value.isHeap() ||
        !walk.place->array()->isUnique())
      return false;
    element = *value.data<T>();
    return true;
  };
  // Its destructor may run any code, so it goes last.
  Value replaced;
  bool isAtElements = walk.isLast() && walk.isAt(Step::Paren);
  if (walk.isDone() && !value.is(Class::List)) {
    replaced = std::exchange(*walk.place, value);
  } else if (isAtElements && visitElement(walk, write)) {
    if (walk.has(abi::CountsEvents)) [[unlikely]]
      ++statistics().typeTests;
    walk.advance();
  } else if (isAtElements && walk.place != args && isPlain(walk.place->cls()) &&
             !walk.place->isEmpty() && isPlain(value.cls()) &&
             arePlain(walk.subscripts())) {
    const Step last{Step::Paren, walk.subscripts()};
    MAT_TRY(assign(context, *walk.place, {&last, 1}, value,
                   !walk.has(abi::FixedSize)));
  } else {
    return mat_assign(context, what, nargout, outs, nargin, args);
  }
  walk.count();
  new (outs) Value(std::move(args[0]));
  return Status::Ok;
}

#define DEFINE_OPERATIONS(NAME, STEPS)                                         \
  MAT_BOXED_OPERATION(mat_index_##NAME) {                                      \
    return indexAlong(STEPS, context, what, nargout, outs, nargin, args);      \
  }                                                                            \
  MAT_BOXED_OPERATION(mat_assign_##NAME) {                                     \
    return assignAlong(STEPS, context, what, nargout, outs, nargin, args);     \
  }
DEFINE_OPERATIONS(cached, getSteps(what))

template <Step::Kind... kinds>
static constexpr auto shortSteps = [] {
  std::array<int32_t, 2 * sizeof...(kinds)> steps;
  size_t next = 0;
  ((steps[next++] = kinds, steps[next++] = 1), ...);
  return steps;
}();

using enum Step::Kind;
#define DEFINE_SHORT_PATH(NAME, ...)                                           \
  DEFINE_OPERATIONS(NAME, (shortSteps<__VA_ARGS__>))
MAT_FOR_EACH_SHORT_PATH(DEFINE_SHORT_PATH)
