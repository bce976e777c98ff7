// invalid-ir in onnxoptimizer (eliminate_duplicate_initializer): ValidationError in check_model: Nodes in a graph must be topologically sorted, however input '' of node: 
passfuzz 2
target onnx
passes onnxoptimizer
input 0, [[[0]]], [[[0]]], [[[6]]], [[[0]]]

func @main(%0: i64, %1: tensor<?x1x1xi64>, %2: tensor<?x1x1xi64>, %3: tensor<1x1x1xi64>, %4: tensor<1x1x1xi64>) -> tensor<?x1x1xi64> {
  %5 = const false : bool
  %6 = if %5 : tensor<?x1x1xi64> {
    yield %2
  } else {
    %7 = insert_slice %1, %4, %0, %0, %0 : tensor<?x1x1xi64>
    %8 = insert_slice %7, %3, %0, %0, %0 : tensor<?x1x1xi64>
    %9 = const 2 : i64
    %10 = rem %8, %9 : tensor<?x1x1xi64>
    yield %10
  }
  return %6
}
