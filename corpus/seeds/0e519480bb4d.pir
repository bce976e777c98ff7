passfuzz 1
passes cond-motion{layout-sensitive full search='0,3,0,0;1,0,0,1;2,1,1,1;3,0,0,2;4,2,2,0;5,1,0,0;6,2,1,0;6,0,1,2;7,1,3,0;7,1,-3,2'},batch-mm{least=6}
input -7, 6
input 2, 2
input -6985634112109671448, -2147483648
input -1, -1

func @main(%0: i64, %1: i32) -> i8, bf16, bf16, i8 {
  %2 = list : list<i32>
  list_append %2, %1
  list_append %2, %1
  %3 = const -1959613979 : i32
  %4 = ge %1, %3 : bool
  %5 = convert %4 : i8
  %6 = not %5 : i8
  %7 = const -1959613979 : i32
  %8 = shr %1, %7 : i32
  %9 = neg %8 : i32
  %10 = mul %9, %8 : i32
  %11 = const -110 : i32
  %12 = ne %10, %11 : bool
  %13, %14, %15 = if %12 : bf16, bf16, i8 {
    %16 = ref_new %10 : ref<i32>
    ref_write %16, %9
    %17 = urem %6, %5 : i8
    %18 = const 1 : i64
    %19 = list_get %2, %18 : i32
    %20 = lt %19, %9 : bool
    %21, %22 = if %20 : bf16, bf16 {
      %23, %24 = call @f1(%19, %19) : bf16, bf16
      %25 = add %24, %23 : bf16
      %26 = const 8.0 : bf16
      %27 = rem %25, %26 : bf16
      yield %27, %27
    } else {
      %28 = const 3.0 : bf16
      yield %28, %28
    }
    %29 = ref_read %16 : i32
    %30 = const 7 : i32
    %31 = and %29, %30 : i32
    %32 = convert %31 : bf16
    %33 = add %21, %32 : bf16
    %34 = const 8.0 : bf16
    %35 = rem %33, %34 : bf16
    yield %22, %35, %17
  } else {
    %36 = const -6.0 : bf16
    yield %36, %36, %6
  }
  %37 = ugt %15, %6 : bool
  %38 = if %37 : i8 {
    yield %6
  } else {
    yield %15
  }
  %39 = eq %14, %13 : bool
  %40 = select %39, %38, %15 : i8
  %41 = urem %15, %40 : i8
  return %41, %14, %14, %15
}

opaque func @f1(%0: i32, %1: i32) -> bf16, bf16 {
  %2 = const 1.0 : bf16
  %3 = const -1.0 : bf16
  %4 = sub %3, %2 : bf16
  return %4, %4
}
