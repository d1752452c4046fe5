// RUN: mat-opt %s --mat-expand-control | FileCheck %s

module attributes {llvm.target_triple = "wasm32-unknown-wasi"} {
  // Nothing interrupts WebAssembly, so a loop does not poll.
  // CHECK-LABEL: func @loop
  // CHECK-NOT:     mat.poll
  func.func @loop(%again: i1) {
    cf.br ^header
  ^header:
    cf.cond_br %again, ^header, ^exit
  ^exit:
    return
  }

  // Recursion still does, to find the end of the stack.
  // CHECK-LABEL: func @recursion
  // CHECK:         mat.poll
  func.func @recursion() {
    func.call @recursion() : () -> ()
    return
  }
}
