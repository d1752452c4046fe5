// RUN: mat-opt %s --convert-mat-to-linalg | FileCheck %s

!matrix = !mat.array<?x?xf64>

// An elementwise map is one flat loop over a new array.
// CHECK-LABEL: @elementwise(
// CHECK: mat.alloc
// CHECK: linalg.generic
// CHECK-SAME: iterator_types = ["parallel"]
// CHECK-SAME: outs(%{{.*}} : memref<?xf64>)
// CHECK: arith.negf
func.func @elementwise(%a: !matrix) -> !matrix {
  %rows = mat.dim %a, 0 : !matrix
  %columns = mat.dim %a, 1 : !matrix
  %negated = mat.map (%rows, %columns) -> !matrix {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %j] : !matrix
    %y = arith.negf %x : f64
    mat.yield %y : f64
  }
  return %negated : !matrix
}

// A transpose needs both loops. Dimensions are reversed, so that the contiguous
// one is innermost.
// CHECK-LABEL: @transpose(
// CHECK: scf.for %[[J:.*]] = %{{.*}} to %arg1
// CHECK: scf.for %[[I:.*]] = %{{.*}} to %c3
// CHECK: memref.store {{.*}} : memref<?x3xf64>
func.func @transpose(%a: !mat.array<?x3xf64>, %count: i64) -> !mat.array<3x?xf64> {
  %three = arith.constant 3 : i64
  %turned = mat.map (%three, %count) -> !mat.array<3x?xf64> {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%j, %i] : !mat.array<?x3xf64>
    mat.yield %x : f64
  }
  return %turned : !mat.array<3x?xf64>
}

// A reduction keeps its order, so it is a sequential loop.
// CHECK-LABEL: @sum(
// CHECK-NOT: linalg
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %arg2)
// CHECK: memref.load
func.func @sum(%a: !matrix, %count: i64, %start: f64) -> f64 {
  %sum = mat.reduce (%count) from %start : f64 {
  ^bb0(%i: i64, %partial: f64):
    %x = mat.load %a[%i] : !matrix
    %next = arith.addf %partial, %x : f64
    mat.yield %next : f64
  }
  return %sum : f64
}

// A store writes in place, so its result is its operand.
// CHECK-LABEL: @store(
// CHECK-NOT: mat.alloc
// CHECK-DAG: %[[ROW:.*]] = arith.index_cast %arg1
// CHECK-DAG: %[[COLUMN:.*]] = arith.index_cast %arg2
// CHECK: memref.store %arg3, %{{.*}}[%[[COLUMN]], %[[ROW]]]
// CHECK: return %arg0
func.func @store(%a: !matrix, %row: i64, %column: i64, %x: f64) -> !matrix {
  %stored = mat.store %a[%row, %column] = %x : !matrix
  return %stored : !matrix
}

// Boxed operations are left for the runtime.
// CHECK-LABEL: @boxed(
// CHECK-NEXT: mat.builtin "uminus"
func.func @boxed(%a: !mat.box) -> !mat.box {
  %negated = mat.builtin "uminus"(%a)
  return %negated : !mat.box
}

// Hot code that may be large is a function that threads share.
// CHECK-LABEL: @shared(
// CHECK: call @shared.part({{.*}} {mat.shared = "elements"}
// CHECK-LABEL: private @shared.part(
// CHECK: linalg.generic
func.func @shared(%x: f64, %rows: i64, %columns: i64) -> !matrix attributes {mat.hot = true} {
  %filled = mat.map (%rows, %columns) -> !matrix {
  ^bb0(%i: i64, %j: i64):
    mat.yield %x : f64
  }
  return %filled : !matrix
}

// What is known to be small stays in place. Its logicals are added as bytes.
// CHECK-LABEL: @small(
// CHECK-NOT: call
// CHECK: %[[SUM:.*]] = arith.addi %{{.*}}, %{{.*}} : i8
// CHECK: arith.cmpi sgt, %[[SUM]], %{{.*}} : i8
func.func @small(%a: !mat.array<100x1xi1>, %b: !mat.array<100x1xi1>) -> !mat.array<100x1xi1>
    attributes {mat.hot = true} {
  %one = arith.constant 1 : i64
  %hundred = arith.constant 100 : i64
  %limit = arith.constant 1.0 : f64
  %both = mat.map (%hundred, %one) -> !mat.array<100x1xi1> {
  ^bb0(%i: i64, %j: i64):
    %p = mat.load %a[%i, %j] : !mat.array<100x1xi1>
    %q = mat.load %b[%i, %j] : !mat.array<100x1xi1>
    %x = arith.uitofp %p : i1 to f64
    %y = arith.uitofp %q : i1 to f64
    %sum = arith.addf %x, %y : f64
    %above = arith.cmpf ogt, %sum, %limit : f64
    mat.yield %above : i1
  }
  return %both : !mat.array<100x1xi1>
}
