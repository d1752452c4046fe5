// Running a program in this process, stage by stage.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_RUNNER_H
#define MATDIALECT_LIB_COMPILER_RUNNER_H

#include "Session.h"

#include "MatDialect/Target/Native.h"

namespace mat::driver {

/// Compiles and runs the module of `session`. Gives the exit status.
int runInProcess(Session &session, const Options &options);

/// Compiles the module of the session, or finds it in the cache. Null after an
/// error.
std::unique_ptr<native::LoadedImage> compileInProcess(Session &session,
                                                      const Options &options);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_RUNNER_H
