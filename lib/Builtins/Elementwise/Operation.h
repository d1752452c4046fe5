// An elementwise function, as a table of loops over one kernel.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_ELEMENTWISE_OPERATION_H
#define MATDIALECT_LIB_BUILTINS_ELEMENTWISE_OPERATION_H

#include "Arrays/Support.h"

namespace mat::runtime {

struct ElementType {
  Class cls = Class::Undefined;
  bool complex = false;

  static ElementType of(const Value &value) {
    return {value.cls(), value.isComplex()};
  }
  size_t size() const { return elementSize(cls, complex); }
  bool operator==(const ElementType &) const = default;
};

/// A kernel applied to contiguous elements of fixed types. There are few for
/// each function: other operands are converted and expanded a block at a time.
struct Loop {
  ElementType result, a, b;
  /// Returns whether every element passed the kernel's test.
  bool (*run)(void *result, int64_t count, const void *a, const void *b);
};

struct Operation {
  const char *name;
  std::span<const Loop> loops;
  /// What to say if the kernel's test fails. Without it, the result is complex.
  const char *complaint = nullptr;
};

Result<Value> apply(Context &context, const Operation &operation,
                    const Value &x);
/// Mixes classes as `+` does, or if the loops give logicals, as `==` does.
Result<Value> apply(Context &context, const Operation &operation,
                    const Value &a, const Value &b);

/// `+` or a comparison, where one operand is a string array.
Result<Value> applyToStrings(Context &context, const Operation &operation,
                             const Value &a, const Value &b);

namespace detail {
template <typename T>
inline constexpr ElementType elementType = {classOf<T>, isComplexType<T>};

template <typename Kernel, typename R, typename... Operands>
bool runLoop(R *__restrict result, int64_t count, const Operands *...operands) {
  if constexpr (requires { Kernel::applyToAll(result, count, operands...); })
    return Kernel::applyToAll(result, count, operands...), true;
  auto loop = [=] {
    int64_t failures = 0;
    for (int64_t k = 0; k < count; ++k) {
      bool holds = Kernel::holds(operands[k]...);
      failures |= !holds;
      result[k] = holds ? R(Kernel::apply(operands[k]...)) : R();
    }
    return failures == 0;
  };
  if constexpr ((std::is_same_v<Operands, double> && ...))
    return vectorized(loop);
  else
    return loop();
}

template <typename Kernel, typename A, typename... B>
constexpr Loop makeLoop(void (*)(A, B...)) {
  using R = decltype(Kernel::apply(A(), B()...));
  return {elementType<R>, elementType<A>, ElementType{elementType<B>...},
          [](void *result, int64_t count, const void *a,
             [[maybe_unused]] const void *b) {
            return runLoop<Kernel>(static_cast<R *>(result), count,
                                   static_cast<const A *>(a),
                                   static_cast<const B *>(b)...);
          }};
}
} // namespace detail

/// One loop for each signature, such as `void(double, double)`.
template <typename Kernel, typename... Signatures>
inline constexpr Loop loopsOf[] = {
    detail::makeLoop<Kernel>(static_cast<Signatures *>(nullptr))...};

#define MAT_REALS void(f64), void(f32)
#define MAT_FLOATS MAT_REALS, void(c64), void(c32)
#define MAT_INTEGERS                                                           \
  void(u8), void(i32), void(i8), void(i16), void(i64), void(u16), void(u32),   \
      void(u64)
#define MAT_REAL_PAIRS void(f64, f64), void(f32, f32)
#define MAT_FLOAT_PAIRS                                                        \
  MAT_REAL_PAIRS, void(c64, c64), void(c64, f64), void(f64, c64),              \
      void(c32, c32), void(c32, f32), void(f32, c32)
#define MAT_INTEGER_PAIRS                                                      \
  void(u8, u8), void(i32, i32), void(i8, i8), void(i16, i16), void(i64, i64),  \
      void(u16, u16), void(u32, u32), void(u64, u64)
/// A double cannot stand in for a 64-bit integer, so these mix unconverted.
#define MAT_MIXED_PAIRS                                                        \
  MAT_INTEGER_PAIRS, void(i64, f64), void(f64, i64), void(u64, f64),           \
      void(f64, u64)

/// Defines `NAME##Scalar`: the function `NAME##Kernel`, with its test if it has
/// one. Requires `using namespace mat::kernels`.
#define MAT_SCALAR_KERNEL(NAME)                                                \
  namespace {                                                                  \
  struct NAME##Scalar {                                                        \
    static auto apply(auto... x) { return NAME##Kernel(x...); }                \
    static bool holds([[maybe_unused]] auto... x) {                            \
      if constexpr (requires { NAME##_is_realKernel(x...); })                  \
        return NAME##_is_realKernel(x...);                                     \
      else if constexpr (requires { NAME##_is_validKernel(x...); })            \
        return NAME##_is_validKernel(x...);                                    \
      else                                                                     \
        return true;                                                           \
    }                                                                          \
  };                                                                           \
  }

/// Also defines `NAME##Operation`, over the signatures that follow.
#define MAT_OPERATION(NAME, COMPLAINT, ...)                                    \
  MAT_SCALAR_KERNEL(NAME)                                                      \
  static constexpr Operation NAME##Operation = {                               \
      #NAME, loopsOf<NAME##Scalar, __VA_ARGS__>, COMPLAINT};

/// `apply`, with a short cut for scalar doubles.
template <typename Kernel, typename... Values>
Result<Value> applyQuickly(Context &context, const Operation &operation,
                           const Values &...values) {
  if (((values.is(Class::Double) && !values.isHeap()) && ...) &&
      Kernel::holds(*values.template data<double>()...))
    return Value::of(Kernel::apply(*values.template data<double>()...));
  return apply(context, operation, values...);
}
#define MAT_APPLY(NAME, CONTEXT, ...)                                          \
  applyQuickly<NAME##Scalar>(CONTEXT, NAME##Operation, __VA_ARGS__)

/// The row of the function of one argument that MAT_OPERATION has defined.
#define MAT_BUILTIN_UNARY(NAME, CLASSES, RANGE, SUMMARY)                       \
  MAT_BUILTIN(NAME, .arguments = {1, 1}, .classes = CLASSES,                   \
              .shape = "A -> A", .range = RANGE, .summary = SUMMARY) {         \
    return call.result(MAT_APPLY(NAME, call.context, call[0]));                \
  }

/// A row of two arguments that expand. The body follows.
#define MAT_BUILTIN_EXPANDING(NAME, CLASSES, ...)                              \
  MAT_BUILTIN(NAME, .arguments = {2, 2}, .classes = CLASSES,                   \
              .shape = "A, B -> broadcast(A,B)", __VA_ARGS__)

/// The row of the function of two arguments that MAT_OPERATION has defined.
#define MAT_BUILTIN_BINARY(NAME, CLASSES, ...)                                 \
  MAT_BUILTIN_EXPANDING(NAME, CLASSES, __VA_ARGS__) {                          \
    return call.result(MAT_APPLY(NAME, call.context, call[0], call[1]));       \
  }

} // namespace mat::runtime

#endif // MATDIALECT_LIB_BUILTINS_ELEMENTWISE_OPERATION_H
