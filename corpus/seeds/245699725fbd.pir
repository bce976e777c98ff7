passfuzz 1
passes fuse{size=51},const-prop,inline,const-prop,fuse
input 2, 3.0, 0.0, 3.0
input 73, -7.0, 3.0, 1.0
input 0, -7.0, 0.0, 0.6
input 2, 3.0, 0.0, 0.0

func @main(%0: i32, %1: f32, %2: f64, %3: f64) -> f32, tensor<3xf64>, buffer<3xf64>, f32 {
  %4 = abs %3 : f64
  %5 = const -4 : i32
  %6 = const -5 : i32
  %7 = const 1 : i32
  %8, %9 = for %5, %6, %7, %4, %2 : f64, f64 do(%10: i32, %11: f64, %12: f64) {
    %13 = neg %12 : f64
    %14 = const 4.0 : f64
    %15 = le %11, %14 : bool
    %16 = if %15 : f64 {
      %17 = call @f1(%13) : f64
      yield %17
    } else {
      %18 = call @f1(%4) : f64
      yield %18
    }
    %19 = const -1.0 : f32
    print %16
    yield %12, %11
  }
  %20 = rand : tensor<3xf64>
  %21 = alloc %9 : buffer<3xf64>
  %22 = reshape %21 : buffer<3xf64>
  %23 = const 1 : i64
  %24 = convert %8 : i64
  %25 = const 1 : i64
  %26 = and %24, %25 : i64
  %27, %28 = switch %26 : tensor<3xf64>, f32 case 0 {
    %29 = neg %20 : tensor<3xf64>
    %30 = const 1.0 : f32
    %31 = alloc %30 : buffer<5x1xf32>
    %32 = tuple %31, %31 : tuple<buffer<5x1xf32>, buffer<5x1xf32>>
    call @f1.4.5(%32, %32, %32)
    yield %29, %1
  } default {
    yield %20, %1
  }
  return %28, %27, %22, %28
}

func @f1(%0: f64) -> f64 {
  %1 = const 4.0 : f64
  %2 = const 4.0 : f64
  %3 = le %0, %2 : bool
  %4 = select %3, %0, %1 : f64
  return %4
}

func @f1.4.5(%0: tuple<buffer<5x1xf32>, buffer<5x1xf32>>, %1: tuple<buffer<5x1xf32>, buffer<5x1xf32>>, %2: tuple<buffer<5x1xf32>, buffer<5x1xf32>>) {
  %3 = const 2.0 : tensor<5x1xf32>
  %4 = convert %3 : tensor<5x1xf64>
  %5 = list %4 : list<tensor<5x1xf64>>
  return
}
