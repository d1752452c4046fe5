// RUN: mat-opt %s --mat-parallelize | FileCheck %s
// RUN: mat-opt %s --mat-parallelize --remarks-filter=mat-parallelize 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=WHY --implicit-check-not=remark:

!column = !mat.array<?x1xf64>

// Trips that cannot fail leave no loop behind.
// CHECK-LABEL: func.func @fill(
// CHECK: %[[RESULTS:.*]]:2 = call @fill.part({{.*}} {mat.shared = "elements"}
// CHECK-NEXT: return %[[RESULTS]]#1
// CHECK: mat.for %{{.*}} to %arg1
func.func @fill(%a: !column, %count: i64, %x: f64) -> !column {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero, %a : i64, !column)
^header(%i: i64, %b: !column):
  mat.for %i to %count ^body else ^done
^body:
  %c = mat.store %b[%i, %zero] = %x : !column
  %next = arith.addi %i, %one : i64
  cf.br ^header(%next, %c : i64, !column)
^done:
  return %b : !column
}

// Where the array would grow, threads give up and the loop goes on from there.
// CHECK-LABEL: func.func @grow(
// CHECK: %[[RESULTS:.*]]:2 = call @grow.part({{.*}} {mat.shared = "trips"}
// CHECK-NEXT: cf.br ^{{.*}}(%[[RESULTS]]#0, %[[RESULTS]]#1
// CHECK: mat.grow
// CHECK-LABEL: private @grow.part(
// CHECK-NOT: mat.grow
// CHECK: mat.check {{.*}}giveUp
func.func @grow(%a: !column, %count: i64, %x: f64) -> !column {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %own = mat.unshare %a : !column
  cf.br ^header(%zero, %own : i64, !column)
^header(%i: i64, %b: !column):
  mat.for %i to %count ^body else ^done
^body:
  %next = arith.addi %i, %one : i64
  %long = mat.grow %b to (%next) : !column
  %c = mat.store %long[%i, %zero] = %x : !column
  cf.br ^header(%next, %c : i64, !column)
^done:
  return %b : !column
}

// CHECK-LABEL: func.func @shift(
// CHECK-NOT: call
func.func @shift(%a: !column, %count: i64) -> !column {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero, %a : i64, !column)
^header(%i: i64, %b: !column):
  // WHY: :[[@LINE+1]]:{{.*}} remark: {{.*}}an element that another writes
  mat.for %i to %count ^body else ^done
^body:
  %next = arith.addi %i, %one : i64
  %x = mat.load %b[%i, %zero] : !column
  %c = mat.store %b[%next, %zero] = %x : !column
  cf.br ^header(%next, %c : i64, !column)
^done:
  return %b : !column
}

func.func private @term(%i: i64) -> f64 {
  %x = arith.sitofp %i : i64 to f64
  return %x : f64
}

// The terms of a sum are computed ahead, and added in order.
// CHECK-LABEL: func.func @sum(
// CHECK: call @sum.part({{.*}} {mat.shared = "batch"}
// CHECK: "take_ahead_"
// CHECK: arith.addf
// CHECK-LABEL: private @sum.part(
// CHECK: call @term
// CHECK-NOT: arith.addf
// CHECK: "put_ahead_"
func.func @sum(%start: f64, %count: i64) -> f64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero, %start : i64, f64)
^header(%i: i64, %total: f64):
  mat.for %i to %count ^body else ^done
^body:
  %x = func.call @term(%i) : (i64) -> f64
  %more = arith.addf %total, %x : f64
  %next = arith.addi %i, %one : i64
  cf.br ^header(%next, %more : i64, f64)
^done:
  return %total : f64
}

// CHECK-LABEL: func.func @draw(
// CHECK-NOT: call
func.func @draw(%count: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero : i64)
^header(%i: i64):
  // WHY: :[[@LINE+1]]:{{.*}} remark: {{.*}}random numbers
  mat.for %i to %count ^body else ^done
^body:
  %x = mat.builtin "rand"()
  %next = arith.addi %i, %one : i64
  cf.br ^header(%next : i64)
^done:
  return
}
