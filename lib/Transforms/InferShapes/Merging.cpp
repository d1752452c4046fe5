// Choosing which versions of a block to merge.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The two heuristics are those of Melançon's thesis, on the inputs that the
// code ahead depends on. Both merge the versions that follow a failed guess
// before they give up one that follows a right guess.

#include "Inference.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

static ClassSet getClasses(const Fact &fact) {
  return fact.classes - Class::Undefined;
}

/// Whether `sharp` is what a test for a row makes of `vague`.
static bool tellsRow(const Shape &sharp, const Shape &vague) {
  return sharp.isRow() && vague[0].mayBe(1) && !vague.isRow() &&
         sharp[1].least == vague[1].least && sharp[1].most == vague[1].most;
}

bool inference::isWorthKeepingApart(const Fact &a, const Fact &b) {
  ClassSet left = getClasses(a), right = getClasses(b);
  if (left.empty() || right.empty() || !(left.single() || right.single()))
    return false;
  if (left != right)
    return true;
  if (left == Class::Function)
    return a.constant != b.constant;
  if (!left.within(ClassSet::plain()))
    return false;
  return tellsRow(a.shape, b.shape) || tellsRow(b.shape, a.shape) ||
         (left != Class::Char && (a.isReal() != b.isReal() ||
                                  a.shape.isScalar() != b.shape.isScalar()));
}

Facts inference::combine(const Facts &older, const Facts &newer, bool widens) {
  Facts combined;
  for (auto [a, b] : llvm::zip(older, newer))
    combined.push_back(
        a == b ? a
               : BoxType::get(a.getContext(),
                              widens ? a.getFact().widen(b.getFact())
                                     : a.getFact().join(b.getFact())));
  return combined;
}

using Relevant = SmallVector<const Fact *>;

static Relevant getRelevant(const Version &version) {
  return llvm::map_to_vector<6>(version.stretch->relevant, [&](unsigned at) {
    return &version.context.facts[at].getFact();
  });
}

/// The types that only one has, and a fraction for other differences.
static double countDifferences(const Relevant &a, const Relevant &b) {
  double count = 0;
  for (auto [x, y] : llvm::zip(a, b)) {
    bool isNested = x->range.join(y->range) == x->range ||
                    x->range.join(y->range) == y->range;
    count += llvm::popcount(x->classes.raw() ^ y->classes.raw()) +
             (x->isReal() != y->isReal()) +
             (x->shape.isScalar() != y->shape.isScalar()) +
             (x->constant != y->constant) + 0.25 * (x->range != y->range) +
             0.25 * !isNested + 0.25 * (x->shape != y->shape);
  }
  return count;
}

/// How many classes a value may have beyond one, on average.
static double getVagueness(const Relevant &facts) {
  double sum = 0;
  for (const Fact *fact : facts)
    sum += llvm::popcount(fact->classes.raw()) - 1;
  return sum / facts.size();
}

static bool isExactNumber(const Fact *fact) {
  return getClasses(*fact).single() &&
         getClasses(*fact).within(ClassSet::plain());
}

/// Whether some value that may be a number is not of one class.
static bool isMixed(const Relevant &facts) {
  return llvm::any_of(facts, [](const Fact *fact) {
    return fact->mayBe(ClassSet::plain()) && !isExactNumber(fact);
  });
}

static bool hasRareType(const Relevant &facts) {
  return llvm::any_of(facts, [](const Fact *fact) {
    return isExactNumber(fact) && !fact->isReal();
  });
}

/// What a merge would cost arithmetic.
static double getPenalty(const Relevant &a, const Relevant &b) {
  if (hasRareType(a) && hasRareType(b))
    return 0.1;
  if (isMixed(a) != isMixed(b))
    return 100;
  bool losesType = llvm::any_of(llvm::zip(a, b), [](auto pair) {
    auto [x, y] = pair;
    return (isExactNumber(x) || isExactNumber(y)) &&
           isWorthKeepingApart(*x, *y);
  });
  return !losesType ? 1 : isMixed(a) ? 2 : 10;
}

double Merger::getDistance(const Version &a, const Version &b) {
  if (heuristic == MergeHeuristic::Random)
    return random();
  constexpr double far = 1e6;
  double distance = a.context.isFallback != b.context.isFallback ? far : 0;
  Relevant left = getRelevant(a), right = getRelevant(b);
  double differences = countDifferences(left, right), count = left.size();
  if (heuristic == MergeHeuristic::Arithmetic)
    return distance + std::log(differences) +
           count * std::log(count * getPenalty(left, right));
  return distance + differences +
         0.2 / (1 + getVagueness(left) + getVagueness(right));
}

static bool areTwins(const Version &a, const Version &b) {
  return llvm::none_of(a.stretch->relevant, [&](unsigned at) {
    return isWorthKeepingApart(a.context.facts[at].getFact(),
                               b.context.facts[at].getFact());
  });
}

std::optional<Merger::Pair> Merger::choose(ArrayRef<Version *> versions,
                                           unsigned limit) {
  if (versions.size() > 1 && limit == 1)
    return Pair{versions[0], versions[1]};
  std::optional<Pair> closest;
  double least = Interval::infinity;
  for (auto [index, a] : llvm::enumerate(versions))
    for (Version *b : versions.drop_front(index + 1)) {
      if (areTwins(*a, *b))
        return Pair{a, b};
      if (versions.size() <= limit)
        continue;
      if (double distance = getDistance(*a, *b); distance < least)
        least = distance, closest = {a, b};
    }
  return closest;
}
