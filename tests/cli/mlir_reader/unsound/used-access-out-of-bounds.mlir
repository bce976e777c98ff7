// RUN: mlir-opt %s --cse
// SED='s/value = 2 : index/value = 3 : index/'
func.func @main(%t: tensor<3xi32>) -> i32 {
  %last = arith.constant 2 : index
  %r = tensor.extract %t[%last] : tensor<3xi32>
  return %r : i32
}
