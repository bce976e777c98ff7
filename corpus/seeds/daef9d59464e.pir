passfuzz 1
passes inline{size=336},inline{size=620},inline,outline,cond-motion{layout-sensitive full search='0,3,1,1;1,2,0,2;1,1,-3,1;3,1,2,1;4,0,0,0;5,3,1,2;6,0,2,2;7,2,2,0'},inline,unroll{trips=3},const-prop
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
  %one = const 65 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = rsqrt %1 : f32
  %r = if %more : i64 {
    %3 = sub %n, %n : i64
    %4 = const -1 : tensor<2x2xi64>
    %5 = const -1 : tensor<2x2xi64>
    print %5
    %6 = to_buffer %4 : buffer<2x2xi64>
    copy_into %6, %6
    %n1 = sub %3, %one : i64
    %n2 = shr %n1, %one : i64
    %a = call @main(%n1) : i64
    yield %n2
  } else {
    yield %one
  }
  return %r
}
