// RUN: mat-opt %s --mat-fuse | FileCheck %s
// RUN: mat-opt %s --mat-fuse --remarks-filter=mat-fuse 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=WHY --implicit-check-not=remark:

!column = !mat.array<?x1xf64>
!matrix = !mat.array<?x?xf64>

// `(-a).^2` needs no temporary.
// CHECK-LABEL: @chain(
// CHECK: mat.map
// CHECK-NOT: mat.map
// CHECK: %[[NEGATED:.*]] = arith.negf
// CHECK-NEXT: arith.mulf %[[NEGATED]], %[[NEGATED]]
func.func @chain(%a: !matrix, %rows: i64, %columns: i64) -> !matrix {
  %negated = mat.map (%rows, %columns) -> !matrix {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %j] : !matrix
    %y = arith.negf %x : f64
    mat.yield %y : f64
  }
  %squared = mat.map (%rows, %columns) -> !matrix {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %negated[%i, %j] : !matrix
    %y = arith.mulf %x, %x : f64
    mat.yield %y : f64
  }
  return %squared : !matrix
}

// Work does not move past a clock.
// CHECK-LABEL: @timed(
// CHECK: mat.map
// CHECK: "toc"
// CHECK: mat.load
func.func @timed(%x: f64, %rows: i64, %columns: i64, %k: i64) -> f64 {
  %filled = mat.map (%rows, %columns) -> !matrix {
  ^bb0(%i: i64, %j: i64):
    mat.yield %x : f64
  }
  %seconds = mat.builtin "toc"()
  %element = mat.load %filled[%k, %k] : !matrix
  return %element : f64
}

// A column of sines that is expanded over a matrix is computed once, not once
// for each column.
// CHECK-LABEL: @expanded(
// CHECK: mat.kernel "sin"
// CHECK: mat.map
func.func @expanded(%a: !column, %rows: i64, %columns: i64) -> !matrix {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sines = mat.map (%rows, %one) -> !column {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %j] : !column
    %y = mat.kernel "sin"(%x) : (f64) -> f64
    mat.yield %y : f64
  }
  %table = mat.map (%rows, %columns) -> !matrix {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %sines[%i, %zero] : !column
    mat.yield %x : f64
  }
  return %table : !matrix
}

// `a(1:n) = -a(1:n)` reads each element as it replaces it.
// CHECK-LABEL: @in_place(
// CHECK-NOT: mat.map
// CHECK: mat.update
// CHECK: arith.negf
func.func @in_place(%a: !column, %count: i64) -> !column {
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
    mat.yield %x, %i, %zero : f64, i64, i64
  }
  return %updated : !column
}

// `a(2:n+1) = -a(1:n)` would read what the step before has written.
// CHECK-LABEL: @shifted(
// CHECK: mat.map
// CHECK: mat.update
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
  // WHY: :[[@LINE+1]]:{{.*}} remark: {{.*}}needs a temporary
  %updated = mat.update %own (%count) : !column attributes {mat.independent} {
  ^bb0(%i: i64, %old: !column):
    %x = mat.load %negated[%i, %zero] : !column
    %below = arith.addi %i, %one : i64
    mat.yield %x, %below, %zero : f64, i64, i64
  }
  return %updated : !column
}

// A small map of static shape is unrolled.
// CHECK-LABEL: @small(
// CHECK-NOT: mat.map
// CHECK: mat.from_elements %arg0, %arg0, %arg0
func.func @small(%x: f64) -> !mat.array<3x1xf64> {
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %filled = mat.map (%three, %one) -> !mat.array<3x1xf64> {
  ^bb0(%i: i64, %j: i64):
    mat.yield %x : f64
  }
  return %filled : !mat.array<3x1xf64>
}

// A large one stays a loop.
// CHECK-LABEL: @large(
// CHECK: mat.map
func.func @large(%x: f64) -> !mat.array<1000x1xf64> {
  %one = arith.constant 1 : i64
  %thousand = arith.constant 1000 : i64
  %filled = mat.map (%thousand, %one) -> !mat.array<1000x1xf64> {
  ^bb0(%i: i64, %j: i64):
    mat.yield %x : f64
  }
  return %filled : !mat.array<1000x1xf64>
}

// A cheap map is computed again for each of its readers.
// CHECK-LABEL: @cheap_twice(
// CHECK-COUNT-2: arith.negf
// CHECK-NOT: mat.map
func.func @cheap_twice(%a: !column, %count: i64, %k: i64, %l: i64) -> (f64, f64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %negated = mat.map (%count, %one) -> !column {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %zero] : !column
    %y = arith.negf %x : f64
    mat.yield %y : f64
  }
  %first = mat.load %negated[%k, %zero] : !column
  %second = mat.load %negated[%l, %zero] : !column
  return %first, %second : f64, f64
}

// A costly one is stored.
// CHECK-LABEL: @costly_twice(
// CHECK: mat.map
// CHECK: mat.kernel "exp"
// CHECK-NOT: mat.kernel
func.func @costly_twice(%a: !column, %count: i64, %k: i64, %l: i64) -> (f64, f64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %grown = mat.map (%count, %one) -> !column {
  ^bb0(%i: i64, %j: i64):
    %x = mat.load %a[%i, %zero] : !column
    %y = mat.kernel "exp"(%x) : (f64) -> f64
    mat.yield %y : f64
  }
  %first = mat.load %grown[%k, %zero] : !column
  %second = mat.load %grown[%l, %zero] : !column
  return %first, %second : f64, f64
}

// An array that only a guard needs whole is made only for it.
// CHECK-LABEL: @guarded(
// CHECK: %[[WHOLE:.*]] = mat.map {{.*}} attributes {mat.rare}
// CHECK: mat.guard {{.*}}(%[[WHOLE]] :
// CHECK-NEXT: return %arg0
func.func @guarded(%x: f64, %count: i64, %ok: i1) -> f64 {
  %one = arith.constant 1 : i64
  %filled = mat.map (%count, %one) -> !column {
  ^bb0(%i: i64, %j: i64):
    mat.yield %x : f64
  }
  mat.guard %ok else @resume[0](%filled : !column)
  %element = mat.load %filled[%one, %one] : !column
  return %element : f64
}
