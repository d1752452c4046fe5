// What stands behind the handles of the C API.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_CAPI_HOST_H
#define MATDIALECT_CAPI_HOST_H

#include "MatDialect-c/Runtime.h"
#include "MatDialect/Runtime/Callable.h"
#include "MatDialect/Runtime/Embedding.h"
#include "MatDialect/Runtime/Loan.h"

namespace mat::capi {

struct Host;

/// A MatValue.
struct Handle {
  runtime::Value value;
  Host &host;
};

/// A MatContext. It ends with the last of its handles.
struct Host {
  void retain() { ++references; }
  void release();

  /// Compiled code, which values point into and so must outlast.
  std::vector<std::unique_ptr<runtime::ContextState>> code;
  runtime::CycleRegistry registry;
  std::optional<runtime::Context> context{std::in_place};
  /// The initializers of libraries that have run here.
  std::vector<const void *> initialized;
  /// Destroyed handles, so that a call need not allocate.
  std::unique_ptr<Handle> spare[32];
  size_t numSpare = 0;
  int64_t references = 1;
  /// How many Scopes are open.
  int depth = 0;
};

/// Lets the calling thread run a host's code, and drop its values, which may
/// run code too.
class Scope {
public:
  explicit Scope(Host &host);
  Scope(const Scope &) = delete;
  ~Scope() {
    --host.depth;
    runtime::activeCycleRegistry = outer;
  }

private:
  Host &host;
  runtime::CycleRegistry *outer;
};

inline Host &unwrap(MatContext context) {
  return *static_cast<Host *>(context.ptr);
}
inline Handle &unwrap(MatValue value) {
  return *static_cast<Handle *>(value.ptr);
}
inline runtime::Context &getContext(MatContext context) {
  return *unwrap(context).context;
}
/// Undefined for a null value.
const runtime::Value &getValue(MatValue value);

/// Null for a failure or an undefined value.
MatValue wrap(Host &host, runtime::Result<runtime::Value> value);
inline MatStatus wrap(runtime::Status status) { return MatStatus(status); }

/// Raises the error for a wrong use of the API.
[[gnu::cold]] runtime::Status refuse(Host &host, const char *reason);

/// The value of an argument, which must belong to `host`.
runtime::Result<runtime::Value> take(Host &host, MatValue value);

runtime::Result<runtime::Shape> makeShape(Host &host, intptr_t rank,
                                          const int64_t *extents);

/// Calls a deleter when it goes.
struct UserData : runtime::Loan {
  UserData(MatDeleter deleter, void *data) : deleter(deleter), data(data) {}
  ~UserData() override {
    if (deleter)
      deleter(data);
  }
  MatDeleter deleter;
  void *data;
};

/// Runs `body` on a Call made of C's arguments, as `matFunctionCall` says.
using CallBody = runtime::Status (*)(const void *callee, Host &host,
                                     runtime::Call &call);
MatStatus callFromC(Host &host, CallBody body, const void *callee,
                    intptr_t numResults, MatValue *results,
                    intptr_t numArguments, const MatValue *arguments);

} // namespace mat::capi

#endif // MATDIALECT_CAPI_HOST_H
