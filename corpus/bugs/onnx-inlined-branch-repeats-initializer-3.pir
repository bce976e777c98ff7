// invalid-ir in onnxoptimizer (eliminate_if_with_const_cond): ValidationError in check_model: Nodes in a graph must be topologically sorted, however input '' of node: 
passfuzz 1
target onnx
passes onnxoptimizer
input false, false, 0

func @main(%0: bool, %1: bool, %2: i64) -> bool {
  %3 = const true : bool
  %4 = if %3 : bool {
    %5 = const false : bool
    %6 = switch %2 : bool case 0 {
      yield %1
    } default {
      yield %5
    }
    yield %6
  } else {
    yield %0
  }
  return %4
}
