passfuzz 1
passes const-prop,batch-mm{least=4},outline{size=17},const-prop
input 4, -5.0, 1.0, T8a(27.0)
input 13, 23.0, 11.0, T8a(-3.0)
input 0, 1.0, 3.0, T8a(4.0)
input 7, 0.0, 7.0, T8a(1.0)

type T8 = T8a(f32)

func @main(%0: i64, %1: f32, %2: f32, %3: T8) -> f32, i8, i64, f32, bool, f32, f32, f32, T8, f32, bool, i64, f32 {
  %4 = abs %2 : f32
  %5 = const 7.0 : f32
  %6 = min %4, %5 : f32
  %7 = mul %6, %6 : f32
  %8 = sqrt %7 : f32
  %9 = construct T8a(%8) : T8
  %10 = const 0 : i64
  %11 = const 5 : i64
  %12 = const 1 : i64
  %13, %14, %15 = for %10, %11, %12, %3, %9, %8 : T8, T8, f32 do(%16: i64, %17: T8, %18: T8, %19: f32) {
    %20 = abs %19 : f32
    %21 = min %20, %5 : f32
    %22 = mul %21, %21 : f32
    %23 = sqrt %22 : f32
    yield %18, %17, %23
  }
  %24 = const 0.0 : f32
  %25 = const -6.0 : f32
  %26, %27 = match %14 : f32, f32 case T8a(%28: f32) {
    yield %28, %28
  }
  %29 = sub %27, %26 : f32
  %30 = const 1 : i64
  %31 = or %0, %30 : i64
  %32 = const 7.0 : f32
  %33 = ne %32, %1 : bool
  %34 = const true : bool
  %35 = ne %33, %34 : bool
  %36 = ne %1, %26 : bool
  %37 = uconvert %36 : f32
  %38 = const -2 : i64
  %39 = const 1 : i64
  %40 = and %31, %39 : i64
  %41 = const -2 : i64
  %42 = add %40, %41 : i64
  %43, %44, %45 = while %38 : i64, i8, f32 test(%46: i64) {
    %47 = const -1 : i8
    %48 = const 1 : i8
    %49 = udiv %47, %48 : i8
    %50 = lt %46, %42 : bool
    yield %50, %46, %49, %27
  } do(%51: i64, %52: i8, %53: f32) {
    %54 = const 2 : i64
    for %10, %54, %39 do(%55: i64) {
      yield
    }
    %56 = max %51, %10 : i64
    %57 = for %10, %56, %54, %53 : f32 do(%58: i64, %59: f32) {
      %60 = const 1.0 : f32
      yield %24
    }
    print %57
    %61 = add %51, %39 : i64
    yield %61
  }
  %62 = const 32.0 : f32
  %63 = rem %29, %62 : f32
  return %45, %44, %43, %37, %35, %63, %25, %15, %13, %7, %35, %40, %45
}
