passfuzz 1
passes const-prop,cond-motion{layout-sensitive}
input -9223372036854775808, [true], -2147483648, [false]
input 6, [true], 5, [false]
input 5, [true], 7, [false]
input 5, [false], 5, [false]

type T12 = T12a(tensor<3xf64>, tensor<3xf64>)

func @main(%0: i64, %1: tensor<1xbool>, %2: i32, %3: buffer<1xbool>) -> i32, bool, tensor<3xf64>, bool {
  %4 = const [1, 2147483645, 1190070609] : tensor<3xi32>
  %5 = uconvert %4 : tensor<3xi32>
  %6 = uconvert %5 : tensor<3xf64>
  %7 = const nan : tensor<3xf64>
  %8 = add %7, %6 : tensor<3xf64>
  %9 = const 1 : i64
  %10 = urem %0, %9 : i64
  %11 = const false : bool
  store %3, %11, %10
  %12 = const -1 : i64
  store %3, %11, %12
  store %3, %11, %12
  %13 = load %3, %0 : bool
  %14 = add %8, %7 : tensor<3xf64>
  %15 = construct T12a(%14, %14) : T12
  %16 = closure %17() : fn() -> (T12) {
    yield %15
  }
  %18 = apply %16 : T12
  %19 = match %18 : i32 case T12a(%20: tensor<3xf64>, %21: tensor<3xf64>) {
    %22 = const -5 : i32
    %23 = umax %22, %2 : i32
    yield %23
  }
  return %19, %13, %6, %13
}
