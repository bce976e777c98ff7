passfuzz 1
passes cond-motion{full},cond-motion{layout-sensitive full},dce{inline-once},shuffle{seed=955855},const-prop
input -1, -3.0, 3.0, nan
input 5, 5.0, 0.0, 5.0
input 118, 81.0, 74.0, -1.5
input 2, 97.0, -5.0, 7.0

type T13 = T13a(f32, f32) | T13b(i64, i64) | T13c(i64, i64, T13)

func @main(%0: i64, %1: f32, %2: f32, %3: f32) -> buffer<15xf32>, T13, buffer<15xf32>, buffer<15xf32>, f64, f32, f32, f32, f32, i64 {
  %4 = alloc %3 : buffer<5xf32>
  %5 = reduce %4 combine=min axis=0 : f32
  %6 = reduce %4 combine=max axis=0 : f32
  %7 = tuple %6 : tuple<f32>
  %8 = concat %4, %4, %4 axis=0 : buffer<15xf32>
  %9 = const 8 : i64
  %10 = load %8, %9 : f32
  %11 = concat %8 axis=0 : buffer<15xf32>
  %12 = div %11, %8 : buffer<15xf32>
  %13 = list %12, %12, %8 : list<buffer<15xf32>>
  %14 = list_len %13 : i64
  %15 = urem %14, %14 : i64
  list_set %13, %15, %12
  %16 = const 3 : i64
  %17 = urem %0, %16 : i64
  %18 = list_get %13, %17 : buffer<15xf32>
  %19 = tuple %10 : tuple<f32>
  %20 = call @f1(%19, %7) : tuple<f32>
  %21 = project %20 index=0 : f32
  %22 = rand : f32
  %23 = closure %24(%25: buffer<15xf32>) : fn(buffer<15xf32>) -> (f32) {
    %26 = add %25, %18 : buffer<15xf32>
    %27 = reduce %25 combine=mul axis=0 : f32
    %28 = reduce %26 combine=max axis=0 : f32
    %29 = project %7 index=0 : f32
    %30 = const -9.3 : f32
    %31 = gt %28, %30 : bool
    %32 = select %31, %29, %29 : f32
    %33 = sub %32, %27 : f32
    yield %33
  }
  %34 = uconvert %22 : f64
  %35 = add %11, %8 : buffer<15xf32>
  %36 = add %11, %8 : buffer<15xf32>
  %37 = or %14, %17 : i64
  %38 = umin %37, %14 : i64
  %39 = construct T13b(%38, %38) : T13
  %40 = construct T13c(%38, %17, %39) : T13
  %41 = list_len %13 : i64
  %42 = const 1 : i64
  %43 = sub %42, %41 : i64
  %44 = list_get %13, %43 : buffer<15xf32>
  %45 = apply %23, %12 : f32
  %46 = add %21, %45 : f32
  return %44, %40, %36, %35, %34, %46, %5, %5, %22, %37
}

opaque func @f1(%0: tuple<f32>, %1: tuple<f32>) -> tuple<f32> {
  return %1
}
