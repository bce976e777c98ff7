passfuzz 1
passes const-pool,shuffle,batch-mm
input 48, 7.0, 7.0, [[2.0, 29.0, 4.0, 0.0, 9.0, 1.0, 3.0, 4.0, 8.0, 7.0, 2.0, 7.0], [8.0, -5.0, -6.0, 4.0, 31.0, 1.0, 7.0, 6.0, 2.0, 7.0, 27.0, -1.0], [24.0, 16.0, 0.0, -5.0, 2.0, 10.0, 9.0, 6.0, 18.0, 5.0, 1.0, 5.0]]
input 0, 5.0, 12.0, [[4.0, 1.0, 7.0, -6.0, 0.0, 3.0, 5.0, 14.0, 1.0, -13.0, 4.0, 1.0], [-6.0, -5.0, 6.0, 7.0, -5.0, 26.0, -4.0, 6.0, 3.0, 4.0, 1.0, 23.0], [1.0, -4.0, -7.0, -4.0, 0.0, 15.0, -4.0, 0.0, 3.0, 9.0, 2.0, 1.0]]
input 27, 2.0, -17.0, [[-1.0, 1.0, 9.0, 1.0, 0.0, -3.0, -6.0, 16.0, 3.0, 4.0, 4.0, -3.0], [31.0, 7.0, 1.0, -3.0, 3.0, -3.0, 3.0, 29.0, 7.0, 5.0, 3.0, -2.0], [0.0, 4.0, 6.0, -7.0, 2.0, -1.0, 5.0, 7.0, 5.0, 7.0, 3.0, 6.0]]
input 5, 3.0, 1.0, [[5.0, 3.0, 7.0, 7.0, 5.0, 2.0, 6.0, 6.0, 0.0, 7.0, 6.0, 2.0], [5.0, 0.0, 3.0, 6.0, 6.0, 3.0, 3.0, 2.0, 1.0, 7.0, 3.0, 7.0], [1.0, 4.0, 7.0, 0.0, 1.0, 6.0, 4.0, 7.0, 0.0, 6.0, 6.0, 7.0]]

func @main(%0: i64, %1: bf16, %2: f32, %3: tensor<3x12xf32>) -> tensor<3x12xbf16>, buffer<3x12xbf16>, buffer<3x12xbool>, tuple<tensor<3x12xf32>, f32, f32> {
  %4 = tuple %3, %2, %2 : tuple<tensor<3x12xf32>, f32, f32>
  %5 = const [[1.0, 0.0, 5.0, 0.0, 6.0, 6.0, 1.0, 0.0, 1.0, 2.0, 7.0, -1.0], [4.0, 2.0, 6.0, 6.0, 4.0, 6.0, 4.0, 5.0, 2.0, 0.0, -3.0, 7.0], [4.0, 5.0, 4.0, 0.0, 6.0, 6.0, 4.0, 6.0, 3.0, 4.0, 1.0, -1.0]] : tensor<3x12xbf16>
  %6 = to_buffer %5 : buffer<3x12xbf16>
  %7 = to_tensor %6 : tensor<3x12xbf16>
  copy_into %6, %7
  %8 = const -5 : i8
  %9 = const -5 : i8
  %10 = ge %8, %9 : bool
  assert %10 code=1
  %11 = const 1.0 : bf16
  %12 = ge %6, %11 : buffer<3x12xbool>
  %13 = select %12, %6, %11 : buffer<3x12xbf16>
  %14 = to_tensor %6 : tensor<3x12xbf16>
  call @f1(%12)
  return %14, %13, %12, %4
}

func @f1(%0: buffer<3x12xbool>) {
  %1 = const false : bool
  %2 = alloc %1 : buffer<3x12xbool>
  call @f2(%2)
  %3 = view_transpose %2 perm=[1, 0] : buffer<12x3xbool>
  return
}

func @f2(%0: buffer<3x12xbool>) {
  %1 = const 10 : i64
  %2 = view_index %0, %1 axis=1 : buffer<3xbool>
  %3 = const 1 : i64
  %4 = const 2 : i64
  %5 = load %0, %3, %4 : bool
  fill %2, %5
  %6 = const 1 : i64
  %7 = const 2 : i64
  %8 = load %0, %6, %7 : bool
  %9 = ge %4, %4 : bool
  assert %9 code=1
  inplace %2, %9 combine=xor
  %10 = const 1 : i64
  %11 = const 2 : i64
  %12 = load %0, %10, %11 : bool
  %13 = tuple %12, %8, %2 : tuple<bool, bool, buffer<3xbool>>
  copy_into %0, %0
  return
}
