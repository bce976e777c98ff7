passfuzz 1
passes outline,const-pool,inline,outline,const-prop,shuffle,unroll{trips=3},inline{size=336}
input 0
input 1
input 2
input 3
input 4
input 5
input 16390
input 1048576
input 8
input 9
input 10
input 11
input 15
input 13
input 14
input 0

func @main(%n: i64) -> i64 {
  %more = gt %n, %n : bool
  %0 = const 2.3509887e-38 : f32
  %1 = abs %0 : f32
  %2 = closure %3() : fn() -> (i64) {
    %4 = alloc %n : buffer<2x3xi64>
    %5 = sub %4, %4 : buffer<2x3xi64>
    %6 = closure %7() : fn() -> () {
      %8 = const [0, 0, 113] : tensor<3xi64>
      copy_into %4, %8
      copy_into %4, %8
      yield
    }
    %9 = call @f1(%6) : fn() -> ()
    apply %9
    %10 = pow %1, %0 : f32
    %11 = alloc %n : buffer<2x3xi64>
    %12 = const 0 : i64
    %13 = const 10 : i64
    %14 = const 4 : i64
    %15, %16, %17 = for %12, %13, %14, %4, %11, %more : buffer<2x3xi64>, buffer<2x3xi64>, bool do(%18: i64, %19: buffer<2x3xi64>, %20: buffer<2x3xi64>, %21: bool) {
      %22, %23 = call @f2(%21, %more) : buffer<1x1xi64>, bf16
      %24 = const 9.18e-41 : bf16
      %25 = add %24, %23 : bf16
      %26 = convert %25 : bool
      %27 = xor %21, %26 : bool
      yield %19, %20, %27
    }
    %28 = sub %15, %4 : buffer<2x3xi64>
    copy_into %5, %n
    %29 = rsqrt %1 : f32
    %30, %31 = if %more : i64, f32 {
      %32 = sub %n, %n : i64
      %33 = sub %32, %n : i64
      %34 = call @main(%n) : i64
      %35 = add %34, %n : i64
      yield %35, %29
    } else {
      yield %n, %0
    }
    print %31
    yield %30
  }
  %36 = apply %2 : i64
  %37 = gt %n, %n : bool
  print %37
  return %36
}

func @f1(%0: fn() -> ()) -> fn() -> () {
  return %0
}

func @f2(%0: bool, %1: bool) -> buffer<1x1xi64>, bf16 {
  %2 = call @f3(%1, %0) : bf16
  %3 = const 1 : i64
  %4 = alloc %3 : buffer<1x1xi64>
  %5 = to_tensor %4 : tensor<1x1xi64>
  inplace %4, %5 combine=add
  return %4, %2
}

func @f3(%0: bool, %1: bool) -> bf16 {
  %2 = uconvert %1 : bf16
  return %2
}
