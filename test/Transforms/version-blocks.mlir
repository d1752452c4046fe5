// RUN: mat-opt %s --mat-version-blocks | FileCheck %s
// RUN: mat-opt %s --mat-version-blocks=heuristic=arithmetic | FileCheck %s
// RUN: mat-opt %s --mat-version-blocks=version-limit=1 | FileCheck %s --check-prefix=ONE
// RUN: mat-opt %s --mat-version-blocks=hot-only | FileCheck %s --check-prefix=ONE

// The same seed gives the same code.
// RUN: mat-opt %s --mat-version-blocks='heuristic=random seed=7' > %t
// RUN: mat-opt %s --mat-version-blocks='heuristic=random seed=7' | diff %t -

// Two classes meet at a join. One version knows only their union; with two, each
// class keeps a copy of the block.
// ONE-LABEL: @join
// ONE: mat.builtin "uminus"{{.*}} : (!mat.box<double|single, scalar
// ONE-NOT: "uminus"
// ONE: return
// CHECK-LABEL: @join
// CHECK-DAG: mat.builtin "uminus"{{.*}} : (!mat.box<double, scalar
// CHECK-DAG: mat.builtin "uminus"{{.*}} : (!mat.box<single, scalar
func.func @join(%precise: i1) -> !mat.box {
  %double = mat.constant 0.5
  %single = mat.constant 0.5 : f32
  cf.cond_br %precise, ^join(%double : !mat.box), ^join(%single : !mat.box)
^join(%x: !mat.box):
  %negated = mat.builtin "uminus"(%x)
  return %negated : !mat.box
}

// Versions that differ only in their intervals are not worth their code.
// CHECK-LABEL: @twins
// CHECK: mat.builtin "uminus"{{.*}} range [1, 2]
// CHECK-NOT: "uminus"
func.func @twins(%first: i1) -> !mat.box {
  %one = mat.constant 1.0
  %two = mat.constant 2.0
  cf.cond_br %first, ^join(%one : !mat.box), ^join(%two : !mat.box)
^join(%x: !mat.box):
  %negated = mat.builtin "uminus"(%x)
  return %negated : !mat.box
}

// Three contexts are one too many, and the two that are most alike are merged.
// CHECK-LABEL: @three
// CHECK-DAG: mat.builtin "not"{{.*}} : (!mat.box<double|single, scalar
// CHECK-DAG: mat.builtin "not"{{.*}} : (!mat.box<char
func.func @three(%a: i1, %b: i1) -> !mat.box {
  %double = mat.constant 0.5
  %single = mat.constant 0.5 : f32
  %text = mat.constant "half"
  cf.cond_br %a, ^join(%double : !mat.box), ^other
^other:
  cf.cond_br %b, ^join(%text : !mat.box), ^join(%single : !mat.box)
^join(%x: !mat.box):
  %negated = mat.builtin "not"(%x)
  return %negated : !mat.box
}

// One test of an unknown value serves all that is computed from it.
// ONE-LABEL: @polynomial
// ONE-NOT: mat.is
// ONE: return
// CHECK-LABEL: @polynomial
// CHECK: mat.is %arg0, !mat.box<double, scalar>
// CHECK-NOT: mat.is
// CHECK-DAG: mat.builtin "plus"{{.*}} -> !mat.box<double, scalar
// CHECK-DAG: mat.builtin "plus"{{.*}} -> !mat.box<any>
func.func @polynomial(%x: !mat.box) -> !mat.box {
  %square = mat.builtin "times"(%x, %x)
  %sum = mat.builtin "plus"(%square, %x)
  return %sum : !mat.box
}

// Beside a vector, an unknown value is not tested.
// CHECK-LABEL: @scale
// CHECK-NOT: mat.is
// CHECK: return
func.func @scale(%x: !mat.box) -> !mat.box {
  %row = mat.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
  %product = mat.builtin "times"(%x, %row)
  return %product : !mat.box
}

// A subscript is compared with a length that was taken before the class of the
// array was known. Its successor may be past the end.
// CHECK-LABEL: @bounded
// CHECK: mat.index {{.*}}mat.in_bounds = 1
// CHECK: mat.index
// CHECK-NOT: mat.in_bounds
// CHECK: cf.br
func.func @bounded(%a: !mat.box, %i: !mat.box<double, scalar, whole, range [1, 99]>) {
  %n = mat.builtin "numel"(%a)
  %isMatrix = mat.is %a, !mat.box<double, size [?, ?]>
  cf.cond_br %isMatrix, ^compare, ^done
^compare:
  %within = mat.builtin "le"(%i, %n)
      : (!mat.box<double, scalar, whole, range [1, 99]>, !mat.box) -> !mat.box
  %holds = mat.truth(%within)
  cf.cond_br %holds, ^read, ^done
^read:
  %one = mat.constant 1.0
  %next = mat.builtin "plus"(%i, %one)
      : (!mat.box<double, scalar, whole, range [1, 99]>, !mat.box) -> !mat.box
  %this = mat.index %a(%i)
      : (!mat.box, !mat.box<double, scalar, whole, range [1, 99]>) -> !mat.box
  %that = mat.index %a(%next)
  cf.br ^done
^done:
  return
}

// A counted loop is not entered in mid-count: the total starts as a double and
// becomes a single, and both share one header.
// CHECK-LABEL: @counted
// CHECK: (%[[TRIP:.*]]: i64, %{{.*}}: !mat.box<double|single, scalar>):
// CHECK-NEXT: mat.for %[[TRIP]]
// CHECK-NOT: mat.for
func.func @counted(%count: i64) -> !mat.box {
  %first = arith.constant 0 : i64
  %step = arith.constant 1 : i64
  %zero = mat.constant 0.0
  %half = mat.constant 0.5 : f32
  cf.br ^header(%first, %zero : i64, !mat.box)
^header(%trip: i64, %total: !mat.box):
  mat.for %trip to %count ^body else ^done
^body:
  %sum = mat.builtin "plus"(%total, %half)
  %next = arith.addi %trip, %step : i64
  cf.br ^header(%next, %sum : i64, !mat.box)
^done:
  return %total : !mat.box
}

// Calls are left to --mat-version-functions.
// CHECK-LABEL: @caller
// CHECK: call @scale({{.*}}) : (!mat.box) -> !mat.box{{$}}
func.func @caller() -> !mat.box {
  %two = mat.constant 2.0
  cf.br ^again
^again:
  %y = call @scale(%two) : (!mat.box) -> !mat.box
  %more = mat.truth(%y)
  cf.cond_br %more, ^again, ^done
^done:
  return %y : !mat.box
}
