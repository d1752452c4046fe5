// RUN: mat-opt %s --mat-unroll-recursion | FileCheck %s
// RUN: mat-opt %s --mat-unroll-recursion=limit=8 | FileCheck %s --check-prefix=SMALL

// Three levels are inlined, unless the limit has no room for one.
// CHECK-LABEL: @sum_to
// CHECK-COUNT-4: arith.cmpi
// CHECK-NOT: arith.cmpi
// CHECK: call @sum_to
// SMALL-LABEL: @sum_to
// SMALL: arith.cmpi
// SMALL-NOT: arith.cmpi
// SMALL: call @sum_to
func.func @sum_to(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %isLast = arith.cmpi sle, %n, %one : i64
  cf.cond_br %isLast, ^done(%n : i64), ^more
^more:
  %less = arith.subi %n, %one : i64
  %rest = call @sum_to(%less) : (i64) -> i64
  %sum = arith.addi %rest, %n : i64
  cf.br ^done(%sum : i64)
^done(%result: i64):
  return %result : i64
}

// Beside a boxed operation, a call costs little.
// CHECK-LABEL: @count_down
// CHECK: mat.builtin "disp"
// CHECK-NOT: mat.builtin "disp"
func.func @count_down(%n: i64) {
  %one = arith.constant 1 : i64
  %boxed = mat.box %n : i64
  mat.builtin "disp"(%boxed) : (!mat.box) -> ()
  %less = arith.subi %n, %one : i64
  call @count_down(%less) : (i64) -> ()
  return
}
