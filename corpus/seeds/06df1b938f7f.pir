passfuzz 1
passes cond-motion{layout-sensitive},cond-motion{layout-sensitive search='0,2,-2,2;1,3,2,0;2,3,1,2;3,2,-3,2;4,0,2,1;5,0,-1,2;6,0,0,2'},simplify
input 2, 6
input -237957363536367757, -115
input 6, 0
input 63, -6

func @main(%0: i64, %1: i64) -> i64, list<i64> {
  %2 = const -4 : i64
  %3 = const -2 : i64
  %4 = const 1 : i64
  %5 = for %2, %3, %4, %0 : i64 do(%6: i64, %7: i64) {
    %8 = alloc %7 : buffer<2xi64>
    %9 = const 0 : i64
    store %8, %6, %9
    %10 = reduce %8 combine=add axis=0 : i64
    %11 = sub %7, %10 : i64
    yield %11
  }
  %12 = tuple %5, %5 : tuple<i64, i64>
  %13 = const 0 : i64
  %14 = switch %4 : tuple<i64, i64> case 0 {
    yield %12
  } case 1 {
    yield %12
  } default {
    yield %12
  }
  %15 = project %14 index=0 : i64
  %16 = project %14 index=1 : i64
  %17 = xor %16, %0 : i64
  %18 = list %17 : list<i64>
  %19 = list %17 : list<i64>
  %20 = call @f1(%18, %19) : list<i64>
  %21 = lt %16, %15 : bool
  %22 = if %21 : list<i64> {
    yield %20
  } else {
    %23 = list %15 : list<i64>
    yield %23
  }
  %24 = const 1 : i64
  %25 = switch %24 : list<i64> case 0 {
    yield %22
  } default {
    yield %18
  }
  %26 = list_len %25 : i64
  %27 = sub %26, %4 : i64
  %28 = list_get %25, %27 : i64
  switch %28 case 0 {
    %29 = list_len %22 : i64
    %30 = urem %29, %29 : i64
    list_set %22, %30, %30
    yield
  } case 1 {
    yield
  } default {
    yield
  }
  %31 = list_len %25 : i64
  %32 = sub %31, %4 : i64
  %33 = list_get %25, %32 : i64
  return %33, %22
}

func @f1(%0: list<i64>, %1: list<i64>) -> list<i64> {
  return %0
}
