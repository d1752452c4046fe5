// Compiling the parts of an evaluated program that turn out to be hot.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A loop or a function is compiled once evaluating it has cost, or is about to
// cost, as much as compiling it would. A program then takes at most a small
// multiple of the time that the best choice would have given it.

#include "HotCode.h"

#include "Handover.h"

#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"

using namespace mat;
using namespace mat::driver;
using namespace mat::evaluator;
using namespace std::chrono_literals;
using runtime::Status;
using runtime::Value;
using Seconds = std::chrono::duration<double>;
using Module = mlir::OwningOpRef<mlir::ModuleOp>;
using Entry = const abi::CompiledFunction *;

/// About what it takes to import a fragment and to find it in the cache.
static constexpr Seconds lookUpTime = 10ms;

static Seconds estimateCompileTime(mlir::ModuleOp module) {
  int numOps = 0;
  module.walk([&](mlir::Operation *) { ++numOps; });
  return 30ms + numOps * 150us;
}

namespace {
/// A place in the program, and its fragments for each `State`.
template <typename State>
struct Site {
  Entry find(const State &state) const {
    for (const auto &[known, entry] : versions)
      if (known == state)
        return entry;
    return nullptr;
  }

  std::vector<std::pair<State, Entry>> versions;
  /// The time in the evaluator since the last version.
  Seconds spent = {};
  /// What the next version is thought to cost.
  Seconds price = lookUpTime;
};

struct LoopSite : Site<LoopState> {
  std::optional<LoopPlan> plan;
  bool isRefused = false;
  /// How long describing the variables took. Large cells take long.
  Seconds entryTime = {};
};

struct FunctionSite {
  /// For a recursion, which the evaluator enters only a few more times.
  Site<std::pair<std::vector<Given>, int>> typed;
  /// For a callback, which cannot afford to describe its arguments.
  Site<Given> generic;
  const runtime::Callable *compiled = nullptr;
  /// Which of the evaluator's captures that takes.
  llvm::SmallVector<bool> takesCapture;
  uint64_t numOffers = 0;
  Seconds firstOffer = {};
};

class CompilingTier final : public Tier {
public:
  CompilingTier(Session &session, LoadFn load, bool isImpatient)
      : session(session), load(std::move(load)), isImpatient(isImpatient) {
    quietCalls = isImpatient ? 1 : 500;
  }

  void start(runtime::Context &context, syntax::SearchPath &path,
             const syntax::Function &entry) override {
    this->context = &context;
    this->path = &path;
    this->entry = &entry;
  }
  void refresh() override { known = std::make_shared<Knowledge>(); }

  runtime::Result<Outcome> offer(RunningLoop &loop) override;
  std::optional<Status> offer(const RunningCall &call) override;

private:
  /// All that rests on the meaning of names. A running loop keeps its own.
  struct Knowledge {
    std::optional<FragmentImporter> importer;
    std::map<std::pair<const syntax::Stmt *, bool>, LoopSite> loops;
    llvm::DenseMap<const void *, FunctionSite> functions;
  };

  /// A clock that stands still while the compiler works.
  Seconds now() const {
    return std::chrono::steady_clock::now().time_since_epoch() - compileTime;
  }
  template <typename Work>
  auto offTheClock(Work work) {
    Seconds before = now();
    auto result = work();
    compileTime += now() - before;
    return result;
  }
  FragmentImporter &getImporter() {
    if (!known->importer)
      known->importer.emplace(session.context, *path, *entry);
    return *known->importer;
  }

  template <typename State>
  bool isDue(const Site<State> &site, Seconds ahead = {}) const;
  template <typename State>
  Entry addVersion(Site<State> &site, const State &state, Seconds ahead,
                   llvm::function_ref<Module()> import);
  Status run(Entry fragment, Cargo &cargo) {
    cargo.deliver(*context);
    return abi::callForEffect(*context, *fragment, {});
  }

  bool plan(LoopSite &site, const RunningLoop &loop);
  runtime::Result<Outcome> finishLoop(Entry fragment, Cargo &cargo,
                                      const LoopPlan &plan, RunningLoop &loop);
  std::optional<Status> offerRecursion(FunctionSite &site,
                                       const RunningCall &call);
  void compileCallback(FunctionSite &site, const RunningCall &call);

  Session &session;
  LoadFn load;
  bool isImpatient;
  runtime::Context *context = nullptr;
  syntax::SearchPath *path = nullptr;
  const syntax::Function *entry = nullptr;
  std::shared_ptr<Knowledge> known = std::make_shared<Knowledge>();
  Seconds compileTime = {}, lastCompiled = {};
};
} // namespace

/// A forecast counts only for the first version, and only once some time has
/// borne it out: many a `for` ends early.
template <typename State>
bool CompilingTier::isDue(const Site<State> &site, Seconds ahead) const {
  constexpr size_t maxImpatientVersions = 3;
  if (isImpatient)
    return site.versions.size() < maxImpatientVersions;
  return site.spent >= site.price ||
         (site.versions.empty() && site.spent >= site.price / 16 &&
          site.spent + ahead >= site.price);
}

template <typename State>
Entry CompilingTier::addVersion(Site<State> &site, const State &state,
                                Seconds ahead,
                                llvm::function_ref<Module()> import) {
  if (!isDue(site, ahead))
    return nullptr;
  return offTheClock([&] {
    session.module = import();
    site.price = estimateCompileTime(*session.module);
    bool mayCompile = isDue(site, ahead);
    Entry fragment = load(mayCompile);
    if (fragment || mayCompile) {
      site.versions.emplace_back(state, fragment);
      site.spent = {};
    }
    return fragment;
  });
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

bool CompilingTier::plan(LoopSite &site, const RunningLoop &loop) {
  if (!site.plan)
    site.plan = offTheClock([&] {
      return getImporter().planLoop(loop.function, loop.statement,
                                    loop.isProtected);
    });
  site.isRefused = !site.plan;
  return !site.isRefused;
}

runtime::Result<Tier::Outcome> CompilingTier::offer(RunningLoop &loop) {
  Seconds time = now(), lap = time - std::exchange(loop.offerTime, time);
  int64_t trips = loop.done - std::exchange(loop.offerTrip, loop.done);
  // The first trip defines the variables, and reads the callees' files.
  if (loop.done == 0) {
    loop.startTime = time;
    return Outcome::Declined;
  }
  Seconds ahead = {};
  if (loop.count && (loop.done > 1 || lap > lookUpTime))
    ahead = lap / trips * (loop.count - loop.done);

  LoopSite &site = known->loops[{&loop.statement, loop.isProtected}];
  site.spent += lap;
  bool isTooShort = time - loop.startTime + ahead < 2 * site.entryTime;
  if (site.isRefused || (isTooShort && !isImpatient) ||
      (site.versions.empty() && !isDue(site, ahead)) || !plan(site, loop))
    return Outcome::Declined;

  Cargo cargo(session.context);
  time = now();
  LoopState state = cargo.add(*site.plan, loop);
  site.entryTime = now() - time;
  Entry fragment = site.find(state);
  if (fragment)
    site.spent -= lap;
  else
    fragment = addVersion(site, state, ahead, [&] {
      return getImporter().importLoop(*site.plan, state);
    });
  if (!fragment)
    return Outcome::Declined;
  std::shared_ptr<Knowledge> keepsPlan = known;
  return finishLoop(fragment, cargo, *site.plan, loop);
}

runtime::Result<Tier::Outcome> CompilingTier::finishLoop(Entry fragment,
                                                         Cargo &cargo,
                                                         const LoopPlan &plan,
                                                         RunningLoop &loop) {
  // A second reference would make the first store copy an array.
  for (const LoopPlan::Name &name : plan.names)
    if (Value &value = loop.getSlot(name.slot);
        name.isAssigned && !value.is(Class::Reference))
      value = Value();

  int ending = LoopPlan::Failed;
  if (!failed(run(fragment, cargo))) {
    ending = int(runtime::elementAsDouble(takeResult(*context)));
    for (const LoopPlan::Name &name : llvm::reverse(plan.names))
      if (name.isResult)
        loop.getSlot(name.slot) = takeResult(*context);
  }
  if (ending != LoopPlan::Failed)
    return ending == LoopPlan::Returned ? Outcome::Returned : Outcome::Finished;

  // The evaluator will add this function to the stack itself.
  std::vector<runtime::StackEntry> &stack = context->error.stack;
  if (!stack.empty() && stack.back().function == loop.function.name) {
    loop.frame.line = stack.back().line;
    stack.pop_back();
  }
  return Status::Error;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

std::optional<Status> CompilingTier::offerRecursion(FunctionSite &site,
                                                    const RunningCall &call) {
  if (site.typed.versions.empty() && !isDue(site.typed))
    return std::nullopt;
  Cargo cargo(session.context);
  std::pair state(cargo.add(call), call.call.nargout);
  Entry fragment = site.typed.find(state);
  if (!fragment && (fragment = addVersion(site.typed, state, {}, [&] {
                      return getImporter().importCall(state.first,
                                                      state.second);
                    })))
    lastCompiled = now();
  if (!fragment)
    return std::nullopt;
  std::ranges::fill(call.given, Value());
  if (failed(run(fragment, cargo)))
    return Status::Error;
  for (int result = std::max(call.call.nargout, 1); result--;)
    call.call.outs[result] = takeResult(*context);
  return Status::Ok;
}

void CompilingTier::compileCallback(FunctionSite &site,
                                    const RunningCall &call) {
  if (!site.generic.versions.empty() || !isDue(site.generic))
    return;
  Cargo cargo(session.context);
  Given handle = cargo.addHandle(call.callee, call.call.captures, /*depth=*/0);
  Entry fragment = addVersion(site.generic, handle, {}, [&] {
    return getImporter().importHandle(handle);
  });
  if (!fragment || failed(run(fragment, cargo)))
    return;
  lastCompiled = now();
  site.compiled = &runtime::handleCallee(takeResult(*context));
  if (!call.callee.anonymous) {
    site.takesCapture.assign(call.call.captures.size(), true);
    return;
  }
  for (auto [slot, symbol] :
       llvm::enumerate(call.callee.anonymous->scope.symbols))
    if (symbol.outerSlot != syntax::noSlot)
      site.takesCapture.push_back(llvm::is_contained(
          llvm::map_range(handle.parts, std::mem_fn(&Given::slot)),
          syntax::Slot(slot)));
}

static std::optional<Status> callCallback(const FunctionSite &site,
                                          runtime::Call call) {
  llvm::SmallVector<Value, 8> captures;
  for (auto [capture, isTaken] : llvm::zip(call.captures, site.takesCapture))
    if (isTaken)
      captures.push_back(capture);
    else if (capture.isDefined())
      return std::nullopt;
  call.captures = captures;
  return site.compiled->entry(*site.compiled, call);
}

std::optional<Status> CompilingTier::offer(const RunningCall &call) {
  const void *key = call.callee.anonymous;
  FunctionSite &site = known->functions[key ? key : call.callee.function];
  // Timing each call would cost too much. All the time since the last function
  // was compiled is an upper bound, and keeps many from being compiled for it.
  constexpr uint64_t callsPerLook = 512;
  if (site.numOffers++ % callsPerLook == 0) {
    if (site.numOffers == 1)
      site.firstOffer = now();
    site.typed.spent = site.generic.spent =
        now() - std::max(site.firstOffer, lastCompiled);
  }
  if (call.isRecursive)
    return offerRecursion(site, call);
  // The generic convention borrows, so an update would copy.
  if (!call.given.empty())
    return std::nullopt;
  compileCallback(site, call);
  return site.compiled ? callCallback(site, call.call) : std::nullopt;
}

std::unique_ptr<Tier> driver::createCompilingTier(Session &session, LoadFn load,
                                                  bool isImpatient) {
  return std::make_unique<CompilingTier>(session, std::move(load), isImpatient);
}
