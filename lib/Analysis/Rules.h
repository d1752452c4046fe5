// The parts of the transfer functions, shared within this library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_ANALYSIS_RULES_H
#define MATDIALECT_LIB_ANALYSIS_RULES_H

#include "MatDialect/Analysis/Transfer.h"

namespace mat {

/// Term `index` of a rule whose terms are separated by commas. The last
/// repeats.
llvm::StringRef getTerm(llvm::StringRef rule, unsigned index);

/// The class and complexity that one term of a class rule gives, if it parses.
std::optional<Fact> applyClassRule(llvm::StringRef term,
                                   llvm::ArrayRef<Fact> arguments);

struct ShapeSolution {
  llvm::SmallVector<Shape, 1> shapes;
  /// The sizes cannot agree.
  bool mismatch = false;
  bool malformed = false;
};
ShapeSolution solveShapeEquation(llvm::StringRef equation,
                                 llvm::ArrayRef<Fact> arguments,
                                 unsigned numResults);

/// The interval that one term of a range rule gives, if it parses.
std::optional<Interval> applyRangeRule(llvm::StringRef term,
                                       llvm::ArrayRef<Fact> arguments);
/// The interval of the first result of a builtin that has interval arithmetic
/// of its own, computed in doubles from real arguments.
std::optional<Interval> computeInterval(llvm::StringRef name,
                                        llvm::ArrayRef<Fact> arguments);
Interval square(const Interval &x);
/// Whether an elementwise builtin with a branch cut keeps these arguments real.
bool provesReal(mlir::MLIRContext *context, llvm::StringRef name,
                llvm::ArrayRef<Fact> arguments);

/// What `x` and `y` must be for the comparison `name` to give `outcome`, or
/// nothing if `name` is no comparison.
std::optional<std::pair<Interval, Interval>>
assumeComparison(llvm::StringRef name, const Interval &x, const Interval &y,
                 bool outcome);
/// Whether comparing these classes is comparing their values as doubles.
bool comparesAsDoubles(const Fact &x, const Fact &y);
/// What `x` must be for the predicate `name` to give `outcome`, or nothing if
/// `name` is no predicate on classes or shapes.
std::optional<Fact> assumePredicate(llvm::StringRef name, const Fact &x,
                                    bool outcome);

/// The whole number that an extent is.
Fact asNumber(const Extent &extent);
/// `start:step:stop`, and one of its elements.
Fact getRange(const Fact &start, const Fact &step, const Fact &stop);
Fact getRangeElement(const Fact &start, const Fact &step, const Fact &stop);

/// The shape of what `find` gives, which is also that of a mask as a subscript.
Shape getFoundShape(const Shape &mask);

Outcome transferIndex(IndexOp op, FactLookup factOf);
Outcome transferAssign(AssignOp op, FactLookup factOf);
Outcome transferDelete(DeleteOp op, FactLookup factOf);

} // namespace mat

#endif // MATDIALECT_LIB_ANALYSIS_RULES_H
