// Running a program as a process.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_PROGRAM_H
#define MATDIALECT_RUNTIME_PROGRAM_H

#include "MatDialect/Runtime/Context.h"

#include <functional>

namespace mat::runtime {

using ProgramBody =
    std::function<Status(Context &context, std::span<const Value> args)>;

/// Runs `body` on a large stack, in a new context that Ctrl-C interrupts, and
/// returns the exit status. A word that reads as a number is passed as a
/// double. An uncaught error goes to stderr, and so do the statistics if they
/// are asked for.
int runProgram(const ProgramBody &body, std::span<const std::string> words,
               bool printsStatistics);

/// Ends the process when memory is lacking for something other than an array,
/// which cannot raise an error. What has been written is flushed first.
[[noreturn]] void exitOutOfMemory();

/// The message of `error`, then one line for each function on its stack.
std::string describeError(const Error &error);

/// Notes that the error being raised is leaving `function` at `line`.
[[gnu::cold]] void addStackEntry(Context &context, std::string_view function,
                                 std::string_view file, int32_t line);

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_PROGRAM_H
