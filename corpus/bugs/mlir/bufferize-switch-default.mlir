// RUN: mlir-opt %s --one-shot-bufferize
// input: 0, 1.0, 2.0
func.func @main(%which: index, %old: f32, %new: f32) -> (f32, f32) {
  %zero = arith.constant 0 : index
  %first, %second = scf.index_switch %which -> tensor<1xf32>, tensor<1xf32>
  default {
    %t = tensor.from_elements %old : tensor<1xf32>
    scf.yield %t, %t : tensor<1xf32>, tensor<1xf32>
  }
  %written = tensor.insert %new into %second[%zero] : tensor<1xf32>
  %x = tensor.extract %first[%zero] : tensor<1xf32>
  %y = tensor.extract %written[%zero] : tensor<1xf32>
  return %x, %y : f32, f32
}
