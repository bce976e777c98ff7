passfuzz 1
passes inline{size=336},inline{size=620},inline,fuse,unroll{factor=8 size=840},inline,const-prop,cond-motion{layout-sensitive full search='0,3,1,1;1,2,0,2;1,1,-3,1;3,1,2,1;4,0,0,0;5,3,1,2;6,0,2,2;7,2,2,0'}
input 15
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
input 5

func @main(%n: i64) -> i64 {
  %one = const 65 : i64
  %0 = call @main.2(%n) : i64
  %more = gt %0, %one : bool
  %1 = const 0.0 : f32
  %2 = abs %1 : f32
  %3 = rsqrt %2 : f32
  %r = if %more : i64 {
    %4 = sub %n, %n : i64
    %5 = const -1 : tensor<2x2xi64>
    %6 = const [[-1, -1], [-1, 1463343137547312667]] : tensor<2x2xi64>
    print %5
    %7 = to_buffer %5 : buffer<2x2xi64>
    copy_into %7, %7
    %n1 = sub %one, %4 : i64
    %n2 = shr %n1, %one : i64
    %a = call @main(%n1) : i64
    yield %n2
  } else {
    %8 = convert %2 : bf16
    %9 = convert %8 : f32
    yield %one
  }
  return %r
}

func @main.2(%0: i64) -> i64 {
  %1 = const true : bool
  %2 = const 1 : i64
  %3 = if %1 : i64 {
    %4 = uge %2, %0 : bool
    %5 = gt %0, %2 : bool
    %6 = if %5 : i64 {
      %7 = sub %2, %0 : i64
      %8 = sub %7, %2 : i64
      %9 = call @main.2(%7) : i64
      %10, %11 = if %5 : i64, i64 {
        yield %9, %7
      } else {
        %12 = call @main.2(%8) : i64
        yield %2, %0
      }
      %13 = add %11, %10 : i64
      %14 = call @main.3(%11) : i64
      print %14
      yield %13
    } else {
      yield %2
    }
    print %4
    yield %6
  } else {
    yield %2
  }
  return %3
}

func @main.3(%0: i64) -> i64 {
  %1 = const 5888129839750657433 : i64
  %2 = sub %1, %0 : i64
  %3 = gt %0, %2 : bool
  %4 = if %3 : i64 {
    %5 = call @main.3(%0) : i64
    %6 = call @main.3(%0) : i64
    %7, %8 = switch %2 : i64, i64 case 0 {
      %9 = add %5, %6 : i64
      %10 = call @main.3(%0) : i64
      yield %9, %10
    } case 1 {
      %11 = add %5, %6 : i64
      %12 = call @main.3(%0) : i64
      yield %11, %12
    } default {
      %13 = add %5, %6 : i64
      %14 = call @main.3(%0) : i64
      yield %13, %14
    }
    print %8
    yield %7
  } else {
    yield %0
  }
  return %4
}
