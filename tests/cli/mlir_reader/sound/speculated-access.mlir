// RUN: mlir-opt %s --loop-invariant-code-motion
// The accesses are pure, so they may leave a loop that does not run.
// input: [1, 2, 3], 7, 0
// input: [1, 2, 3], 1, 2
func.func @main(%t: tensor<3xi32>, %i: index, %trips: index) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %n = %c0 to %trips step %c1 iter_args(%old = %t) -> tensor<3xi32> {
    %x = tensor.extract %t[%i] : tensor<3xi32>
    %part = tensor.extract_slice %t[%i] [2] [1] : tensor<3xi32> to tensor<2xi32>
    %moved = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xi32> into tensor<3xi32>
    %new = tensor.insert %x into %moved[%i] : tensor<3xi32>
    scf.yield %new : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
