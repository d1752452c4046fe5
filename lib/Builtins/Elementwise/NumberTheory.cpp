// Divisors, primes and factorials.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Elementwise/Operation.h"

using namespace mat::kernels;
using namespace mat::runtime;

template <typename T>
static bool isCount(T x) {
  if constexpr (Real<T>)
    return fits<u64>(x);
  else
    return x >= 0;
}

/// The `u` of Euclid's `a*u + b*v == gcd(a, b)`, or the `v`.
static double bezout(double a, double b, bool second) {
  double factor = !second, next = second;
  for (double x = std::abs(a), y = std::abs(b); y != 0;) {
    double left = remKernel(x, y);
    factor = std::exchange(next, factor - (x - left) / y * next);
    x = std::exchange(y, left);
  }
  return factor * signKernel(second ? b : a) + 0;
}
template <typename T>
static T firstFactorKernel(T a, T b) {
  return convert<T>(bezout(double(a), double(b), false));
}
template <typename T>
static T secondFactorKernel(T a, T b) {
  return convert<T>(bezout(double(a), double(b), true));
}

template <typename T>
static bool lcm_is_validKernel(T a, T b) {
  return gcd_is_validKernel(a, b) && a >= 0 && b >= 0;
}

template <typename T>
static T lcmKernel(T a, T b) {
  return a == 0 ? a : timesKernel(rdivideKernel(a, gcdKernel(a, b)), b);
}

#define WHOLE_PAIRS MAT_REAL_PAIRS, MAT_INTEGER_PAIRS
MAT_OPERATION(gcd, "The arguments of gcd must be whole numbers.", WHOLE_PAIRS)
MAT_OPERATION(firstFactor, nullptr, WHOLE_PAIRS)
MAT_OPERATION(secondFactor, nullptr, WHOLE_PAIRS)
MAT_OPERATION(lcm, "The arguments of lcm must be positive whole numbers.",
              WHOLE_PAIRS)

MAT_BUILTIN(gcd, .arguments = {2, 2}, .results = 3,
            .classes = "real arithmetic", .shape = "A, B -> broadcast(A,B)",
            .range = "nonnegative, any",
            .summary = "The greatest common divisor, and Bezout's factors.") {
  const Operation *operations[] = {&gcdOperation, &firstFactorOperation,
                                   &secondFactorOperation};
  if (call.nargout < 2)
    return call.result(MAT_APPLY(gcd, call.context, call[0], call[1]));
  for (int k = 0; k < call.nargout; ++k)
    call.outs[k] =
        MAT_TRY(apply(call.context, *operations[k], call[0], call[1]));
  return Status::Ok;
}

MAT_BUILTIN_BINARY(lcm, "real arithmetic", .range = "nonnegative",
                   .summary = "The least common multiple.")

static u64 timesModulo(u64 a, u64 b, u64 modulus) {
  return modulus >> 32 ? u64(__uint128_t(a) * b % modulus) : a * b % modulus;
}

/// The Miller-Rabin test of an odd `n`.
static bool isStrongProbablePrime(u64 n, u64 base) {
  int twos = std::countr_zero(n - 1);
  u64 power = 1;
  for (u64 exponent = (n - 1) >> twos; exponent != 0; exponent /= 2) {
    if (exponent & 1)
      power = timesModulo(power, base, n);
    base = timesModulo(base, base, n);
  }
  if (power == 1)
    return true;
  for (; twos > 0 && power != n - 1; --twos)
    power = timesModulo(power, power, n);
  return twos > 0;
}

static bool isPrime(u64 n) {
  // These bases decide every 64-bit number, and the first four every 31-bit
  // one.
  static constexpr u64 bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
#pragma unroll
  for (u64 prime : bases)
    if (n % prime == 0)
      return n == prime;
  if (n < 41 * 41)
    return n > 1;
  return std::all_of(bases, n >> 31 ? std::end(bases) : bases + 4,
                     [=](u64 base) { return isStrongProbablePrime(n, base); });
}

static bool isprime_is_validKernel(auto x) { return isCount(x); }
static bool isprimeKernel(auto x) { return isPrime(u64(x)); }
MAT_OPERATION(isprime,
              "The argument of isprime must hold nonnegative integers.",
              MAT_REALS, MAT_INTEGERS)
MAT_BUILTIN_UNARY(isprime, "logical", "", "Which elements are prime.")

static bool factorial_is_validKernel(auto x) {
  return x >= 0 && isWhole(double(x));
}

template <typename T>
static T factorialKernel(T n) {
  std::conditional_t<Real<T>, double, T> product = 1;
  for (int k = 2; k <= std::min(double(n), 171.0); ++k)
    product = timesKernel(product, double(k));
  return T(product);
}
MAT_OPERATION(factorial,
              "The argument of factorial must hold nonnegative integers.",
              MAT_REALS, MAT_INTEGERS)
MAT_BUILTIN_UNARY(factorial, "real numeric", "nonnegative", "The factorial.")

/// A row of `numbers` in the class of `model`.
static Result<Value> makeRowLike(Context &context, std::span<const u64> numbers,
                                 const Value &model) {
  Value row = MAT_TRY(
      Value::create(context, model.cls(), {1, int64_t(numbers.size())}));
  convertElements(Class::UInt64, numbers.data(), model.cls(),
                  row.mutableData<char>(), row.numel());
  return row;
}

MAT_BUILTIN(primes, .arguments = {1, 1}, .classes = "real same",
            .shape = "# -> [1,?]", .range = "position",
            .summary = "The primes up to a limit.") {
  Context &context = call.context;
  double given = MAT_TRY(toScalar(context, call[0], "The limit"));
  auto limit = convert<int64_t>(std::floor(std::max(given, 0.0)));
  // Element k stands for the odd number 2k + 1.
  int64_t numOdd = limit - limit / 2;
  Value sieve = MAT_TRY(Value::zeros(context, Class::Logical, {1, numOdd}));
  bool *composite = sieve.mutableData<bool>();
  std::vector<u64> primes(limit >= 2, 2);
  for (int64_t k = 1; k < numOdd; ++k) {
    if (composite[k])
      continue;
    int64_t prime = 2 * k + 1;
    primes.push_back(prime);
    if (prime > limit / prime)
      continue;
    MAT_TRY(context.poll());
    for (int64_t multiple = prime * prime / 2; multiple < numOdd;
         multiple += prime)
      composite[multiple] = true;
  }
  return call.result(makeRowLike(context, primes, call[0]));
}

/// A proper divisor of the composite `n`, by Pollard's rho method.
static u64 findDivisor(u64 n) {
  for (u64 small = 2; small < 100; ++small)
    if (n % small == 0)
      return small;
  for (u64 increment = 1;; ++increment) {
    auto step = [=](u64 x) {
      return u64((__uint128_t(x) * x + increment) % n);
    };
    u64 divisor = 1;
    for (u64 slow = 2, fast = 2; divisor == 1;) {
      slow = step(slow);
      fast = step(step(fast));
      divisor = std::gcd(std::max(slow, fast) - std::min(slow, fast), n);
    }
    if (divisor != n)
      return divisor;
  }
}

MAT_BUILTIN(factor, .arguments = {1, 1}, .classes = "real same",
            .shape = "# -> [1,?]", .range = "nonnegative",
            .summary = "The prime factors, in order.") {
  Context &context = call.context;
  double given = MAT_TRY(toScalar(context, call[0]));
  if (isInteger(call[0].cls()) ? given < 0 : !isCount(given) || given > 0x1p53)
    return context.raise("MATLAB:factor:InputNotPosInt",
                         "The argument must be a nonnegative integer, and if "
                         "it is a double, at most flintmax.");
  std::vector<u64> factors = {
      *MAT_TRY(convert(context, call[0], Class::UInt64)).data<u64>()};
  for (size_t k = 0; k < factors.size(); ++k)
    while (factors[k] > 1 && !isPrime(factors[k])) {
      factors.push_back(findDivisor(factors[k]));
      factors[k] /= factors.back();
    }
  std::sort(factors.begin(), factors.end());
  return call.result(makeRowLike(context, factors, call[0]));
}
