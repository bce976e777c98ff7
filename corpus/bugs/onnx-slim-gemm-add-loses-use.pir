// invalid-ir in onnxslim (FusionGemmAdd): ValidationError in check_model: Nodes in a graph must be topologically sorted, however input '' of node: 
passfuzz 1
target onnx
passes library-ops,onnxslim
input [[1.0]], 0.0, [[2.0], [2.0], [2.0], [2.0], [2.0], [2.0], [2.0], [2.0], [2.0], [2.0]]

func @main(%0: tensor<1x1xf32>, %1: f32, %2: tensor<10x1xf32>) -> tensor<2x5xf32>, tensor<2x5xf32> {
  %3 = matmul %2, %0 : tensor<10x1xf32>
  %4 = reshape %3 : tensor<2x5xf32>
  %5 = const 0.0 : tensor<1xf32>
  %6 = add %4, %5 : tensor<2x5xf32>
  %7 = pow %6, %1 : tensor<2x5xf32>
  return %6, %7
}
