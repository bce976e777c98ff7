// RUN: mlir-opt %s --scf-for-loop-range-folding
// input: 1, 2, 1, 3
func.func @main(%lower: index, %upper: index, %step: index, %factor: index) -> index {
  %last = scf.for %i = %lower to %upper step %step iter_args(%unused = %lower) -> index {
    %scaled = arith.muli %i, %factor : index
    scf.yield %scaled : index
  }
  return %last : index
}
