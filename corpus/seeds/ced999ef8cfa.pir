passfuzz 1
passes outline{size=49},unroll{factor=2 size=249},dce,simplify
input 0
input 1
input 2
input 3
input 15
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
input 1

type T18 = T18a(tuple<i64, i64, i64>, tuple<i64, i64, i64>) | T18b(tuple<i64, i64, i64>, tuple<i64, i64, i64>)

func @main(%n: i64) -> i64 {
  %0 = closure %1() : fn() -> (i64) {
    yield %n
  }
  %2 = apply %0 : i64
  %3 = list %n : list<i64>
  %4 = list_len %3 : i64
  %5 = list_get %3, %4 : i64
  %6 = or %5, %2 : i64
  %7 = abs %6 : i64
  %8 = tuple %6, %3 : tuple<i64, list<i64>>
  %9 = tuple %7, %3 : tuple<i64, list<i64>>
  %10 = tuple %5, %n, %7 : tuple<i64, i64, i64>
  %11 = construct T18b(%10, %10) : T18
  %12 = match %11 : i64 case T18a(%13: tuple<i64, i64, i64>, %14: tuple<i64, i64, i64>) {
    yield %6
  } case T18b(%15: tuple<i64, i64, i64>, %16: tuple<i64, i64, i64>) {
    %17 = neg %5 : i64
    yield %17
  }
  %18 = alloc %12 : buffer<3x3xi64>
  %19 = const 2 : i64
  %20 = min %7, %19 : i64
  %21 = const 0 : i64
  %22 = max %20, %21 : i64
  %23 = const -1 : i64
  %24 = view_index %18, %23 axis=0 : buffer<3xi64>
  %25 = tuple %9, %8 : tuple<tuple<i64, list<i64>>, tuple<i64, list<i64>>>
  %26 = project %25 index=1 : tuple<i64, list<i64>>
  %27 = project %26 index=0 : i64
  %28 = closure %29() : fn() -> () {
    %30 = const 549755813888 : i64
    %31 = gt %30, %n : bool
    %32 = gt %n, %n : bool
    yield
  }
  %33 = const 1.0 : f32
  %34 = alloc %33 : buffer<4x3xf32>
  %35 = not %22 : i64
  %36 = uconvert %35 : f32
  %37 = convert %36 : i64
  %38 = not %37 : i64
  %39 = ugt %35, %38 : bool
  %40 = not %39 : bool
  %41, %42, %43 = if %40 : bool, bool, bool {
    %44 = ne %38, %35 : bool
    yield %44, %44, %39
  } else {
    %45 = const true : bool
    yield %45, %39, %40
  }
  print %42
  %46 = broadcast %5 : tensor<1x1xi64>
  %47 = not %22 : i64
  %48 = copy %46 : tensor<1x1xi64>
  %49 = const 0 : i64
  %50 = not %22 : i64
  %51 = const 2 : i64
  %52 = const 1 : i64
  for %50, %47, %52 do(%53: i64) {
    %54 = reduce %34 combine=max axis=1 : buffer<4xf32>
    %55 = list %34 : list<buffer<4x3xf32>>
    apply %28
    copy_into %34, %34
    list_append %55, %34
    list_append %55, %34
    %56 = concat_list %55 axis=1 : buffer<4x9xf32>
    yield
  }
  return %n
}
