// Hearing why the passes left something as it was.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Remarks.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mat;

namespace {
struct Streamer : remark::detail::MLIRRemarkStreamerBase {
  explicit Streamer(driver::RemarkHandler handler)
      : handler(std::move(handler)) {}
  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    for (const auto &argument : remark.getArgs())
      if (argument.key == "Reason")
        handler(remark.getLocation(), remark.getCategoryName(), argument.val);
  }
  driver::RemarkHandler handler;
};
} // namespace

void driver::listenToRemarks(MLIRContext &context, RemarkHandler handler) {
  remark::RemarkCategories categories;
  categories.missed = "mat-.*";
  // It fails only if the streamer has a file that it cannot open.
  (void)remark::enableOptimizationRemarks(
      context, std::make_unique<Streamer>(std::move(handler)),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}
