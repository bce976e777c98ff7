// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries
// Both slices become views, so the first write of the terminator changes what the second writes.
// input: [1], [2]
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> (tensor<1xi8>, tensor<1xi8>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%p = %a, %q = %b) -> (tensor<1xi8>, tensor<1xi8>) {
    %x = tensor.extract_slice %p[%i] [1] [1] : tensor<1xi8> to tensor<1xi8>
    %y = tensor.extract_slice %q[%i] [1] [1] : tensor<1xi8> to tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %q[%i] [1] [1] : tensor<1xi8> into tensor<1xi8>
      tensor.parallel_insert_slice %y into %p[%i] [1] [1] : tensor<1xi8> into tensor<1xi8>
    }
  }
  return %r#0, %r#1 : tensor<1xi8>, tensor<1xi8>
}
