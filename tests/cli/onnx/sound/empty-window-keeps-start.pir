// wrong-result in kernels: library-ops, pool
passfuzz 2
target onnx
passes library-ops
input [1.0, 2.0]

func @main(%0: tensor<2xf32>) -> tensor<4xf32> {
  %1 = const -0.0 : f32
  %2 = pool %0, %1 combine=max high=[2] : tensor<4xf32>
  return %2
}
