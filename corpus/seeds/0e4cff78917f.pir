passfuzz 1
passes cse,fuse{size=13},const-prop,fuse{size=53},simplify,cse,inline{size=575}
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %one = const 6 : i64
  %0 = const 1 : i32
  %1 = alloc %0 : buffer<5xi32>
  copy_into %1, %0
  %2 = const 32768 : i32
  %3 = max %1, %2 : buffer<5xi32>
  %4 = max %1, %2 : buffer<5xi32>
  %5 = const [7, 7, 7, 7, -7] : tensor<5xi64>
  %6 = const 3 : i64
  %7 = and %n, %6 : i64
  %8 = extract %5, %7 : i64
  %more = gt %n, %8 : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %9 = const 5.0 : bf16
    %10 = rsqrt %9 : bf16
    %11 = abs %10 : bf16
    %12 = rsqrt %11 : bf16
    %13 = mul %10, %12 : bf16
    %14 = const -1 : i64
    %15 = xor %8, %14 : i64
    %16 = const true : bool
    %17 = select %16, %7, %15 : i64
    %a = call @main(%17) : i64
    %b = call @main(%n2) : i64
    %18 = const 63 : i64
    %sum = add %18, %b : i64
    %19 = const 63 : i64
    print %19
    yield %sum
  } else {
    %20 = load %1, %8 : i32
    %21 = load %3, %8 : i32
    store %3, %21, %8
    copy_into %4, %20
    %22 = rand : bool
    %23 = load %1, %8 : i32
    yield %one
  }
  return %r
}
