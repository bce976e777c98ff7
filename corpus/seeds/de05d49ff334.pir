passfuzz 1
passes batch-mm,unroll{trips=0 factor=5 size=41},simplify,cse,simplify,simplify
input 4, 7
input 65, 9223372036854775807
input 1, -5
input 90, 26

func @main(%0: i64, %1: i64) -> i64, buffer<1x3x2xi64>, buffer<1x3x2xi64>, buffer<1x3x2xi64>, buffer<1x3x2xi64>, buffer<1x2x3xi64>, buffer<1x3x2xi64>, list<i64>, buffer<1xi64>, buffer<1x3x2xi64>, buffer<1x2x3xi64>, i64, buffer<1x2x3xi64>, buffer<1x3x2xi64>, i64 {
  %2 = list %1 : list<i64>
  %3 = alloc %0 : buffer<1xi64>
  %4 = alloc %0 : buffer<1x3x2xi64>
  %5 = view_transpose %4 perm=[0, 2, 1] : buffer<1x2x3xi64>
  %6 = closure %7() : fn() -> (i64, i64) {
    %8 = const 0 : i64
    %9 = const 1 : i64
    yield %8, %9
  }
  %10, %11 = apply %6 : i64, i64
  %12 = and %0, %11 : i64
  %13 = load %5, %10, %12, %10 : i64
  %14 = view_transpose %4 perm=[0, 2, 1] : buffer<1x2x3xi64>
  inplace %14, %14 combine=add
  %15 = const 0 : i64
  %16 = view_transpose %14 perm=[0, 2, 1] : buffer<1x3x2xi64>
  %17 = broadcast %16 : buffer<1x3x2xi64>
  %18 = call @f1(%17) : buffer<1x3x2xi64>
  %19 = closure %20(%21: buffer<1x3x2xi64>, %22: buffer<1x3x2xi64>) : fn(buffer<1x3x2xi64>, buffer<1x3x2xi64>) -> (buffer<1x3x2xi64>) {
    %23 = call @f3(%22) : buffer<1x1xi64>
    %24 = const 1 : i64
    %25 = view_slice %23, %10, %24 steps=[1, 2] : buffer<1x1xi64>
    yield %18
  }
  %26 = closure %27() : fn() -> (buffer<1x3x2xi64>, buffer<1x3x2xi64>, i64) {
    %28 = alloc %15 : buffer<1x3x2xi64>
    %29 = apply %19, %17, %28 : buffer<1x3x2xi64>
    %30 = call @f4(%29, %18) : i64
    yield %28, %29, %30
  }
  %31, %32, %33 = apply %26 : buffer<1x3x2xi64>, buffer<1x3x2xi64>, i64
  return %33, %32, %31, %18, %17, %5, %4, %2, %3, %4, %5, %12, %14, %17, %33
}

func @f1(%0: buffer<1x3x2xi64>) -> buffer<1x3x2xi64> {
  %1 = call @f2(%0, %0) : buffer<1x3x2xi64>
  return %1
}

func @f2(%0: buffer<1x3x2xi64>, %1: buffer<1x3x2xi64>) -> buffer<1x3x2xi64> {
  %2 = uconvert %1 : buffer<1x3x2xi64>
  %3 = broadcast %0 : buffer<1x3x2xi64>
  return %3
}

func @f3(%0: buffer<1x3x2xi64>) -> buffer<1x1xi64> {
  %1 = reshape %0 : buffer<6xi64>
  %2 = const 0 : i64
  %3 = alloc %2 : buffer<1x1xi64>
  %4 = matmul %3, %3 : buffer<1x1xi64>
  %5 = matmul %3, %4 : buffer<1x1xi64>
  return %5
}

func @f4(%0: buffer<1x3x2xi64>, %1: buffer<1x3x2xi64>) -> i64 {
  %2 = const 70 : i64
  %3 = call @f5(%1, %0, %0) : buffer<1x3x2xi64>
  %4 = const 4294967296 : i64
  %5 = sub %2, %4 : i64
  %6 = reshape %1 : buffer<6xi64>
  %7 = tuple %5, %0 : tuple<i64, buffer<1x3x2xi64>>
  %8 = list : list<tuple<i64, buffer<1x3x2xi64>>>
  list_append %8, %7
  %9 = list_len %8 : i64
  %10 = reshape %6 : buffer<1x3x2xi64>
  %11 = reduce %6 combine=add axis=0 : i64
  %12 = xor %5, %11 : i64
  return %12
}

func @f5(%0: buffer<1x3x2xi64>, %1: buffer<1x3x2xi64>, %2: buffer<1x3x2xi64>) -> buffer<1x3x2xi64> {
  %3 = const 1025 : i64
  %4 = alloc %3 : buffer<1x3x2xi64>
  %5 = const 1024 : i64
  return %1
}
