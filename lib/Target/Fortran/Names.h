// Fortran names for MATLAB's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_NAMES_H
#define MATDIALECT_LIB_TARGET_FORTRAN_NAMES_H

#include "llvm/ADT/StringSet.h"

namespace mat::fortran {

/// The names of one scope, which Fortran compares without regard to case.
class Names {
public:
  explicit Names(const Names *outer = nullptr) : outer(outer) {}

  /// Sets a name aside as if it were an intrinsic's.
  void reserve(llvm::StringRef name) { reserved.insert(name.lower()); }

  /// A free name for `wanted`. An intrinsic's name gains `_`, a long one is cut
  /// short, and one that is taken gains `_2`, `_3` and so on.
  std::string claim(llvm::StringRef wanted);

private:
  bool isReserved(llvm::StringRef lower) const;
  bool isTaken(llvm::StringRef lower) const;

  const Names *outer;
  llvm::StringSet<> reserved, taken;
};

/// Adds the names in `code` to `names`, in lower case. Comments and text have
/// none.
void collectNames(llvm::StringRef code, llvm::StringSet<> &names);

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_NAMES_H
