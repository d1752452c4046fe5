// RUN: mat-opt --load-pass-plugin=%plugin %s \
// RUN:   --pass-pipeline='builtin.module(mat-infer-shapes, example-squares)' | FileCheck %s

// The square of doubles becomes a product.
// CHECK-LABEL: @doubles
// CHECK: mat.builtin "times"(%[[X:.*]], %[[X]])
func.func @doubles(%x: !mat.box<double>) -> !mat.box {
  %two = mat.constant 2.0
  %y = mat.builtin "power"(%x, %two) : (!mat.box<double>, !mat.box) -> !mat.box
  return %y : !mat.box
}

// That of an unknown value stays.
// CHECK-LABEL: @anything
// CHECK: mat.builtin "power"
func.func @anything(%x: !mat.box) -> !mat.box {
  %two = mat.constant 2.0
  %y = mat.builtin "power"(%x, %two)
  return %y : !mat.box
}
