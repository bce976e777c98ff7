passfuzz 1
passes const-prop,batch-mm{least=4},licm,batch-mm
input 0
input 1
input -9223372036854775808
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
  %0 = switch %n : i64 default {
    %1 = const 1 : i64
    %2 = const 0 : i64
    %3 = const 2 : i64
    %4 = const 1 : i64
    %5 = for %2, %3, %4, %n : i64 do(%6: i64, %7: i64) {
      %8 = eq %6, %7 : bool
      %9, %10 = if %8 : i64, i64 {
        yield %7, %7
      } else {
        %11, %12 = if %8 : i64, i64 {
          %13 = const 0 : i64
          %14 = min %6, %13 : i64
          %15 = const 0 : i64
          %16 = sub %15, %14 : i64
          %17 = shr %16, %n : i64
          %18 = const 1 : i64
          %19 = ugt %16, %18 : bool
          %20 = select %19, %17, %18 : i64
          %21 = const -1 : i64
          %22 = ushr %20, %21 : i64
          yield %22, %n
        } else {
          %23 = broadcast %7 : tensor<2xi64>
          %24 = reduce %23 combine=add axis=0 : i64
          %25 = add %n, %24 : i64
          %26 = shr %25, %n : i64
          %27 = const 1 : i64
          %28 = ugt %25, %27 : bool
          %29 = select %28, %26, %27 : i64
          %30 = const -1 : i64
          %31 = ushr %29, %30 : i64
          yield %31, %n
        }
        %32 = const -2 : i64
        %33 = const -1 : i64
        %34 = for %32, %33, %4, %12 : i64 do(%35: i64, %36: i64) {
          %37 = or %35, %36 : i64
          yield %37
        }
        %38 = mul %12, %34 : i64
        yield %38, %11
      }
      %39 = list %10, %10 : list<i64>
      %40 = const 1 : i64
      %41 = list_get %39, %40 : i64
      %42 = list_len %39 : i64
      %43 = sub %42, %40 : i64
      %44 = list_get %39, %43 : i64
      %45 = add %41, %44 : i64
      yield %45
    }
    yield %5
  }
  return %0
}
