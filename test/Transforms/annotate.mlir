// RUN: mat-opt --mat-annotate %s | FileCheck %s

!column = !mat.array<?x1xf64>

// A trip is below the count, and nothing is known of a parameter.
// CHECK-LABEL: @checks
// CHECK-SAME: fact.hot = false, fact.recursive = false
func.func @checks(%n: i64, %k: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^header(%zero : i64)
^header(%trip: i64):
  // CHECK: mat.for {{.*}}fact.loop_depth = 1
  mat.for %trip to %n ^body else ^done
^body:
  // CHECK: mat.check_index {{.*}}fact.proved = true
  mat.check_index %trip in %n
  // CHECK: mat.check_index {{.*}}fact.proved = false
  mat.check_index %k in %n
  %next = arith.addi %trip, %one : i64
  cf.br ^header(%next : i64)
^done:
  return
}

// The caller may share a parameter, but not its copy.
// CHECK-LABEL: @ownership
// CHECK-SAME: fact.hot = true, fact.recursive = true
func.func @ownership(%a: !column) {
  // CHECK: mat.unshare {{.*}}fact.last_use = [0], fact.unique = false
  %b = mat.unshare %a : !column
  // CHECK: mat.unshare {{.*}}fact.unique = true
  %c = mat.unshare %b : !column
  call @ownership(%c) : (!column) -> ()
  return
}
