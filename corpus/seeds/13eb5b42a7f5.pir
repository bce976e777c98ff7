passfuzz 1
passes tuple-simplify,inline,simplify
input 0
input 1
input 2
input 3
input 4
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
input 15

func @main(%n: i64) -> i64 {
  %0 = const [1, 1, 2, 1] : tensor<4xi64>
  %1 = add %0, %n : tensor<4xi64>
  %2 = to_buffer %1 : buffer<4xi64>
  %3 = view_reshape %2 : buffer<4xi64>
  %4 = list %1, %1, %1 : list<tensor<4xi64>>
  %5 = const 1 : i64
  %6 = div %5, %3 : buffer<4xi64>
  %7 = concat_list %4 axis=0 : tensor<12xi64>
  %8 = list %7 : list<tensor<12xi64>>
  %9 = concat_list %8 axis=0 : tensor<12xi64>
  return %n
}
