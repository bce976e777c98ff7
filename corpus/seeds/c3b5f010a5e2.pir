passfuzz 1
passes inline{size=336},const-pool,inline,cond-motion{search='0,0,-1,1;1,2,-3,1;3,0,-2,2;5,0,-3,0;6,1,-2,2'},const-prop,shuffle,unroll{trips=3},outline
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
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = rsqrt %1 : f32
  %r = if %more : i64 {
    %3 = const 6.0 : tensor<2x3x1xf32>
    %4 = to_buffer %3 : buffer<2x3x1xf32>
    %5 = convert %2 : i64
    %6 = const 1 : i64
    %7 = and %5, %6 : i64
    %8 = const 0 : i64
    %9 = load %4, %7, %7, %8 : f32
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %sum = add %a, %one : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
