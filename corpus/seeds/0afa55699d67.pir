passfuzz 1
passes tuple-simplify,cse,fuse
input 3, 5
input -9223372036854775808, -8
input 0, 79
input 6, 0

func @main(%0: i64, %1: i8) -> i8, bool, f32, bool, f32, buffer<2xi8>, i8, i8 {
  %2 = alloc %1 : buffer<2xi8>
  %3 = load %2, %0 : i8
  fill %2, %1
  inplace %2, %2 combine=add
  fill %2, %3
  %4 = const 0 : i8
  %5 = lt %1, %4 : bool
  %6, %7 = if %5 : f32, f32 {
    %8 = const 2.0 : f32
    %9 = const 1.4013e-45 : f32
    %10 = alloc %1 : buffer<5x5xi8>
    %11 = matmul %10, %10 : buffer<5x5xi8>
    %12 = const [[0, 27], [-27, 6], [1, -1], [0, 3], [7, 5]] : tensor<5x2xi8>
    %13 = to_buffer %12 : buffer<5x2xi8>
    %14 = const [[0, 4, 0, 126, 76], [-7, -3, -1, 2, -3]] : tensor<2x5xi8>
    %15 = to_buffer %14 : buffer<2x5xi8>
    %16 = matmul %13, %15 : buffer<5x5xi8>
    %17 = matmul %13, %15 : buffer<5x5xi8>
    %18 = add %17, %16 : buffer<5x5xi8>
    %19 = pow %8, %9 : f32
    %20 = all_reduce %19 combine=mul channel=1 : f32
    yield %20, %9
  } else {
    %21 = mul %3, %1 : i8
    copy_into %2, %2
    %22 = const 2.0 : f32
    %23 = const 1.4013e-45 : f32
    %24 = pow %22, %23 : f32
    %25 = all_reduce %24 combine=mul channel=2 : f32
    yield %25, %24
  }
  %26 = ge %7, %6 : bool
  %27 = select %26, %6, %7 : f32
  %28 = const 1 : i64
  %29 = shr %0, %28 : i64
  %30 = const 2.0 : f32
  %31 = udiv %3, %1 : i8
  %32 = load %2, %0 : i8
  %33 = ge %31, %32 : bool
  %34 = abs %30 : f32
  %35 = uge %0, %29 : bool
  %36 = div %3, %1 : i8
  return %36, %35, %34, %33, %27, %2, %3, %36
}
