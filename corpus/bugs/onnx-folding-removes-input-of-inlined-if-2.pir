// crash in onnxruntime (ConstantFolding): Exception during initialization: graph.cc: Node's:  input:  is not If node's input or previous node output in this subg
passfuzz 2
target onnx
passes onnxruntime
input [[0.0]], [[1.0]], [[0.0]], [[1.0]], [[1.0]]

func @main(%0: tensor<?x?xf32>, %1: tensor<1x1xf32>, %2: tensor<?x?xf32>, %3: tensor<?x?xf32>, %4: tensor<?x?xf32>) -> tensor<1x1xf32> {
  %5 = const true : bool
  %6 = if %5 : tensor<?x?xf32> {
    %7 = if %5 : tensor<?x?xf32> {
      yield %0
    } else {
      yield %3
    }
    %8 = reduce %7 combine=add axis=1 : tensor<?xf32>
    %9 = dim %7 axis=0 : i64
    yield %4
  } else {
    yield %2
  }
  return %1
}
