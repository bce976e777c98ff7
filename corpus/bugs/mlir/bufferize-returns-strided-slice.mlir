// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map})'
// input: [[1, 2], [3, 4]], 2, 1
func.func @main(%t: tensor<2x2xi64>, %rows: index, %columns: index) -> tensor<?x?xi64> {
  %r = tensor.extract_slice %t[0, 0] [%rows, %columns] [1, 1] : tensor<2x2xi64> to tensor<?x?xi64>
  return %r : tensor<?x?xi64>
}
