passfuzz 1
passes simplify,tuple-simplify
input -4, 127
input 5, -128
input 2769089866394951273, -128
input 6, -1

func @main(%0: i64, %1: i8) -> i32, i32, i8, i32 {
  %2 = const 0 : i32
  %3 = convert %0 : i32
  %4 = const 2 : i32
  %5 = min %3, %4 : i32
  %6 = max %5, %2 : i32
  %7 = const 1 : i32
  %8 = for %2, %6, %7, %1 : i8 do(%9: i32, %10: i8) {
    %11 = const 31 : i8
    %12 = min %10, %11 : i8
    %13 = const 0 : i8
    %14 = max %12, %13 : i8
    %15 = uconvert %14 : f32
    %16 = convert %15 : i8
    %17 = add %14, %16 : i8
    yield %17
  }
  %18 = neg %2 : i32
  %19 = const 16 : i32
  %20 = add %18, %19 : i32
  %21 = const 2 : i32
  %22 = const -2 : i64
  %23 = const 3 : i64
  %24 = urem %0, %23 : i64
  %25 = const -2 : i64
  %26 = add %24, %25 : i64
  %27 = const 1 : i64
  %28, %29, %30 = for %22, %26, %27, %21, %3, %20 : i32, i32, i32 do(%31: i64, %32: i32, %33: i32, %34: i32) {
    %35 = const 6 : i32
    yield %33, %3, %35
  }
  %36 = ref_new %29 : ref<i32>
  %37 = ref_new %30 : ref<i32>
  %38 = ref_new %37 : ref<ref<i32>>
  ref_write %38, %36
  %39 = ref_read %38 : ref<i32>
  %40 = ref_read %36 : i32
  %41 = ref_read %36 : i32
  %42 = ref_read %39 : i32
  %43 = sub %42, %41 : i32
  ref_write %39, %43
  %44 = const 2 : i32
  %45 = const 0 : i64
  %46 = const 1 : i64
  %47 = for %45, %46, %46, %39 : ref<i32> do(%48: i64, %49: ref<i32>) {
    %50 = const 0 : i8
    %51 = const 1 : i8
    %52, %53, %54 = while %50, %51 : i8, i8, i32 test(%55: i8, %56: i8) {
      %57 = const 2 : i32
      %58 = const 1 : i32
      %59, %60, %61 = while %4, %56 : i8, i32, i32 test(%62: i32, %63: i8) {
        %64 = ref_read %36 : i32
        %65 = le %62, %57 : bool
        %66 = uge %64, %44 : bool
        %67 = and %65, %66 : bool
        yield %67, %63, %62, %64
      } do(%68: i8, %69: i32, %70: i32) {
        %71 = ref_new %69 : ref<i32>
        %72 = ref_read %71 : i32
        ref_write %39, %72
        %73 = add %69, %58 : i32
        yield %73, %68
      }
      %74 = lt %55, %51 : bool
      %75 = convert %59 : i32
      %76 = add %61, %75 : i32
      %77 = add %76, %60 : i32
      yield %74, %55, %56, %77
    } do(%78: i8, %79: i8, %80: i32) {
      %81 = or %79, %78 : i8
      %82 = add %78, %51 : i8
      yield %82, %81
    }
    ref_write %39, %54
    yield %49
  }
  %83 = ref_read %39 : i32
  %84 = ref_read %47 : i32
  %85 = add %40, %83 : i32
  %86 = xor %28, %84 : i32
  return %85, %86, %8, %20
}
