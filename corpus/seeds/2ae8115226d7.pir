passfuzz 1
passes cse,fuse,fuse{size=56}
input -5, 57
input 99, 4
input 3, 2
input 11, 32

type T10 = T10a(tensor<4x1x1xi32>, tensor<4x1x1xi32>)

func @main(%0: i64, %1: i32) -> buffer<4x1x1xi32>, tensor<4x1x1xi32>, tensor<4x1x1xi32>, tensor<4x1x1xi32>, i32, tensor<4x1x1xi32> {
  %2 = const 2 : i32
  %3 = shl %1, %2 : i32
  %4 = const 7 : i32
  %5 = and %3, %4 : i32
  %6 = const 0 : i32
  %7 = ge %5, %6 : bool
  assert %7 code=2
  %8 = alloc %5 : buffer<4x1x1xi32>
  %9 = to_tensor %8 : tensor<4x1x1xi32>
  %10 = abs %9 : tensor<4x1x1xi32>
  %11 = rand : i32
  %12 = abs %9 : tensor<4x1x1xi32>
  %13 = construct T10a(%12, %10) : T10
  %14, %15 = match %13 : tensor<4x1x1xi32>, buffer<4x1x1xi32> case T10a(%16: tensor<4x1x1xi32>, %17: tensor<4x1x1xi32>) {
    %18 = and %11, %4 : i32
    %19 = ge %18, %6 : bool
    assert %19 code=7
    yield %17, %8
  }
  return %15, %14, %9, %10, %11, %12
}
