// The parts of inference and of versioning, which are one algorithm.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_INFERENCE_H
#define MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_INFERENCE_H

// A Source is a function as the pass found it. A Specialization is the graph of
// block Versions that one set of argument facts reaches; the Specializer builds
// them without touching the IR. A Walker steps through one version, for the
// Specializer and again for the emitter, which clones what it passes.

#include "Bounds.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Transforms/Stages.h"
#include "MatDialect/Transforms/Utils.h"
#include "MatDialect/Transforms/Versioning.h"
#include "MatDialect/Transforms/VersioningHints.h"

#include <deque>
#include <map>
#include <random>

namespace mat::inference {

struct Policy {
  unsigned limit = 1;
  MergeHeuristic heuristic = MergeHeuristic::Similarity;
  unsigned seed = 0;
  /// Otherwise every call takes the generic entry and gives an unknown value.
  bool versionsFunctions = true;
  /// Only what hot code uses can keep two versions apart.
  bool isForHotCode = false;
};

/// Types are interned facts.
using Facts = llvm::SmallVector<BoxType, 0>;

struct Context {
  /// One for each of a stretch's inputs.
  Facts facts;
  ContextBounds bounds = {};
  /// A guess has just failed, so no more are made until this path is merged.
  bool isFallback = false;

  bool operator==(const Context &) const = default;
};

/// What has versions: a block from its start or, since a type test may come
/// before any operation, from there on.
struct Stretch {
  /// In the order in which they come before one operation.
  enum Kind {
    /// The way into a loop, which holds no code. Each of its versions leads to
    /// a copy of that loop.
    Gate,
    Plain,
    /// It follows a test of the operation's operands.
    Tested
  };
  static constexpr unsigned numKinds = 3;

  mlir::Operation *first;
  Kind kind;
  unsigned place;
  /// The arguments, if it starts a block, then what is live into it.
  llvm::SmallVector<mlir::Value> inputs;
  /// The positions of the inputs whose types the code ahead depends on.
  llvm::SmallVector<unsigned> relevant = {};

  mlir::Block *getBlock() const { return first->getBlock(); }
  bool startsBlock() const { return kind == Plain && !first->getPrevNode(); }
};

struct Specialization;

struct Source {
  /// With `hotness`, only hot code makes a value relevant.
  Source(mlir::func::FuncOp function, const Hotness *hotness);

  Stretch &getStretch(mlir::Operation *first,
                      Stretch::Kind kind = Stretch::Plain);
  /// Whether the type of `value` matters to the code from `op` on.
  bool isRelevant(mlir::Value value, mlir::Operation *op) const {
    return horizons.lookup(value) > places.at(op);
  }

  /// The symbol for extent `dim` of `value`, or with `maxRank` for its number.
  unsigned getSymbol(mlir::Value value, unsigned dim);

  mlir::func::FuncOp function;
  Loops loops;
  mlir::Liveness liveness;
  llvm::DenseMap<mlir::Block *, TryOp> handlers;
  /// The place of each block in `Loops::getOrder`, and of each value.
  llvm::DenseMap<mlir::Block *, unsigned> blockOrder;
  llvm::DenseMap<mlir::Value, unsigned> valueOrder;
  llvm::DenseMap<mlir::Operation *, unsigned> places;
  /// The targets of edges that go backwards, where merging must widen.
  llvm::DenseSet<mlir::Block *> headers;
  llvm::DenseMap<std::pair<mlir::Value, unsigned>, unsigned> symbols;
  /// The block that defines each symbol, counted from one.
  llvm::SmallVector<mlir::Block *> symbolBlocks;

  /// Where the continuation can take over: before an operation, or with the
  /// flag set, after a call whose callee has left its results in the context.
  using ResumePoint = llvm::PointerIntPair<mlir::Operation *, 1, bool>;
  struct Resumption {
    llvm::SmallVector<mlir::Value> state;
    mlir::func::FuncOp callee = nullptr;
  };
  llvm::MapVector<ResumePoint, Resumption> resumptions;

  Specialization *root = nullptr;
  unsigned numSpecializations = 0;

private:
  void findHorizons(const Hotness *hotness);

  std::map<unsigned, Stretch> stretches;
  /// For each value, the place from which on its type does not matter.
  llvm::DenseMap<mlir::Value, unsigned> horizons;
};

/// One way out of a test in the middle of a block.
struct Case {
  struct Narrowing {
    mlir::Value value;
    /// What is tested, and all that is then known.
    Fact tested, known;
  };
  llvm::SmallVector<Narrowing, 1> narrowings = {};
  bool isFallback = false;
};

/// Cases are tried in order, and the last is not tested.
struct Fork {
  enum Kind {
    /// On the types of values.
    Types,
    /// On the target of a handle, for one call.
    Targets,
    /// On the exit that the call before has taken.
    Exits
  } kind = Types;
  llvm::SmallVector<Case, 0> cases = {};

  explicit operator bool() const { return !cases.empty(); }
};

struct Version {
  Stretch *stretch;
  Context context;
  /// Which copy of the loops around it it lies in.
  unsigned lane = 0;
  /// How many merges lie behind it.
  unsigned generation = 0;
  Version *mergedInto = nullptr;

  /// What specializing it has found.
  struct Body {
    /// Where it leads on to, if that is in the same block.
    Stretch *next = nullptr;
    Fork fork = {};
    /// For each case of the fork or each successor of the terminator. Null for
    /// an edge that cannot be taken.
    llvm::SmallVector<Version *, 2> successors = {};
    llvm::SmallVector<Specialization *, 0> callees = {};
    bool hasGuard = false, returns = false;
    Facts results = {};
    /// Which of the specialization's `exits` covers those.
    unsigned exit = 0;
    /// How many operations it has.
    unsigned size = 0;
  } body = {};
  bool isSpecialized = false;

  mlir::Block *getBlock() const { return stretch->getBlock(); }
  Version *resolve();
};

struct Specialization {
  Source *source;
  Facts parameters;
  /// Its callers cannot resume elsewhere, so its results stay as declared.
  bool keepsResults;
  /// Absent if it never returns.
  std::optional<Facts> results = {};
  /// The kinds of results. If there are several, it also returns the number of
  /// one, for its callers to branch on.
  llvm::SmallVector<Facts, 0> exits = {};

  std::deque<Version> versions = {};
  /// The reachable versions, the entry first.
  llvm::SmallVector<Version *> reachable = {};

  bool inProgress = false;
  /// A recursive call has relied on it, or has widened its parameters.
  bool wasConsulted = false, wasWidened = false;
  /// It rests on results that a recursion has yet to settle.
  bool isProvisional = false;
  /// It may finish in its continuation, with results that do not fit.
  bool mayLeave = false;
  mlir::func::FuncOp emitted = nullptr;
};

class Specializer {
public:
  Specializer(mlir::ModuleOp module, Policy policy);

  Source *find(mlir::StringAttr name);
  /// As `mat::getTargetName` gives it.
  llvm::StringRef getTargetName(mlir::Attribute target) const;
  /// The specialization that takes whatever the function is declared to take.
  Specialization &getRoot(Source &source);
  /// The specialization for a call. `isHot` allows more of them.
  Specialization &request(Source &source, llvm::ArrayRef<Fact> arguments,
                          bool keepsResults, bool isHot);

  /// `request` does this itself; a root waits until it is needed.
  void analyze(Specialization &specialization);

  const Hotness hotness;
  const bool hasMethods, hasFastMath;
  const Policy policy;

private:
  Specialization *joinRecursion(Source &source, const Facts &key,
                                bool keepsResults);
  void findLeavers();

  llvm::DenseMap<mlir::StringAttr, mlir::func::FuncOp> functions;
  llvm::DenseMap<mlir::StringAttr, std::unique_ptr<Source>> sources;
  std::deque<Specialization> specializations;
  llvm::SmallVector<Specialization *> stack;
  using Key = std::tuple<Source *, Facts, unsigned>;
  llvm::MapVector<Key, Specialization *> known;
  /// Past a budget of analyses, every new call takes its callee's root.
  unsigned numAnalyses = 0;
};

/// Builds the versions of `specialization`, and fills in `reachable`.
void versionBlocks(Specializer &specializer, Specialization &specialization);

/// Whether code for `a` or for `b` would be much faster than code for both.
bool isWorthKeepingApart(const Fact &a, const Fact &b);

/// What holds of both, widened from `older` if `widens`.
Facts combine(const Facts &older, const Facts &newer, bool widens);

/// Chooses which of a stretch's versions to merge.
class Merger {
public:
  using Pair = std::pair<Version *, Version *>;

  explicit Merger(const Policy &policy)
      : heuristic(policy.heuristic), random(policy.seed) {}

  /// Two that are not worth their code, or else two if there are more than
  /// `limit`.
  std::optional<Pair> choose(llvm::ArrayRef<Version *> versions,
                             unsigned limit);

private:
  double getDistance(const Version &a, const Version &b);

  MergeHeuristic heuristic;
  std::mt19937 random;
};

/// How many results a `mat.call` or a `mat.index` asks for.
inline unsigned getNargout(mlir::Operation *op) {
  return op->hasAttr("statement") ? 0 : op->getNumResults();
}

/// What one operation comes to in one version.
struct Step {
  Outcome outcome;
  /// A `mat.expect` becomes a guard that tests this.
  std::optional<Fact> guess = {};
  /// A builtin is guarded to stay real.
  bool staysReal = false;
  /// A product is guarded to be an inner one.
  bool isInner = false;
  /// A reduction is guarded to run over a vector that has this dimension as
  /// one, or over `[]`.
  std::optional<unsigned> shortSide = {};
  /// The function stops at this mark, for a later stage to finish.
  bool stops = false;
  /// A `mat.index` or a `bsxfun` calls a handle to this builtin.
  mlir::StringAttr builtin = {};
  /// The value of `inBoundsAttribute`.
  unsigned inBounds = 0;
  Specialization *callee = nullptr;
};

class Walker {
public:
  Walker(Specializer &specializer, Source &source, const Version &version);

  Fact getFact(mlir::Value value) const;
  /// Works out `op`, which is not a terminator, without changing any fact.
  Step plan(mlir::Operation *op);
  void apply(mlir::Operation *op, const Step &step);
  /// The context that successor `index` gets, unless that edge is impossible.
  std::optional<Context> follow(mlir::Operation *terminator,
                                unsigned index) const;
  /// The context of `next`, a stretch of the same block, in the case `taken`.
  Context follow(const Stretch &next, const Case &taken) const;

  // Forks.cpp.
  /// The tests that are worth making before `op`.
  Fork findTests(mlir::Operation *op) const;
  /// The return points of a call that has been applied.
  Fork findReturnPoints(mlir::Operation *call, const Step &step) const;

private:
  /// Of the types that `op` names as likely, those that tell something here.
  llvm::SmallVector<Case::Narrowing, 0> getLikelyTypes(ExpectOp op) const;
  Fork testLikelyTypes(ExpectOp op) const;
  Fork testTargets(mlir::Operation *op) const;
  Fork testScalars(mlir::Operation *op) const;

  void define(mlir::Value value, Fact fact);
  std::optional<Fact> decideGuess(ExpectOp op) const;
  bool feedsHotCode(mlir::Value value) const;
  Step planBuiltin(BuiltinOp op);
  Step planCall(mlir::Operation *op, Source &callee,
                llvm::ArrayRef<Fact> arguments);
  /// A `mat.call` whose lists prove to be single values, or the call of a
  /// handle whose target is known.
  std::optional<Step> planGenericCall(mlir::Operation *op);
  std::optional<Step> planBuiltinCall(mlir::Operation *op,
                                      mlir::StringAttr name);

  Specializer &specializer;
  Source &source;
  /// Inside `try` there is no point to resume at, so nothing is guessed.
  bool isProtected, isHot, isFallback;
  Bounds bounds;
  llvm::DenseMap<mlir::Value, BoxType> facts;
};

/// Whether `op` records for a profile what is known already.
bool isNeedlessObservation(mlir::Operation *op, const Walker &walker);

/// Emits the test of `value` against `tested`, which may name a handle's
/// target.
mlir::Value emitTest(mlir::OpBuilder &builder, mlir::Location loc,
                     const Specializer &specializer, mlir::Value value,
                     const Fact &tested);

/// A boxed copy of a function that starts at any of its `resumptions`. It takes
/// the number of the point, then the state, padded to the longest.
mlir::func::FuncOp buildContinuation(Source &source, llvm::StringRef name);

/// What the guards of `specialization` call: a function that runs
/// `continuation` and gives its results in the form that `specialization`
/// returns.
mlir::func::FuncOp buildResumer(Specialization &specialization,
                                mlir::func::FuncOp continuation,
                                llvm::StringRef name);

} // namespace mat::inference

#endif // MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_INFERENCE_H
