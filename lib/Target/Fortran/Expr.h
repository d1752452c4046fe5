// Fortran expressions, with the types and shapes that they have.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_EXPR_H
#define MATDIALECT_LIB_TARGET_FORTRAN_EXPR_H

#include "Storage.h"

namespace mat::fortran {

enum class Precedence : uint8_t {
  Equivalence,
  Or,
  And,
  Not,
  Comparison,
  Concatenation,
  Sum,
  Product,
  Power,
  Primary
};

struct Expr {
  Expr() = default;
  Expr(std::string text, Kind kind, Dims dims = 0,
       Precedence precedence = Precedence::Primary)
      : text(std::move(text)), kind(kind), dims(dims), precedence(precedence) {}

  /// An empty one stands for "Fortran has no such form".
  explicit operator bool() const { return !text.empty(); }
  bool isBox() const { return kind == Kind::Box; }
  /// The text, in parentheses unless it binds at least as tightly as `least`.
  std::string within(Precedence least) const;

  /// The extent along one of MATLAB's dimensions, and the number of elements.
  Expr getExtent(unsigned dim) const;
  Expr getCount() const;
  /// This expression with the shape of `model`, or with the given extents.
  Expr shapedLike(const Expr &model) const;
  Expr shaped(Dims dims, std::vector<Expr> extents) const;

  std::string text;
  Kind kind = Kind::None;
  Dims dims = 0;
  Precedence precedence = Precedence::Primary;
  /// One for each member of `dims`, if there is a better way than `size`.
  std::vector<Expr> extents;
  Interval range;
  /// The value of a number that is written out.
  std::optional<double> literal;
  /// The Fortran compiler will fold it, and refuses `1/0`.
  bool isConstant = false;
  /// A whole variable, to which subscripts can be added.
  bool isName = false;
  /// It may be written twice.
  bool isCheap = false;
  /// It is an array of one repeated element, which is all that `text` gives.
  bool isUniform = false;
  /// The negation of a condition, if that needs no `.not.`.
  std::string opposite;
  /// If `offset` is not zero, the expression is `stem + offset`.
  std::string stem;
  int64_t offset = 0;
};

using Exprs = std::vector<Expr>;

/// The largest magnitude that integer arithmetic may reach.
inline constexpr double maxInteger = 0x1p62;

Expr integer(int64_t value);
Expr real(double value, Kind kind = Kind::Double);
Expr complex(double re, double im, Kind kind = Kind::DoubleComplex);
Expr boolean(bool value);
/// Any bytes, as a character literal.
Expr text(llvm::StringRef bytes);
Expr name(std::string name, const Storage &storage);

std::string list(llvm::ArrayRef<Expr> items);
/// A reference to a function with a scalar result, or to an elemental one.
Expr call(llvm::StringRef function, llvm::ArrayRef<Expr> arguments, Kind kind);
Expr elemental(llvm::StringRef function, llvm::ArrayRef<Expr> arguments,
               Kind kind);
/// `a op b`, associating to the left, with the shape of whichever is an array.
Expr binary(const Expr &a, llvm::StringRef op, const Expr &b,
            Precedence precedence, Kind kind);
Expr negative(const Expr &x);
/// An array constructor of rank one, with all `items` converted to `kind`.
Expr construct(llvm::ArrayRef<Expr> items, Kind kind);
/// The same elements with these extents, one for each member of `dims`.
Expr reshape(const Expr &x, Dims dims, Exprs extents);
Expr flatten(const Expr &x);
/// `x` with the dimensions `dims`. Those that it loses have an extent of one.
Expr fit(const Expr &x, Dims dims);

/// `x` as exactly this kind. A real becomes an integer only if it is whole.
Expr convert(const Expr &x, Kind kind);
/// Likewise, but it leaves a conversion that loses nothing to the assignment.
Expr convertForAssignment(const Expr &x, Kind kind);
/// A number for a logical or a character, and otherwise `x`.
Expr toNumber(const Expr &x);
/// `x` as an integer of any kind.
Expr toInteger(const Expr &x);
/// Converts operands to one kind, as `max` and `merge` need.
Kind unify(Expr &a, Expr &b);

// Integer arithmetic, widened where it could overflow.
Expr add(const Expr &a, const Expr &b);
Expr subtract(const Expr &a, const Expr &b);
Expr multiply(const Expr &a, const Expr &b);
Expr divide(const Expr &a, const Expr &b);
Expr maximum(Expr a, Expr b);
Expr minimum(Expr a, Expr b);

// Conditions. Constant operands are folded.
Expr compare(const Expr &a, llvm::StringRef op, const Expr &b);
Expr negate(const Expr &condition);
Expr both(const Expr &a, const Expr &b);
Expr either(const Expr &a, const Expr &b);
/// Whether any element of `condition` holds.
Expr any(const Expr &condition);
inline bool isFalse(const Expr &condition) { return condition.literal == 0; }

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_EXPR_H
