passfuzz 1
passes const-prop,fuse{size=13},const-prop,fuse{size=53},simplify,cse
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
  %4 = max %3, %2 : buffer<5xi32>
  %5 = const 7 : tensor<5xi64>
  %6 = const 3 : i64
  %7 = and %n, %6 : i64
  %8 = const 3 : i64
  %9 = extract %5, %7 : i64
  %more = gt %8, %9 : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %10 = const 5.0 : bf16
    %11 = rsqrt %10 : bf16
    %12 = neg %11 : bf16
    %13 = rsqrt %12 : bf16
    %14 = mul %11, %13 : bf16
    %15 = const -1 : i64
    %16 = xor %9, %15 : i64
    %17 = const true : bool
    %18 = select %17, %15, %16 : i64
    %a = call @main(%18) : i64
    %b = call @main(%n2) : i64
    %19 = const 63 : i64
    %sum = add %19, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
