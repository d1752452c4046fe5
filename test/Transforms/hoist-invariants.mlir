// RUN: mat-opt %s --mat-hoist-invariants | FileCheck %s

!column = !mat.array<?x1xf64>

// The same array is sorted only on the first trip. What changes is not kept, nor
// what draws a random number or may be an object with methods of its own.
// CHECK-LABEL: @repeated(
// CHECK: ^bb1(%{{.*}}: i64, %[[KEPT:.*]]: !mat.box, %[[IS_KEPT:.*]]: i1):
// CHECK: cf.cond_br %[[IS_KEPT]], ^{{.*}}(%[[KEPT]] : !mat.box)
// CHECK: "sort"
// CHECK-NOT: cf.cond_br
func.func @repeated(%a: !column, %unknown: !mat.box, %count: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero : i64)
^header(%i: i64):
  mat.for %i to %count ^body else ^done
^body:
  %boxed = mat.box %a : !column
  %sorted = mat.builtin "sort"(%boxed)
  %trip = mat.box %i : i64
  %scaled = mat.builtin "times"(%sorted, %trip)
  %drawn = mat.builtin "rand"()
  %other = mat.builtin "sum"(%unknown)
  %next = arith.addi %i, %one : i64
  cf.br ^header(%next : i64)
^done:
  return
}
