passfuzz 1
passes cse,simplify,licm,licm
input 0, false
input 6, true
input 3, false
input 65, false

func @main(%0: i64, %1: bool) -> bf16, buffer<2xbf16>, i32, buffer<2xbf16>, buffer<3x3x1xbool>, tensor<1xbool>, buffer<2x3xbf16>, i32 {
  %2 = const false : bool
  %3, %4, %5, %6 = if %2 : buffer<2x3xbf16>, tensor<1xbool>, buffer<3x3x1xbool>, buffer<2x3xbf16> {
    %7 = const true : tensor<3x3x1xbool>
    %8 = to_buffer %7 : buffer<3x3x1xbool>
    %9 = to_tensor %8 : tensor<3x3x1xbool>
    inplace %8, %9 combine=xor
    %10 = const false : tensor<3xbool>
    %11 = const 3 : i64
    %12 = urem %0, %11 : i64
    %13 = extract_slice %10, %12 : tensor<1xbool>
    %14 = const 6.0 : bf16
    %15 = alloc %14 : buffer<3x3x1xbf16>
    %16 = const [[-inf, 1.0], [0.0, 53.0]] : tensor<2x2xbf16>
    %17 = to_buffer %16 : buffer<2x2xbf16>
    %18 = alloc %14 : buffer<2x3xbf16>
    %19 = matmul %17, %18 : buffer<2x3xbf16>
    %20 = const 2 : i64
    store %8, %1, %20, %12, %12
    yield %19, %13, %8, %18
  } else {
    %21 = const 2.0 : bf16
    %22 = add %21, %21 : bf16
    %23 = alloc %2 : buffer<3x3x1xbool>
    %24 = const false : tensor<3xbool>
    %25 = const 3 : i64
    %26 = urem %0, %25 : i64
    %27 = extract_slice %24, %26 : tensor<1xbool>
    %28 = const 6.0 : bf16
    %29 = alloc %28 : buffer<3x3x1xbf16>
    %30 = const [[-inf, 1.0], [0.0, 53.0]] : tensor<2x2xbf16>
    %31 = to_buffer %30 : buffer<2x2xbf16>
    %32 = alloc %28 : buffer<2x3xbf16>
    %33 = matmul %31, %32 : buffer<2x3xbf16>
    yield %33, %27, %23, %32
  }
  %34 = closure %35() : fn() -> () {
    %36 = const -21.5 : bf16
    fill %6, %36
    yield
  }
  apply %34
  %37 = reduce %6 combine=min axis=1 : buffer<2xbf16>
  %38 = const 4 : i32
  %39 = const 1 : i32
  %40 = shr %38, %39 : i32
  %41 = add %40, %39 : i32
  %42 = reduce %6 combine=min axis=1 : buffer<2xbf16>
  %43 = const 0.0 : bf16
  inplace %42, %37 combine=pow
  %44 = const 2.0 : bf16
  return %44, %42, %41, %37, %5, %4, %3, %40
}
