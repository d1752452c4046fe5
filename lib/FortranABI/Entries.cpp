// The runtime as Fortran calls it, through iso_c_binding.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fortran nests calls, and so has no place to pass a context or test a status.
// Both live here. After an error every operation does nothing until the
// generated code has seen it.

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Indexing.h"
#include "MatDialect/Runtime/Program.h"

#include <csignal>
#include <deque>
#include <map>
#include <unistd.h>

using namespace mat;
using namespace mat::runtime;

MAT_BOXED_OPERATION(mat_append);
MAT_BOXED_OPERATION(mat_assign);
MAT_BOXED_OPERATION(mat_call_compiled);
MAT_BOXED_OPERATION(mat_closure);
MAT_BOXED_OPERATION(mat_count_targets);
MAT_BOXED_OPERATION(mat_delete);
MAT_BOXED_OPERATION(mat_end);
MAT_BOXED_OPERATION(mat_index);
MAT_BOXED_OPERATION(mat_range_count);
MAT_BOXED_OPERATION(mat_range_element);
MAT_BOXED_OPERATION(mat_stays_real);
MAT_BOXED_OPERATION(mat_truth);
extern "C" {
Status mat_enter(const Callable &self, Call &call);
int32_t mat_is(uint64_t tag, uint64_t payload, uint32_t classes, int32_t flags,
               int64_t leastRows, double low, double high);
void mat_raise_index(Context &context, int64_t index, int64_t extent,
                     int32_t position, int32_t count);
void mat_raise_undefined(Context &context, const char *name,
                         int32_t isParameter);
void mat_raise_unassigned(Context &context, const char *name,
                          const char *function);
}

namespace {
/// A Value without a destructor, as `type(boxed)` is.
struct Box {
  /// In the tag of a box that no variable owns: its user consumes it.
  static constexpr uint64_t temporaryBit = 1 << 16;
  uint64_t tag, payload;
};

/// What Runtime.f90.in asks `mat_fortran_operate` to do.
enum Operation : int32_t {
  CallBuiltin,
  CallFunction,
  MakeHandle,
  ReadCapture,
  StaysReal,
  Index,
  Assign,
  Delete,
  Append,
  CountTargets,
  End,
  Truth,
  RangeCount,
  RangeElement
};

struct Description {
  abi::CompiledFunction function;
  std::string name;
  std::deque<std::string> results;
  std::vector<const char *> resultNames;
};

struct Thread {
  Context *context = nullptr;
  bool hasFailed = false;
  /// The results after the first, in reverse.
  std::vector<Value> results;
  /// By their Fortran entries. A handle may refer to one until the very end.
  std::map<void *, Description> descriptions;
  /// That of a library, which no runtime has called.
  std::unique_ptr<Context> own;
};
thread_local Thread thread;
} // namespace

static Context &getContext() {
  if (!thread.context) {
    constexpr size_t usualStack = 4 << 20;
    thread.context = (thread.own = std::make_unique<Context>()).get();
    thread.context->allowStack(usualStack);
  }
  return *thread.context;
}

static Value &asValue(Box &box) { return reinterpret_cast<Value &>(box); }

static Value take(Box box) {
  bool isTemporary = box.tag & Box::temporaryBit;
  box.tag &= ~Box::temporaryBit;
  return isTemporary ? std::move(asValue(box)) : asValue(box);
}

static Box give(Value value) {
  Box box{};
  asValue(box) = std::move(value);
  box.tag |= Box::temporaryBit;
  return box;
}

static bool succeeds(const auto &outcome) {
  thread.hasFailed = failed(outcome);
  return !thread.hasFailed;
}

/// Turns `.name(**){*}` into the description and the operands of a path.
static std::vector<int32_t> decodePath(std::string_view path, int32_t flags,
                                       std::vector<Value> &operands) {
  std::vector<int32_t> description{flags, 0};
  size_t next = 1;
  for (; !path.empty(); ++description[1]) {
    Step::Kind kind = path[0] == '.'   ? Step::Field
                      : path[0] == '(' ? Step::Paren
                                       : Step::Brace;
    std::string_view step = path.substr(0, path.find_first_of(".({", 1));
    auto count = int32_t(std::count(step.begin(), step.end(), '*'));
    if (kind == Step::Field && count == 0) {
      operands.insert(operands.begin() + next, Value::text(step.substr(1)));
      count = 1;
    }
    description.insert(description.end(), {int32_t(kind), count});
    next += count;
    path.remove_prefix(step.size());
  }
  return description;
}

static Status perform(Operation operation, std::string_view text,
                      const void *what, const int32_t *numbers, int32_t nargout,
                      Value *outs, std::vector<Value> &operands) {
  Context &context = getContext();
  std::vector<int32_t> path;
  if (operation == CallBuiltin || operation == StaysReal || operation == Append)
    what = findBuiltin(text);
  else if (operation >= Index && operation <= CountTargets)
    what = (path = decodePath(text, numbers[0], operands)).data();
  else if (operation == End || operation == Truth)
    what = operation == End || numbers[0] ? numbers : nullptr;
  if (operation == ReadCapture) {
    *outs = operands[0].data<Value>()[numbers[0]];
    return Status::Ok;
  }
  static constexpr decltype(&mat_call) functions[] = {
      mat_call,        mat_call_compiled, mat_closure, nullptr,
      mat_stays_real,  mat_index,         mat_assign,  mat_delete,
      mat_append,      mat_count_targets, mat_end,     mat_truth,
      mat_range_count, mat_range_element};
  return functions[operation](context, what, nargout, outs,
                              int32_t(operands.size()), operands.data());
}

[[noreturn]] static void stop() {
  Context &context = getContext();
  context.capture = nullptr;
  if (context.error.catchable || !context.error.message.empty())
    context.writeError(describeError(context.error));
  std::fflush(nullptr);
  _exit(context.error.exitCode);
}

/// A place is `function<tab>file:line`, where the first part may be missing.
static void trace(std::string_view place) {
  size_t tab = place.find('\t'), colon = place.rfind(':');
  if (colon == std::string_view::npos)
    return;
  std::string_view file = place.substr(tab + 1, colon - tab - 1);
  addStackEntry(getContext(),
                tab == std::string_view::npos ? file.substr(0, file.rfind('.'))
                                              : place.substr(0, tab),
                file, std::atoi(std::string(place.substr(colon + 1)).c_str()));
}

/// Typed code does not poll, so Ctrl-C and a spent stack end the process.
static void prepareSignals(Context &context) {
  static char spare[1 << 16];
  static uintptr_t limit;
  limit = context.stackLimit;
  stack_t stack{.ss_sp = spare, .ss_flags = 0, .ss_size = sizeof(spare)};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK | SA_SIGINFO | SA_RESETHAND;
  action.sa_sigaction = [](int, siginfo_t *fault, void *) {
    constexpr uintptr_t reach = 8 << 20;
    if (limit - reinterpret_cast<uintptr_t>(fault->si_addr) > reach)
      return;
    std::fflush(stdout);
    std::fputs(
        "error: Out of memory. The likely cause is an infinite recursion.\n",
        stderr);
    _exit(1);
  };
  sigaction(SIGSEGV, &action, nullptr);
  std::signal(SIGINT, SIG_DFL);
}

extern "C" {

/// `updated`, if given, is the first operand and receives the result.
Box mat_fortran_operate(Operation operation, const char *text, int32_t length,
                        const void *what, const int32_t *numbers,
                        int32_t nargout, Box *updated, int32_t nargin,
                        const Box *arguments) {
  std::vector<Value> operands(updated ? 1 : 0), outs(std::max(nargout, 1));
  for (const Box &argument : std::span(arguments, nargin))
    operands.push_back(take(argument));
  if (thread.hasFailed)
    return {};
  if (updated)
    operands[0] = std::move(asValue(*updated));
  bool isDone = succeeds(perform(operation, {text, size_t(length)}, what,
                                 numbers, nargout, outs.data(), operands));
  // A failed operation has destroyed its results already.
  if (!isDone)
    std::uninitialized_default_construct(outs.begin(), outs.end());
  if (updated)
    asValue(*updated) = std::move(isDone ? outs[0] : operands[0]);
  if (isDone)
    std::move(outs.rbegin(), outs.rend() - 1,
              std::back_inserter(thread.results));
  return give(std::move(outs[0]));
}

Box mat_fortran_next_result() {
  Box box = give(std::move(thread.results.back()));
  thread.results.pop_back();
  return box;
}

/// A statement that has failed leaves its variable as it was.
void mat_fortran_assign(Box *variable, const Box *box) {
  Value value = take(*box);
  if (!thread.hasFailed)
    asValue(*variable) = std::move(value);
}

void mat_fortran_own(Box *variable) { new (variable) Value(take(*variable)); }

void mat_fortran_release(Box *variable) { asValue(*variable) = Value(); }

Box mat_fortran_text(const char *text, int32_t length) {
  return give(Value::text(std::string_view(text, length)));
}

/// Copies elements of the class `from` into an array of the class `to`.
Box mat_fortran_box(const void *elements, int32_t from, int32_t isComplex,
                    const int64_t *extents, int32_t to) {
  if (thread.hasFailed)
    return {};
  Result<Value> created =
      Value::create(getContext(), Class(to), Shape({extents, 4}), isComplex);
  if (!succeeds(created))
    return {};
  Value value = std::move(*created);
  convertElements(Class(from), elements, Class(to), value.mutableData<char>(),
                  value.numel() * (1 + isComplex));
  value.narrowComplex();
  return give(std::move(value));
}

/// Gives the extents of `box` along `dims`, or fails if it does not fit them.
int32_t mat_fortran_measure(const Box *box, int32_t dims, int32_t isComplex,
                            int64_t *extents) {
  if (thread.hasFailed)
    return false;
  Box plain{box->tag & ~Box::temporaryBit, box->payload};
  const Value &value = asValue(plain);
  bool fits = isPlain(value.cls()) && value.rank() <= 4 &&
              (isComplex || !value.isComplex());
  for (int dim = 0; fits && dim < 4; ++dim) {
    bool isKept = dims >> dim & 1;
    fits = value.extent(dim) == 1 ||
           (isKept && value.extent(dim) <= 2'100'000'000);
    if (isKept)
      *extents++ = value.extent(dim);
  }
  return fits ||
         succeeds(getContext().raise("MatDialect:fortranType",
                                     "A value does not fit its Fortran type."));
}

/// Consumes `box`, and copies its `count` elements unless an error is pending.
void mat_fortran_unbox(const Box *box, void *elements, int64_t count,
                       int32_t to, int32_t isComplex) {
  Value value = take(*box);
  if (thread.hasFailed)
    return;
  if (value.numel() != count) {
    succeeds(getContext().raise("MatDialect:fortranType",
                                "A value does not fit its Fortran type."));
    return;
  }
  if (isComplex && !value.isComplex()) {
    Result<Value> widened = convert(getContext(), value, Class(to));
    if (!failed(widened))
      widened = makeComplex(getContext(), *widened);
    if (!succeeds(widened))
      return;
    value = std::move(*widened);
  }
  convertElements(value.cls(), value.data<char>(), Class(to), elements,
                  count * (1 + isComplex));
}

Box mat_fortran_is(const Box *box, int32_t classes, int32_t flags,
                   int64_t leastRows, double low, double high) {
  Value value = take(*box);
  return give(Value::of(bool(mat_is(box->tag & ~Box::temporaryBit, box->payload,
                                    classes, flags, leastRows, low, high))));
}

const void *mat_fortran_row(const char *name, int32_t length) {
  return findBuiltin({name, size_t(length)});
}

/// `names` is the function's, then a line of those of its results.
const void *mat_fortran_describe(decltype(abi::CompiledFunction::body) body,
                                 const char *names, int32_t length,
                                 int32_t numParameters, int32_t numResults,
                                 int32_t numCaptures) {
  auto [entry, isNew] =
      thread.descriptions.try_emplace(reinterpret_cast<void *>(body));
  Description &description = entry->second;
  if (!isNew)
    return &description.function;
  std::string_view text(names, length);
  description.name = text.substr(0, text.rfind('\n'));
  for (size_t start = text.rfind('\n') + 1; start < text.size();) {
    size_t end = std::min(text.find(' ', start), text.size());
    description.resultNames.push_back(
        description.results.emplace_back(text.substr(start, end - start))
            .c_str());
    start = end + 1;
  }
  description.function = {
      {description.name.c_str(), mat_enter, numParameters, numResults},
      description.resultNames.data(),
      body,
      numCaptures};
  return &description.function;
}

/// A destructor may be entered while an error is leaving. Gives whether one is.
int32_t mat_fortran_enter(Context *context) {
  thread.context = context;
  return std::exchange(thread.hasFailed, false);
}

int32_t mat_fortran_leave(int32_t hadFailed) {
  return std::exchange(thread.hasFailed, hadFailed);
}

/// Gives whether an error is pending. It then passes `place`, or ends the
/// program there.
int32_t mat_fortran_failed(const char *place, int32_t length, int32_t stops) {
  if (!thread.hasFailed)
    return false;
  trace({place, size_t(length)});
  if (stops)
    stop();
  return true;
}

void mat_fortran_poll() { succeeds(getContext().poll()); }

void mat_fortran_raise(const char *identifier, const char *message) {
  succeeds(getContext().raise(identifier, "%s", message));
}

/// An extent below zero says that the subscript is not positive.
void mat_fortran_raise_index(int64_t extent, int32_t position) {
  mat_raise_index(getContext(), extent, extent, std::max(position - 1, 0),
                  position ? 2 : 1);
  thread.hasFailed = true;
}

void mat_fortran_raise_undefined(const char *name, int32_t isParameter,
                                 const char *function) {
  if (*function)
    mat_raise_unassigned(getContext(), name, function);
  else
    mat_raise_undefined(getContext(), name, isParameter);
  thread.hasFailed = true;
}

/// Runs a program whose words each end in a zero, and ends the process.
void mat_fortran_run(const abi::CompiledFunction *entry, const char *text,
                     int32_t numWords, int32_t printsStatistics) {
  std::vector<std::string> words;
  for (; numWords > 0; --numWords)
    text += words.emplace_back(text).size() + 1;
  auto body = [&](Context &context, std::span<const Value> arguments) {
    prepareSignals(context);
    return abi::callForEffect(context, *entry, arguments);
  };
  std::exit(runProgram(body, words, printsStatistics));
}

} // extern "C"
