// RUN: mlir-opt %s --scf-for-loop-peeling=peel-front=true
// input: 0, 3, 1
func.func @main(%lower: index, %upper: index, %step: index) -> index {
  %sum = scf.for %i = %lower to %upper step %step iter_args(%so_far = %lower) -> index {
    %next = arith.addi %so_far, %upper : index
    scf.yield %next : index
  }
  return %sum : index
}
