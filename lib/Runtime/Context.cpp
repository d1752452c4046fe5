// Errors, warnings, output and interrupts of a running program.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Allocation.h"
#include "MatDialect/Runtime/Diary.h"
#include "MatDialect/Runtime/Embedding.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/Warnings.h"

#include <cstdarg>

using namespace mat::runtime;

static std::string formatMessage(const char *format, va_list args) {
  va_list copy;
  va_copy(copy, args);
  std::string message(std::max(vsnprintf(nullptr, 0, format, copy), 0), '\0');
  va_end(copy);
  vsnprintf(message.data(), message.size() + 1, format, args);
  return message;
}

Context::Context() = default;

Context::~Context() {
  releaseValues();
  while (!states.empty()) {
    std::unique_ptr<ContextState> last = std::move(states.back().second);
    states.pop_back();
  }
  collectCycles();
  drainArrayPool();
}

void Context::releaseValues() {
  // Destructors may store new values, which the second round drops.
  for (int round = 0; round < 2; ++round) {
    error.object = Value();
    collectCycles();
    for (size_t k = 0; k < states.size(); ++k)
      states[k].second->releaseValues();
  }
  collectCycles();
}

void Context::allowStack(size_t bytes) {
  auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  stackLimit = stackFloor = frame > bytes ? frame - bytes : 0;
}

void Context::interrupt() {
  interrupted = true;
  stackLimit = UINTPTR_MAX;
}

Status Context::checkStack() {
  stackLimit = stackFloor;
  if (interrupted) {
    interrupted = false;
    Status status = raise("MATLAB:interrupt", "Operation terminated by user.");
    error.catchable = false;
    error.exitCode = 130;
    return status;
  }
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) >= stackFloor)
    return Status::Ok;
  return raise("MATLAB:lang:StackOverflow",
               "Out of stack space. The likely cause is an infinite recursion "
               "within the program.");
}

Status Context::raise(const char *identifier, const char *format, ...) {
  va_list args;
  va_start(args, format);
  Error raised;
  raised.identifier = identifier;
  raised.message = formatMessage(format, args);
  va_end(args);
  std::swap(error, raised);
  return Status::Error;
}

Status Context::warn(const char *identifier, const char *format, ...) {
  va_list args;
  va_start(args, format);
  std::string message = formatMessage(format, args);
  va_end(args);

  auto &warnings = state<Warnings>();
  Warnings::Mode mode = warnings.modeOf(identifier);
  if (mode == Warnings::Raise)
    return raise(identifier, "%s", message.c_str());
  if (mode == Warnings::On)
    writeError("Warning: " + message + "\n");
  warnings.lastIdentifier = identifier;
  warnings.lastMessage = std::move(message);
  return Status::Ok;
}

void Context::write(std::string_view text) {
  if (capture) {
    *capture += text;
  } else if (!text.empty()) {
    if (auto &sinks = state<OutputSinks>(); sinks.output)
      sinks.output(text.data(), text.size(), sinks.userData);
    else
      fwrite(text.data(), 1, text.size(), stdout);
    state<Diary>().record(text);
  }
}

void Context::writeError(std::string_view text) {
  if (capture || text.empty())
    return write(text);
  if (auto &sinks = state<OutputSinks>(); sinks.errorOutput) {
    sinks.errorOutput(text.data(), text.size(), sinks.userData);
  } else {
    // Where both go to one place, they appear in the order written.
    fflush(stdout);
    fwrite(text.data(), 1, text.size(), stderr);
  }
  state<Diary>().record(text);
}

ContextState *Context::findState(const void *key) const {
  for (const auto &[stateKey, state] : states)
    if (stateKey == key)
      return state.get();
  return nullptr;
}

ContextState &Context::addState(const void *key,
                                std::unique_ptr<ContextState> state) {
  return *states.emplace_back(key, std::move(state)).second;
}

Warnings::Mode Warnings::modeOf(std::string_view identifier) const {
  for (const auto &[name, mode] : settings)
    if (name == identifier)
      return mode;
  return defaultMode;
}

void Warnings::setMode(std::string_view identifier, Mode mode) {
  if (identifier == "all") {
    defaultMode = mode;
    return settings.clear();
  }
  std::erase_if(settings,
                [&](const auto &entry) { return entry.first == identifier; });
  if (mode != defaultMode)
    settings.emplace_back(identifier, mode);
}
