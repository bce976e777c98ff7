// wrong-result in onnxscript (ScatterAllStatic): scatter_reduce
passfuzz 2
target onnx
passes onnxscript
input [2.0]

func @main(%0: tensor<1xf32>) -> tensor<1xf32> {
  %1 = const 0 : tensor<1xi64>
  %2 = scatter_reduce %0, %1, %0 combine=add axis=0 : tensor<1xf32>
  return %2
}
