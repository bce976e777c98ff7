passfuzz 1
passes cse,inline,const-pool,licm,simplify
input 9223372036854775807, 0.0, 1.1754944e-38, -3.4028235e+38
input 6, 7.0, -2.0, 83.0
input 36, 0.75, 0.75, 2.0
input 3, 1.0, 5.0, 4.0

func @main(%0: i64, %1: f32, %2: f32, %3: f32) -> bool, bool, bool, f32 {
  %4 = ne %3, %3 : bool
  assert %4 code=5
  %5 = alloc %2 : buffer<2xf32>
  inplace %5, %5 combine=add
  inplace %5, %3 combine=mul
  print %1
  %6 = func_ref @f1 : fn(bool, buffer<2xf32>) -> ()
  %7 = rsqrt %5 : buffer<2xf32>
  %8 = ref_new %7 : ref<buffer<2xf32>>
  %9 = ref_read %8 : buffer<2xf32>
  %10 = gt %3, %3 : bool
  %11 = view_reshape %7 : buffer<2xf32>
  %12 = func_ref @f2 : fn(buffer<2xf32>) -> (i8)
  %13 = func_ref @f1 : fn(bool, buffer<2xf32>) -> ()
  %14 = ge %2, %3 : bool
  inplace %11, %3 combine=add
  %15 = const 1 : i64
  %16 = and %0, %15 : i64
  store %11, %1, %16
  print %16
  %17 = const 0.2 : f32
  %18 = eq %3, %17 : bool
  assert %18 code=3
  %19 = const [[2.0, -3.0, 6.0, 7.0], [0.0, 5.0, 3.0, 101.0]] : tensor<2x4xf32>
  %20 = convert %18 : i64
  %21 = extract %19, %0, %20 : f32
  %22 = const 0 : i8
  %23 = const 1 : i8
  %24 = ge %21, %21 : bool
  %25, %26 = if %24 : f32, buffer<2x4xi8> {
    %27 = alloc %22 : buffer<2x4xi8>
    %28 = const 0 : i8
    %29 = umin %28, %27 : buffer<2x4xi8>
    %30 = umin %29, %23 : buffer<2x4xi8>
    %31 = const -1.0 : f32
    %32 = pow %7, %31 : buffer<2xf32>
    %33 = reduce %32 combine=max axis=0 : f32
    copy_into %29, %30
    yield %33, %30
  } else {
    %34 = not %20 : i64
    %35 = const 4 : tensor<2x4xi8>
    %36 = add %35, %23 : tensor<2x4xi8>
    %37 = to_buffer %36 : buffer<2x4xi8>
    %38 = umin %37, %23 : buffer<2x4xi8>
    %39 = const -1.0 : f32
    %40 = pow %7, %39 : buffer<2xf32>
    %41 = reduce %40 combine=max axis=0 : f32
    yield %41, %38
  }
  if %24 {
    %42 = const 5 : tensor<2x4xi8>
    %43 = add %42, %23 : tensor<2x4xi8>
    inplace %26, %43 combine=udiv
    yield
  } else {
    yield
  }
  %44 = and %22, %26 : buffer<2x4xi8>
  %45 = ult %23, %22 : bool
  %46 = rem %9, %11 : buffer<2xf32>
  %47 = const 1.0 : f32
  %48 = pow %47, %46 : buffer<2xf32>
  copy_into %11, %3
  apply %6, %10, %48
  %49 = load %7, %16 : f32
  %50 = convert %49 : bool
  %51 = xor %14, %50 : bool
  %52 = apply %12, %48 : i8
  apply %13, %50, %48
  %53 = load %48, %16 : f32
  %54 = convert %53 : bool
  %55 = xor %51, %54 : bool
  %56 = convert %52 : bool
  %57 = xor %10, %56 : bool
  return %45, %55, %57, %3
}

func @f1(%0: bool, %1: buffer<2xf32>) {
  %2 = const nan : f32
  %3 = sub %1, %2 : buffer<2xf32>
  print %3
  return
}

func @f2(%0: buffer<2xf32>) -> i8 {
  %1 = const -1 : i8
  %2 = const 1 : i8
  %3 = const 6 : i8
  %4 = and %3, %2 : i8
  return %4
}
