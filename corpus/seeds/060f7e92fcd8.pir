passfuzz 1
passes const-prop,fuse{size=13},cse,fuse{size=53},simplify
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

type T12 = T12a(tensor<2x2x2x1xbf16>, list<buffer<5xi32>>) | T12b(buffer<5xi32>) | T12c

func @main(%n: i64) -> i64 {
  %one = const 6 : i64
  %0 = const 1 : i32
  %1 = alloc %0 : buffer<5xi32>
  copy_into %1, %0
  %2 = const [[[[-1.0], [inf]], [[nan], [1.01]]], [[[nan], [inf]], [[0.0], [-0.0]]]] : tensor<2x2x2x1xbf16>
  %3 = const 0.0 : tensor<2x2x2x1xbf16>
  %4 = mul %2, %3 : tensor<2x2x2x1xbf16>
  %5 = const 0.0 : tensor<2x2x2x1xbf16>
  %6 = div %4, %5 : tensor<2x2x2x1xbf16>
  %7 = sub %5, %6 : tensor<2x2x2x1xbf16>
  %8 = list : list<buffer<5xi32>>
  %9 = construct T12b(%1) : T12
  %10 = match %9 : buffer<5xi32> case T12a(%11: tensor<2x2x2x1xbf16>, %12: list<buffer<5xi32>>) {
    yield %1
  } case T12b(%13: buffer<5xi32>) {
    yield %13
  } case T12c {
    yield %1
  }
  %14 = const 2 : i32
  %15 = umax %10, %14 : buffer<5xi32>
  %16 = const 0 : i32
  %17 = max %1, %16 : buffer<5xi32>
  %18 = max %1, %16 : buffer<5xi32>
  %19 = const 7 : tensor<5xi64>
  %20 = const 3 : i64
  %21 = and %n, %20 : i64
  %22 = extract %19, %21 : i64
  %more = gt %n, %22 : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %b = call @main(%n2) : i64
    %sum = add %a, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
