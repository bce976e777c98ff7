// The control flow of the No-U-Turn sampler with none of its mathematics: a loop that builds a
// binary tree of steps, whose depth depends on the input. Counts 0 to 3 add 0, 22, 68 and 162.
passfuzz 1
input 0, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0] expect [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]
input 1, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0] expect [22.0, 23.0, 24.0, 25.0, 26.0, 27.0, 28.0, 29.0, 30.0, 31.0, 32.0, 33.0, 34.0, 35.0, 36.0, 37.0]
input 2, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0] expect [68.0, 69.0, 70.0, 71.0, 72.0, 73.0, 74.0, 75.0, 76.0, 77.0, 78.0, 79.0, 80.0, 81.0, 82.0, 83.0]
input 3, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0] expect [162.0, 163.0, 164.0, 165.0, 166.0, 167.0, 168.0, 169.0, 170.0, 171.0, 172.0, 173.0, 174.0, 175.0, 176.0, 177.0]

func @main(%count: i64, %start: tensor<16xf32>) -> tensor<16xf32> {
  %zero = const 0 : i64
  %one = const 1 : i64
  %three = const 3 : i64
  %rest, %end = while %count, %start : i64, tensor<16xf32> test(%left: i64, %s: tensor<16xf32>) {
    %more = gt %left, %zero : bool
    yield %more, %left, %s
  } do(%left: i64, %s: tensor<16xf32>) {
    %fewer = sub %left, %one : i64
    %depth = add %fewer, %three : i64
    %next = call @tree(%depth, %s) : tensor<16xf32>
    yield %fewer, %next
  }
  return %end
}

func @tree(%depth: i64, %state: tensor<16xf32>) -> tensor<16xf32> {
  %zero = const 0 : i64
  %step = const 1.0 : f32
  %deeper = gt %depth, %zero : bool
  %r = if %deeper : tensor<16xf32> {
    %one = const 1 : i64
    %below = sub %depth, %one : i64
    %left = call @tree(%below, %state) : tensor<16xf32>
    %between = add %left, %step : tensor<16xf32>
    %right = call @tree(%below, %between) : tensor<16xf32>
    %after = add %right, %step : tensor<16xf32>
    yield %after
  } else {
    %stepped = add %state, %step : tensor<16xf32>
    yield %stepped
  }
  return %r
}
