passfuzz 1
passes simplify,const-prop,outline,fuse
input 3991002519920000348, -128
input -4, 3
input 7, 0
input 5, 7

func @main(%0: i64, %1: i8) -> i8, buffer<2x2xi8>, buffer<2x2xi8>, i8, i64, i8, i8, bool {
  %2 = alloc %1 : buffer<2xi8>
  %3 = reduce %2 combine=mul axis=0 : i8
  %4 = const 3 : i8
  %5 = const [[0, 3], [1, 5]] : tensor<2x2xi8>
  %6 = to_buffer %5 : buffer<2x2xi8>
  %7 = view_transpose %6 perm=[0, 1] : buffer<2x2xi8>
  %8 = const 0 : i8
  %9 = const 3 : i8
  %10 = const 1 : i8
  %11, %12, %13 = for %8, %9, %10, %6, %7, %1 : buffer<2x2xi8>, buffer<2x2xi8>, i8 do(%14: i8, %15: buffer<2x2xi8>, %16: buffer<2x2xi8>, %17: i8) {
    %18 = const -3 : i64
    %19 = convert %14 : i64
    %20 = const 1 : i64
    %21 = min %19, %20 : i64
    %22, %23 = for %18, %21, %20, %0, %0 : i64, i64 do(%24: i64, %25: i64, %26: i64) {
      %27 = const 1 : i64
      %28 = and %26, %27 : i64
      %29 = const 0 : i64
      %30 = const -2 : i64
      %31 = const 4 : i64
      %32 = for %29, %30, %31, %5 : tensor<2x2xi8> do(%33: i64, %34: tensor<2x2xi8>) {
        %35 = extract_slice %34, %27, %28 : tensor<1x1xi8>
        %36 = neg %35 : tensor<1x1xi8>
        %37 = ushr %7, %16 : buffer<2x2xi8>
        %38 = insert_slice %34, %36, %27, %28 : tensor<2x2xi8>
        yield %38
      }
      %39 = const 0 : i8
      %40 = const 8 : i8
      inplace %16, %32 combine=add
      print %39
      print %40
      yield %26, %25
    }
    yield %16, %16, %17
  }
  inplace %12, %5 combine=add
  %41 = const 1 : i8
  %42 = shr %13, %41 : i8
  %43 = eq %13, %42 : bool
  %44 = select %43, %3, %3 : i8
  %45 = uge %44, %3 : bool
  %46 = ref_new %45 : ref<bool>
  %47 = ref_read %46 : bool
  %48 = const 1 : i64
  %49 = convert %47 : i64
  %50 = load %7, %48, %49 : i8
  return %50, %12, %11, %4, %48, %3, %42, %47
}
