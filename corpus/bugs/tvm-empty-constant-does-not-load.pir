passfuzz 2
target tvm
passes in-place,FoldConstant
input 0

func @main(%0: i8) {
  %1 = call @f1(%0) : f32
  return
}

func @f1(%0: i8) -> f32 {
  %1 = const [[]] : tensor<1x0x6x3xi8>
  %2 = add %1, %0 : tensor<1x0x6x3xi8>
  %3 = const 0.0 : f32
  return %3
}
