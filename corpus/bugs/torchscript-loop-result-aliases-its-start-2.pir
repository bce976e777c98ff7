// wrong-result in executor: wrong sharing
passfuzz 1
target torchscript
passes executor
input 2, 27, -4, [3.0], 0.0

func @main(%0: i32, %1: i32, %2: i32, %3: buffer<1xf32>, %4: f32) -> buffer<1xf32>, buffer<1xf32> {
  %5 = alloc %4 : buffer<1xf32>
  %6 = for %2, %1, %0, %3 : buffer<1xf32> do(%7: i32, %8: buffer<1xf32>) {
    %9 = alloc %4 : buffer<1xf32>
    yield %9
  }
  return %6, %5
}
