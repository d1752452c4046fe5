// RUN: mat-opt %s --mat-swap-buffers | FileCheck %s

!column = !mat.array<?x1xf64>

// `a(2:n+1) = -a(1:n)` is computed in a second array, which replaces `a` if that
// leaves less to copy.
// CHECK-LABEL: @shifted(
// CHECK: %[[FRESH:.*]] = mat.map {{.*}} {mat.overwritten}
// CHECK: %[[DONE:.*]] = mat.update %[[FRESH]]
// CHECK: arith.negf
// CHECK: cf.cond_br
// CHECK: mat.update %[[DONE]]
// CHECK: mat.unshare %arg0
func.func @shifted(%a: !column, %count: i64) -> !column {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %negated = mat.map (%count, %one) -> !column {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %zero] : !column
    %y = arith.negf %x : f64
    mat.yield %y : f64
  }
  %own = mat.unshare %a : !column
  %updated = mat.update %own (%count) : !column attributes {mat.independent} {
  ^bb0(%i: i64, %old: !column):
    %x = mat.load %negated[%i, %zero] : !column
    %below = arith.addi %i, %one : i64
    mat.yield %x, %below, %zero : f64, i64, i64
  }
  return %updated : !column
}

// Without `mat.unshare`, the caller expects this very array to be written.
// CHECK-LABEL: @lent(
// CHECK-NOT: cf.cond_br
// CHECK: mat.update %arg0
func.func @lent(%a: !column, %count: i64) -> !column {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %copy = mat.map (%count, %one) -> !column {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %zero] : !column
    mat.yield %x : f64
  }
  %updated = mat.update %a (%count) : !column attributes {mat.independent} {
  ^bb0(%i: i64, %old: !column):
    %x = mat.load %copy[%i, %zero] : !column
    %below = arith.addi %i, %one : i64
    mat.yield %x, %below, %zero : f64, i64, i64
  }
  return %updated : !column
}
