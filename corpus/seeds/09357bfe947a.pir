passfuzz 1
passes const-pool,licm,batch-mm{least=5}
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

type T18 = T18a(tuple<i64, i64, i64>, tuple<i64, i64, i64>) | T18b(tuple<i64, i64, i64>, tuple<i64, i64, i64>)

func @main(%n: i64) -> i64 {
  %0 = closure %1() : fn() -> (i64) {
    yield %n
  }
  %2 = apply %0 : i64
  %3 = list %n : list<i64>
  %4 = list_len %3 : i64
  %5 = urem %4, %4 : i64
  %6 = list_get %3, %5 : i64
  %7 = list_len %3 : i64
  %8 = list_get %3, %7 : i64
  %9 = or %8, %6 : i64
  %10 = abs %9 : i64
  %11 = convert %10 : i8
  %12 = convert %n : i8
  %13 = shl %11, %12 : i8
  %14 = alloc %13 : buffer<2x2xi8>
  copy_into %14, %14
  %15 = tuple %9, %3 : tuple<i64, list<i64>>
  %16 = tuple %10, %3 : tuple<i64, list<i64>>
  %17 = tuple %8, %n, %10 : tuple<i64, i64, i64>
  %18 = construct T18b(%17, %17) : T18
  %19 = match %18 : i64 case T18a(%20: tuple<i64, i64, i64>, %21: tuple<i64, i64, i64>) {
    yield %9
  } case T18b(%22: tuple<i64, i64, i64>, %23: tuple<i64, i64, i64>) {
    %24 = neg %8 : i64
    yield %24
  }
  %25 = alloc %19 : buffer<3x3xi64>
  %26 = const 2 : i64
  %27 = min %10, %26 : i64
  %28 = const 0 : i64
  %29 = max %27, %28 : i64
  %30 = view_index %25, %29 axis=0 : buffer<3xi64>
  %31 = tuple %16, %15 : tuple<tuple<i64, list<i64>>, tuple<i64, list<i64>>>
  %32 = const 0 : i64
  %33 = const 1 : i64
  %34 = const 1 : i64
  for %32, %33, %34 do(%35: i64) {
    %36 = const 0 : i64
    %37 = const 0 : i64
    %38 = const 1 : i64
    %39 = for %36, %37, %38, %16 : tuple<i64, list<i64>> do(%40: i64, %41: tuple<i64, list<i64>>) {
      %42 = project %31 index=1 : tuple<i64, list<i64>>
      yield %42
    }
    %43 = project %39 index=0 : i64
    yield
  }
  %44 = closure %45() : fn() -> () {
    %46 = const 549755813888 : i64
    %47 = gt %46, %n : bool
    %48 = gt %n, %n : bool
    yield
  }
  %49 = const 1.0 : f32
  %50 = alloc %49 : buffer<4x3xf32>
  %51 = not %29 : i64
  %52 = not %51 : i64
  %53 = ugt %51, %52 : bool
  %54 = not %53 : bool
  %55, %56, %57 = if %54 : bool, bool, bool {
    %58 = ugt %52, %51 : bool
    yield %58, %58, %53
  } else {
    %59 = const true : bool
    yield %59, %53, %54
  }
  %60 = broadcast %8 : tensor<1x1xi64>
  %61 = copy %60 : tensor<1x1xi64>
  %62 = const 0 : i64
  %63 = const 2 : i64
  %64 = const 1 : i64
  for %62, %63, %64 do(%65: i64) {
    %66 = reduce %50 combine=max axis=1 : buffer<4xf32>
    apply %44
    copy_into %50, %50
    %67 = list %50 : list<buffer<4x3xf32>>
    list_append %67, %50
    list_append %67, %50
    %68 = concat_list %67 axis=1 : buffer<4x9xf32>
    yield
  }
  return %n
}
