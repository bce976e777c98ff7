// The storage that a shared formal needed depended on the order of the routines, so the printed
// stack form was refused when it was read back.
passfuzz 1
passes
input [[6]], 0, [[1]], 0, [[1]]

func @main(%0: tensor<1x1xi64>, %1: i64, %2: tensor<1x1xi64>, %3: i64, %4: tensor<1x1xi64>) {
  %5 = ref_new %3 : ref<i64>
  %6 = closure %7(%8: ref<i64>, %9: i64) : fn(ref<i64>, i64) -> (i64) {
    %10 = closure %11(%12: tensor<1x1xi64>, %13: tensor<1x1xi64>) : fn(tensor<1x1xi64>, tensor<1x1xi64>) -> (i64) {
      yield %9
    }
    %14 = apply %10, %0, %0 : i64
    yield %14
  }
  %15 = closure %16(%17: i64) : fn(i64) -> (ref<i64>) {
    yield %5
  }
  %18 = closure %19(%20: tensor<1x1xi64>) : fn(tensor<1x1xi64>) -> (tensor<1x1xi64>) {
    %21 = apply %15, %1 : ref<i64>
    print %20
    yield %4
  }
  %22 = apply %18, %2 : tensor<1x1xi64>
  return
}
