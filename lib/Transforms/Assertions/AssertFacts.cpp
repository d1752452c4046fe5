// --mat-assert-facts, and what tests its assertions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Analysis/Holds.h"
#include "MatDialect/Builtins/Assertions.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/Unicode.h"
#include "MatDialect/Transforms/Assertions.h"
#include "MatDialect/Transforms/Passes.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_ASSERTFACTSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static bool saysSomething(Value value) {
  auto box = dyn_cast<BoxType>(value.getType());
  return box && box != BoxType::get(box.getContext());
}

/// One call tests several values, so that their symbols can be compared.
static void assertFacts(OpBuilder builder, Location loc, ValueRange candidates,
                        ValueRange witnesses = {}) {
  auto values = llvm::filter_to_vector(candidates, saysSomething);
  if (values.empty())
    return;
  llvm::append_range(values, llvm::make_filter_range(witnesses, saysSomething));
  std::string types;
  llvm::raw_string_ostream(types)
      << builder.getTupleType(ValueRange(values).getTypes());
  values.insert(values.begin(),
                ConstantOp::create(builder, loc, builder.getStringAttr(types)));
  BuiltinOp::create(builder, loc, "assert_facts_", values, 0);
}

/// The results of a function that has left are placeholders.
static bool mayGivePlaceholders(Operation *op, SymbolTable &symbols) {
  auto call = dyn_cast<func::CallOp>(op);
  return isa<UndefinedOp>(op) ||
         (call && symbols.lookup(call.getCallee())->hasAttr(attr::mayLeave));
}

/// Inference decides this row's result, since either answer is right.
static bool isChoice(Operation *op) {
  auto builtin = dyn_cast<BuiltinOp>(op);
  return builtin && builtin.getName() == "worth_mapping_";
}

namespace {
struct AssertFactsPass : mat::impl::AssertFactsPassBase<AssertFactsPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function->hasAttr(attr::continuation))
        for (Block &block : function.getBody())
          run(block, symbols);
  }

  static void run(Block &block, SymbolTable &symbols) {
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (op.getNumResults() == 0 || mayGivePlaceholders(&op, symbols) ||
          isChoice(&op))
        continue;
      // To look at what a store has replaced would force a copy.
      bool keepsOperands = isa<BuiltinOp, IndexOp, EndOp>(op);
      assertFacts(OpBuilder(&block, ++op.getIterator()), op.getLoc(),
                  op.getResults(),
                  keepsOperands ? ValueRange(op.getOperands()) : ValueRange());
    }
    assertFacts(OpBuilder::atBlockBegin(&block), block.front().getLoc(),
                block.getArguments());
  }
};

class Checker final : public runtime::FactChecker {
public:
  Checker() { compiler.loadDialect<MatDialect>(); }

  runtime::Status check(runtime::Call &call) override {
    Site &site = getSite(runtime::textOf(call[0]));
    // A large value is scanned on ever fewer visits, or a loop over its
    // elements would take quadratic time.
    constexpr int64_t alwaysScanned = 64;
    bool scansAll = llvm::isPowerOf2_64(++site.visits);
    llvm::SmallDenseMap<unsigned, int64_t> symbols;
    auto agrees = [&](unsigned symbol, int64_t extent) {
      return symbols.try_emplace(symbol, extent).first->second == extent;
    };
    for (auto [type, value] : llvm::zip(site.types, call.args.subspan(1))) {
      Fact fact = cast<BoxType>(type).getFact();
      if (!scansAll && value.numel() > alwaysScanned)
        fact.range = {}, fact.members = {};
      if (!holds(fact, value, agrees))
        return runtime::refute(
            call.context, llvm::formatv("{0} is {1}", describe(value), type));
    }
    return runtime::Status::Ok;
  }

private:
  struct Site {
    ArrayRef<Type> types;
    uint64_t visits = 0;
  };

  Site &getSite(std::u16string_view text) {
    Site &site = sites[text.data()];
    if (site.types.empty())
      site.types = cast<TupleType>(parseType(runtime::toUtf8(text), &compiler))
                       .getTypes();
    return site;
  }

  static std::string describe(const runtime::Value &value) {
    if (!value.isDefined())
      return "an undefined value";
    std::string text = "a " + value.shape().str() +
                       (value.isComplex() ? " complex " : " ") +
                       spell(value.cls()).str();
    if (isPlain(value.cls()) && !value.isEmpty())
      llvm::raw_string_ostream(text) << llvm::format(
          " that starts with %.17g", runtime::elementAsDouble(value));
    return text;
  }

  MLIRContext compiler{MLIRContext::Threading::DISABLED};
  /// By the address of their text, which is a constant.
  DenseMap<const char16_t *, Site> sites;
};
} // namespace

void mat::installFactChecker(runtime::Context &context) {
  context.state<runtime::Assertions>().checker = std::make_unique<Checker>();
}
