passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},licm,simplify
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
  %0 = const 0 : i64
  %1 = const 7 : i64
  %2 = const 3 : i64
  %3 = for %0, %1, %2, %n : i64 do(%4: i64, %5: i64) {
    %6 = add %4, %5 : i64
    %7 = const 0.0 : bf16
    %8 = alloc %7 : buffer<4x1xbf16>
    %9 = copy %8 : buffer<4x1xbf16>
    %10 = umax %4, %5 : i64
    %11 = umax %6, %10 : i64
    %12 = neg %10 : i64
    %13 = tuple %2, %12 : tuple<i64, i64>
    %14 = lt %11, %10 : bool
    %15 = if %14 : tuple<i64, i64> {
      yield %13
    } else {
      yield %13
    }
    %16 = project %15 index=0 : i64
    %17 = const nan : bf16
    %18 = pow %17, %7 : bf16
    %19 = const 1.0 : bf16
    %20 = max %17, %19 : bf16
    %21 = tuple %20, %17 : tuple<bf16, bf16>
    %22 = const [536870912, 66] : tensor<2xi64>
    %23 = const true : bool
    %24 = if %23 : tensor<2xi64> {
      yield %22
    } else {
      %25 = const [7, 0] : tensor<2xi64>
      yield %25
    }
    %26 = umin %22, %24 : tensor<2xi64>
    %27 = const 0 : i64
    %28 = reduce %22 combine=xor axis=0 : i64
    %29 = convert %28 : bool
    %30 = convert %28 : bool
    %31 = switch %28 : bool case 0 {
      yield %23
    } default {
      yield %30
    }
    %32 = add %24, %26 : tensor<2xi64>
    %33 = const 1 : i64
    %34 = mul %26, %22 : tensor<2xi64>
    %35 = urem %22, %34 : tensor<2xi64>
    %36 = concat %26, %35 axis=0 : tensor<4xi64>
    print %36
    %37 = convert %18 : i64
    %38 = xor %6, %37 : i64
    %39 = alloc %18 : buffer<4x1xbf16>
    %40 = min %8, %39 : buffer<4x1xbf16>
    %41 = const 6 : i64
    %42 = shl %12, %41 : i64
    %43 = const -9223372036854775808 : i64
    %44 = shr %42, %43 : i64
    %45 = ne %44, %6 : bool
    %46 = if %45 : tensor<2xi64> {
      %47 = umax %32, %22 : tensor<2xi64>
      %48 = shl %47, %35 : tensor<2xi64>
      yield %48
    } else {
      %49 = add %40, %8 : buffer<4x1xbf16>
      %50 = const 1 : i64
      %51 = extract %34, %50 : i64
      %52 = sub %49, %9 : buffer<4x1xbf16>
      %53 = abs %49 : buffer<4x1xbf16>
      %54 = to_tensor %52 : tensor<4x1xbf16>
      %55 = const 0 : i64
      %56 = extract %54, %55, %51 : bf16
      %57 = convert %56 : i64
      %58 = to_tensor %53 : tensor<4x1xbf16>
      %59 = extract %58, %55, %51 : bf16
      %60 = convert %59 : i64
      %61 = shl %32, %35 : tensor<2xi64>
      yield %61
    }
    %62 = const 63 : tensor<2xi64>
    %63 = and %46, %62 : tensor<2xi64>
    %64 = shr %46, %63 : tensor<2xi64>
    %65 = max %64, %46 : tensor<2xi64>
    yield %38
  }
  %66 = closure %67() : fn() -> () {
    %68 = uge %n, %n : bool
    yield
  }
  apply %66
  return %n
}
