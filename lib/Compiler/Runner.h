// Running a program in this process, stage by stage.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_RUNNER_H
#define MATDIALECT_LIB_COMPILER_RUNNER_H

#include "Session.h"

#include "MatDialect/Evaluator/Evaluator.h"
#include "MatDialect/Target/Native.h"

namespace mat::driver {

/// Runs the program of `options` in the evaluator. Gives the exit status.
int evaluate(const Options &options, evaluator::Tier *tier = nullptr);

/// Whether the program of `options` is for `runCompilingHotCode`.
bool startsInEvaluator(Session &session, const Options &options);
int runCompilingHotCode(Session &session, const Options &options);

/// Compiles and runs the module of `session`. Gives the exit status.
int runInProcess(Session &session, const Options &options);

/// Compiles the module of the session, or finds it in the cache. Null after an
/// error, or if it is not there and may not be compiled.
std::unique_ptr<native::LoadedImage> compileInProcess(Session &session,
                                                      const Options &options,
                                                      bool mayCompile = true);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_RUNNER_H
