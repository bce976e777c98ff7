// RUN: mlir-opt %s --convert-func-to-llvm
// The tensor keeps this a func.func, whose return becomes LLVM's all the same.
func.func @main(%t: tensor<2xi8>, %i: index, %x: i8) -> (index, i8) {
  return %i, %x : index, i8
}
