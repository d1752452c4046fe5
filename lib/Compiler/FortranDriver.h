// The commands of matc for the Fortran target.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_FORTRANDRIVER_H
#define MATDIALECT_LIB_COMPILER_FORTRANDRIVER_H

#include "MatDialect/Compiler/Driver.h"

namespace mat::driver {

// Each gives the exit status.
int runAsFortran(const Options &options);
int buildAsFortran(const Options &options);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_FORTRANDRIVER_H
