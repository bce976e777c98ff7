passfuzz 1
passes outline{size=12},shuffle,const-prop
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = add %n, %n : i64
  %1 = max %0, %n : i64
  %2 = call @f1() : i32
  return %1
}

opaque func @f1() -> i32 {
  %0 = const 6.0 : f32
  %1 = const 5.0 : f32
  %2 = le %1, %0 : bool
  %3 = select %2, %0, %1 : f32
  %4 = convert %3 : f64
  %5 = const 30.0 : f64
  %6 = lt %4, %5 : bool
  %7 = const [[[-0.0]], [[-inf]], [[-0.0]], [[-inf]]] : tensor<4x1x1xf32>
  %8 = const 0.4 : tensor<4x1x1xf32>
  %9 = max %7, %8 : tensor<4x1x1xf32>
  %10 = const [[[3.0]], [[1.0]], [[4.5]], [[12.0]]] : tensor<4x1x1xf32>
  %11 = lt %10, %9 : tensor<4x1x1xbool>
  %12 = const 4 : i32
  %13 = const -1 : i32
  %14 = sub %12, %13 : i32
  return %14
}
