// RUN: mat-opt %s --mat-reorder-loops | FileCheck %s

!matrix = !mat.array<?x?xf64>

// The loop down a column becomes the innermost, and its trips are independent.
// CHECK-LABEL: @across(
// CHECK: mat.for %[[J:.*]] to %arg2
// CHECK: mat.for %[[I:.*]] to %arg1 {{.*}} {mat.independent}
// CHECK: mat.store %{{.*}}[%[[I]], %[[J]]]
func.func @across(%a: !matrix, %rows: i64, %columns: i64, %x: f64) -> !matrix {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^outer(%zero, %a : i64, !matrix)
^outer(%i: i64, %b: !matrix):
  mat.for %i to %rows ^row else ^done
^row:
  cf.br ^inner(%zero, %b : i64, !matrix)
^inner(%j: i64, %c: !matrix):
  mat.for %j to %columns ^element else ^next
^element:
  %d = mat.store %c[%i, %j] = %x : !matrix
  %right = arith.addi %j, %one : i64
  cf.br ^inner(%right, %d : i64, !matrix)
^next:
  %below = arith.addi %i, %one : i64
  cf.br ^outer(%below, %c : i64, !matrix)
^done:
  return %b : !matrix
}

// a(i+1, j) = a(i, j+1): in the other order it would be read before it is written.
// CHECK-LABEL: @skewed(
// CHECK: mat.for %{{.*}} to %arg1
// CHECK: mat.for %{{.*}} to %arg2
// CHECK: mat.store
// CHECK-NOT: mat.store
func.func @skewed(%a: !matrix, %rows: i64, %columns: i64) -> !matrix {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^outer(%zero, %a : i64, !matrix)
^outer(%i: i64, %b: !matrix):
  mat.for %i to %rows ^row else ^done
^row:
  %below = arith.addi %i, %one : i64
  cf.br ^inner(%zero, %b : i64, !matrix)
^inner(%j: i64, %c: !matrix):
  mat.for %j to %columns ^element else ^next
^element:
  %right = arith.addi %j, %one : i64
  %x = mat.load %c[%i, %right] : !matrix
  %d = mat.store %c[%below, %j] = %x : !matrix
  cf.br ^inner(%right, %d : i64, !matrix)
^next:
  cf.br ^outer(%below, %c : i64, !matrix)
^done:
  return %b : !matrix
}

// A recurrence down each column waits on itself, so four columns go at once. A
// fifth store is for those that are left over.
// CHECK-LABEL: @recurrence(
// CHECK: arith.divui %arg2, %c4
// CHECK-NOT: mat.independent
// CHECK-COUNT-5: mat.store
func.func @recurrence(%a: !matrix, %rows: i64, %columns: i64) -> !matrix {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^outer(%zero, %a : i64, !matrix)
^outer(%j: i64, %b: !matrix):
  mat.for %j to %columns ^column else ^done
^column:
  cf.br ^inner(%zero, %b : i64, !matrix)
^inner(%i: i64, %c: !matrix):
  mat.for %i to %rows ^element else ^next
^element:
  %below = arith.addi %i, %one : i64
  %x = mat.load %c[%i, %j] : !matrix
  %y = arith.mulf %x, %x : f64
  %d = mat.store %c[%below, %j] = %y : !matrix
  cf.br ^inner(%below, %d : i64, !matrix)
^next:
  %right = arith.addi %j, %one : i64
  cf.br ^outer(%right, %c : i64, !matrix)
^done:
  return %b : !matrix
}

// a(1) is never among a(2:n+1), so it is read once and written once.
// CHECK-LABEL: @promoted(
// CHECK: mat.load %arg0[%c0
// CHECK: mat.for {{.*}} {mat.independent}
// CHECK: mat.store
// CHECK-NOT: mat.store
func.func @promoted(%a: !matrix, %count: i64) -> !matrix {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero, %a : i64, !matrix)
^header(%i: i64, %b: !matrix):
  mat.for %i to %count ^body else ^done
^body:
  %next = arith.addi %i, %one : i64
  %total = mat.load %b[%zero] : !matrix
  %term = mat.load %b[%next] : !matrix
  %sum = arith.addf %total, %term : f64
  %c = mat.store %b[%zero] = %sum : !matrix
  cf.br ^header(%next, %c : i64, !matrix)
^done:
  return %b : !matrix
}
