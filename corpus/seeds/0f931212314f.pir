passfuzz 1
passes simplify,unroll{trips=1 size=978},licm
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

type T10 = T10a(i64, tensor<2x1xbool>)

func @main(%n: i64) -> i64 {
  %0 = const 0 : i64
  %1 = const 7 : i64
  %2 = const 2 : i64
  %3 = for %0, %1, %2, %n : i64 do(%4: i64, %5: i64) {
    %6 = add %4, %5 : i64
    %7 = const nan : bf16
    %8 = const nan : bf16
    %9 = pow %8, %7 : bf16
    %10 = convert %9 : i64
    %11 = xor %6, %10 : i64
    %12 = eq %7, %7 : bool
    %13 = const true : bool
    %14 = not %13 : bool
    %15 = if %14 : i64 {
      yield %2
    } else {
      %16 = const 0 : i64
      %17 = const 0 : i64
      %18 = ult %4, %17 : bool
      %19 = if %18 : i64 {
        %20 = call @f1(%n, %n) : i64
        yield %20
      } else {
        %21 = udiv %16, %10 : i64
        %22 = from_elements %14, %12 : tensor<2x1xbool>
        %23 = construct T10a(%21, %22) : T10
        %24 = match %23 : bool case T10a(%25: i64, %26: tensor<2x1xbool>) {
          %27 = mul %4, %25 : i64
          %28 = le %27, %21 : bool
          %29 = select %28, %18, %12 : bool
          yield %29
        }
        %30 = const 0 : i64
        %31 = extract_slice %22, %10, %30 : tensor<2x1xbool>
        %32 = max %21, %16 : i64
        %33 = const 0 : i64
        %34 = extract_slice %22, %10, %33 : tensor<2x1xbool>
        %35 = max %21, %16 : i64
        %36 = call @f1(%32, %35) : i64
        yield %36
      }
      %37 = sub %19, %19 : i64
      yield %37
    }
    yield %15
  }
  %38 = closure %39() : fn() -> () {
    %40 = uge %n, %n : bool
    yield
  }
  apply %38
  %41 = const 0 : i64
  return %41
}

func @f1(%0: i64, %1: i64) -> i64 {
  print %1
  return %0
}
