// Mutual recursion in tail position, which runs in constant stack.
passfuzz 1
input 0 expect true
input 1 expect false
input 2 expect true
input 3 expect false
input 4 expect true
input 5 expect false
input 100 expect true
input 1001 expect false

func @main(%n: i64) -> bool {
  %r = call @is_even(%n) : bool
  return %r
}

func @is_even(%n: i64) -> bool {
  %one = const 1 : i64
  %done = lt %n, %one : bool
  %r = if %done : bool {
    %answer = const true : bool
    yield %answer
  } else {
    %less = sub %n, %one : i64
    %answer = call @is_odd(%less) : bool
    yield %answer
  }
  return %r
}

func @is_odd(%n: i64) -> bool {
  %one = const 1 : i64
  %done = lt %n, %one : bool
  %r = if %done : bool {
    %answer = const false : bool
    yield %answer
  } else {
    %less = sub %n, %one : i64
    %answer = call @is_even(%less) : bool
    yield %answer
  }
  return %r
}
