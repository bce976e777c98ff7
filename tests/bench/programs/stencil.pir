// Overlapping and strided views, written in place.
func @main(%grid: buffer<4x6xi32>, %rounds: i64) {
  %zero = const 0
  %one = const 1
  %shift = const 1 : i32
  for %zero, %rounds, %one do(%i: i64) {
    %left = view_slice %grid, %zero, %zero steps=[1, 1] : buffer<4x5xi32>
    %right = view_slice %grid, %zero, %one steps=[1, 1] : buffer<4x5xi32>
    inplace %left, %right combine=add
    %top = view_index %grid, %zero axis=0
    inplace %grid, %top combine=xor
    inplace %grid, %shift combine=add
  }
  return
}
