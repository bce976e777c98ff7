passfuzz 1
passes tuple-simplify,dce,simplify,fuse
input 4, 3, 0, 0
input 140737488355328, -33554432, 127, 68719476736
input -5, 2, 4, -2
input -13, 7, 5, -42

func @main(%0: i64, %1: i64, %2: i8, %3: i64) -> bf16, bf16, i64, i8, i8, i8, i8, i8, i8, i64, bf16, i64, bf16, bf16 {
  %4 = not %3 : i64
  %5 = not %1 : i64
  %6 = min %5, %4 : i64
  %7 = add %6, %0 : i64
  %8 = ne %3, %6 : bool
  %9 = const 4 : i8
  %10 = const -12 : i8
  %11 = max %10, %9 : i8
  %12 = mul %11, %2 : i8
  %13 = abs %12 : i8
  %14 = const 0 : i8
  %15 = mul %13, %13 : i8
  %16 = not %15 : i8
  %17 = const -128 : i8
  %18 = const 32 : i8
  %19 = convert %18 : bf16
  %20 = const 2.0 : bf16
  %21 = pow %19, %20 : bf16
  %22 = const 0.0 : bf16
  %23 = max %21, %22 : bf16
  %24 = all_reduce %23 combine=add channel=1 : bf16
  %25 = sub %24, %23 : bf16
  %26 = rsqrt %25 : bf16
  %27 = mul %25, %25 : bf16
  %28 = convert %27 : i64
  %29 = const 9 : i8
  %30 = const 1 : i8
  %31 = abs %26 : bf16
  %32 = sqrt %31 : bf16
  %33 = const 1 : i8
  %34 = abs %26 : bf16
  %35 = const 0 : i8
  %36 = mul %35, %33 : i8
  %37 = mul %3, %3 : i64
  %38 = mul %3, %37 : i64
  %39 = const 63 : i64
  %40 = and %28, %39 : i64
  %41 = shr %38, %40 : i64
  %42 = abs %34 : bf16
  %43 = rsqrt %42 : bf16
  %44 = rsqrt %43 : bf16
  %45 = abs %44 : bf16
  %46 = sub %45, %42 : bf16
  %47 = add %46, %21 : bf16
  %48 = add %47, %46 : bf16
  %49 = mul %48, %19 : bf16
  %50 = neg %47 : bf16
  return %50, %49, %41, %36, %30, %29, %17, %16, %14, %7, %48, %38, %44, %48
}
