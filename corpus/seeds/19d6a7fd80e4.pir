passfuzz 1
passes unroll{factor=8 size=883},simplify,outline{size=30},licm,const-prop
input -92, inf, 2.0, 3.0
input 4, 0.0, 1.0, 0.0
input 7903858405177148257, 7.0, 0.602, -25.0
input -6, -inf, -1.5, 1.0

func @main(%0: i64, %1: bf16, %2: bf16, %3: bf16) -> tensor<2x1xbf16>, tensor<3x2x1xbf16>, i64, i64, bool, tensor<8x2xbf16>, tensor<8xbf16>, tensor<2x1xbf16> {
  %4 = const -0.0 : tensor<2x2x2xbf16>
  %5 = reshape %4 : tensor<8x1x1xbf16>
  %6 = const -1 : i32
  %7 = const 6 : i32
  %8 = const -0.0 : tensor<2x2x2xbf16>
  print %8
  %9 = urem %6, %7 : i32
  %10 = reduce %5 combine=add axis=1 : tensor<8x1xbf16>
  %11 = broadcast %10 : tensor<8x2xbf16>
  %12 = broadcast %11 : tensor<8x2xbf16>
  %13 = reduce %12 combine=mul axis=1 : tensor<8xbf16>
  %14 = const 7.0 : tensor<8x2xbf16>
  %15 = le %11, %14 : tensor<8x2xbool>
  %16 = select %15, %11, %14 : tensor<8x2xbf16>
  %17 = const 1.0 : tensor<8x2xbf16>
  %18 = mul %17, %16 : tensor<8x2xbf16>
  %19 = umin %9, %9 : i32
  %20 = convert %19 : bool
  %21 = const 1000000001 : i64
  %22 = shr %0, %21 : i64
  %23 = not %0 : i64
  %24 = not %23 : i64
  %25 = udiv %24, %23 : i64
  %26 = const [[[0.0], [13.0], [0.0]], [[0.0], [0.0], [0.0]]] : tensor<2x3x1xbf16>
  %27 = transpose %26 perm=[1, 0, 2] : tensor<3x2x1xbf16>
  %28 = const 2.0 : tensor<3x2x1xbf16>
  %29 = mul %28, %27 : tensor<3x2x1xbf16>
  %30 = reduce %27 combine=mul axis=0 : tensor<2x1xbf16>
  %31 = const [[2.0], [0.699]] : tensor<2x1xbf16>
  %32 = const 0 : i32
  %33 = const 15 : i32
  %34 = const 3 : i32
  %35, %36 = for %32, %33, %34, %30, %31 : tensor<2x1xbf16>, tensor<2x1xbf16> do(%37: i32, %38: tensor<2x1xbf16>, %39: tensor<2x1xbf16>) {
    %40 = const 6 : i32
    %41 = udiv %40, %37 : i32
    yield %39, %38
  }
  %42 = mul %36, %35 : tensor<2x1xbf16>
  %43 = copy %42 : tensor<2x1xbf16>
  return %43, %29, %25, %22, %20, %18, %13, %30
}
