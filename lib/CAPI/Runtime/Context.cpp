// Contexts and their errors.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/CAPI/Host.h"

#ifndef __wasm__
#include <pthread.h>
#endif

using namespace mat::capi;
using namespace mat::runtime;

/// The lowest address and the size of the calling thread's stack.
static std::pair<uintptr_t, size_t> findStack() {
#ifdef __wasm__
  extern char stackLow asm("__stack_low"), stackHigh asm("__stack_high");
  auto low = reinterpret_cast<uintptr_t>(&stackLow);
  return {low, reinterpret_cast<uintptr_t>(&stackHigh) - low};
#else
  static constinit thread_local void *low = nullptr;
  static constinit thread_local size_t size = 0;
  if (pthread_attr_t attributes;
      !low && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
  }
  return {reinterpret_cast<uintptr_t>(low), size};
#endif
}

/// How much of the stack calls may use, leaving some for builtins.
static size_t measureStack() {
  constexpr size_t reserve = 2 << 20, most = 256 << 20, onCoroutine = 32 << 10;
  auto [low, size] = findStack();
  size_t left = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - low;
  return left > size ? onCoroutine
                     : std::min(left - std::min(left / 2, reserve), most);
}

Scope::Scope(Host &host)
    : host(host), outer(std::exchange(activeCycleRegistry, &host.registry)) {
  if (host.depth++ > 0)
    return;
  Context &context = *host.context;
  bool hasIdleInterrupt = context.stackLimit == UINTPTR_MAX;
  context.allowStack(measureStack());
  if (hasIdleInterrupt) [[unlikely]] {
    Error latest = std::move(context.error);
    (void)context.checkStack();
    context.error = std::move(latest);
  }
}

void Host::release() {
  if (--references > 0)
    return;
  {
    // A destructor may call back, and so make handles.
    references = 1;
    Scope scope(*this);
    context->releaseValues();
    if (--references > 0)
      return;
    references = 1;
    context.reset();
  }
  delete this;
}

Status mat::capi::refuse(Host &host, const char *reason) {
  return host.context->raise("MatDialect:api", "%s", reason);
}

MatContext matContextCreate() { return {new Host}; }

void matContextDestroy(MatContext context) {
  if (context.ptr)
    unwrap(context).release();
}

void matContextSetOutput(MatContext context, MatTextCallback output,
                         MatTextCallback errorOutput, void *userData) {
  auto &sinks = getContext(context).state<OutputSinks>();
  sinks.output = output;
  sinks.errorOutput = errorOutput;
  sinks.userData = userData;
}

void matContextInterrupt(MatContext context) {
  getContext(context).interrupt();
}

const char *matErrorGetIdentifier(MatContext context) {
  return getContext(context).error.identifier.c_str();
}

const char *matErrorGetMessage(MatContext context) {
  return getContext(context).error.message.c_str();
}

bool matErrorIsCatchable(MatContext context) {
  return getContext(context).error.catchable;
}

int32_t matErrorGetExitCode(MatContext context) {
  return getContext(context).error.exitCode;
}

intptr_t matErrorGetNumFrames(MatContext context) {
  return getContext(context).error.stack.size();
}

static const StackEntry *findFrame(MatContext context, size_t frame) {
  const std::vector<StackEntry> &stack = getContext(context).error.stack;
  return frame < stack.size() ? &stack[frame] : nullptr;
}

const char *matErrorGetFunction(MatContext context, intptr_t frame) {
  const StackEntry *entry = findFrame(context, frame);
  return entry ? entry->function.c_str() : "";
}

const char *matErrorGetFile(MatContext context, intptr_t frame) {
  const StackEntry *entry = findFrame(context, frame);
  return entry ? entry->file.c_str() : "";
}

int32_t matErrorGetLine(MatContext context, intptr_t frame) {
  const StackEntry *entry = findFrame(context, frame);
  return entry ? entry->line : 0;
}

MatStatus matErrorRaise(MatContext context, const char *identifier,
                        const char *message) {
  return wrap(getContext(context).raise(identifier, "%s", message));
}
