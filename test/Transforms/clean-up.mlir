// RUN: mat-opt %s --mat-clean-up | FileCheck %s

// A block argument that only carries one value around a loop goes. One that
// changes stays.
// CHECK-LABEL: @carried(
// CHECK: ^bb1(%[[X:[0-9]+]]: !mat.box):
// CHECK: mat.builtin "plus"(%[[X]], %arg1)
func.func @carried(%start: !mat.box, %step: !mat.box, %again: i1) -> !mat.box {
  cf.br ^loop(%start, %step : !mat.box, !mat.box)
^loop(%x: !mat.box, %same_step: !mat.box):
  %next = mat.builtin "plus"(%x, %same_step)
  cf.cond_br %again, ^loop(%next, %same_step : !mat.box, !mat.box), ^done
^done:
  return %next : !mat.box
}

// An array that nothing uses goes. A read that nothing uses may still fail.
// CHECK-LABEL: @unused(
// CHECK-NEXT: mat.index
// CHECK-NEXT: return
func.func @unused(%a: !mat.box, %x: f64) {
  %pair = mat.from_elements %x, %x : !mat.array<1x2xf64>
  %element = mat.index %a(%a)
  return
}

// Equal questions are asked once, but each copy of an array is its own.
// CHECK-LABEL: @shared(
// CHECK: %[[ROWS:.*]] = mat.dim
// CHECK: %[[FIRST:.*]] = mat.unshare
// CHECK: %[[SECOND:.*]] = mat.unshare
// CHECK: return %[[ROWS]], %[[ROWS]], %[[FIRST]], %[[SECOND]]
!column = !mat.array<?x1xf64>
func.func @shared(%a: !column) -> (i64, i64, !column, !column) {
  %rows = mat.dim %a, 0 : !column
  %rows_again = mat.dim %a, 0 : !column
  %first = mat.unshare %a : !column
  %second = mat.unshare %a : !column
  return %rows, %rows_again, %first, %second : i64, i64, !column, !column
}

// A branch on a constant goes.
// CHECK-LABEL: @constant_branch(
// CHECK-NEXT: return %arg0
func.func @constant_branch(%x: !mat.box, %y: !mat.box) -> !mat.box {
  %true = arith.constant true
  cf.cond_br %true, ^join(%x : !mat.box), ^join(%y : !mat.box)
^join(%chosen: !mat.box):
  return %chosen : !mat.box
}

// Any other stays a branch, since a select would hide who owns a reference.
// CHECK-LABEL: @open_branch(
// CHECK-NEXT: cf.cond_br
func.func @open_branch(%x: !mat.box, %y: !mat.box, %first: i1) -> !mat.box {
  cf.cond_br %first, ^join(%x : !mat.box), ^join(%y : !mat.box)
^join(%chosen: !mat.box):
  return %chosen : !mat.box
}

// A loop loses its only entry, and passes an argument of its header to itself.
// CHECK-LABEL: @never_entered(
// CHECK-NEXT: return %arg0
func.func @never_entered(%a: !mat.box, %b: !mat.box) -> !mat.box {
  %no = arith.constant false
  cf.cond_br %no, ^loop(%a, %b : !mat.box, !mat.box), ^done
^loop(%x: !mat.box, %y: !mat.box):
  %sum = mat.builtin "plus"(%x, %y)
  cf.br ^latch
^latch:
  %product = mat.builtin "times"(%sum, %x)
  cf.br ^loop(%y, %x : !mat.box, !mat.box)
^done:
  return %a : !mat.box
}
