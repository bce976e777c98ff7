passfuzz 1
passes simplify,batch-mm,batch-mm
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2147483647], [3, 4], [5, 6]], &1 [1, 2147483647]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %0 = rand : i8
  %1 = ref_new %0 : ref<i8>
  %2 = ref_new %0 : ref<i8>
  %3 = ref_new %2 : ref<ref<i8>>
  ref_write %3, %1
  %4 = ref_read %3 : ref<i8>
  %5 = ref_read %1 : i8
  %6, %7 = call @f1(%3, %3, %3) : i32, ref<ref<i8>>
  %8 = ref_read %4 : i8
  %9 = const -1 : i8
  %10 = rem %8, %9 : i8
  ref_write %4, %10
  %11 = ref_read %1 : i8
  %zero = const 0 : i32
  fill %other, %zero
  %one = const 262144 : i64
  %rows = const 3 : i64
  for %one, %rows, %one do(%i: i64) {
    %before = umin %i, %one : i64
    %above = view_index %m, %before axis=0 : buffer<2xi32>
    %row = view_index %m, %i axis=0 : buffer<2xi32>
    inplace %row, %above combine=add
    yield
  }
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  return %total
}

func @f1(%0: ref<ref<i8>>, %1: ref<ref<i8>>, %2: ref<ref<i8>>) -> i32, ref<ref<i8>> {
  %3 = closure %4() : fn() -> (ref<ref<i8>>) {
    %5 = const 0 : i32
    %6 = const -1 : i32
    %7 = max %6, %5 : i32
    %8 = not %7 : i32
    yield %2
  }
  %9 = apply %3 : ref<ref<i8>>
  %10 = const 0 : i8
  %11 = uconvert %10 : f32
  %12 = uconvert %11 : i32
  return %12, %9
}
