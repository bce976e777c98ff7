// is_even.pir with the result types left out, to be inferred.
passfuzz 1
input 0 expect true
input 1 expect false
input 2 expect true
input 3 expect false
input 4 expect true
input 5 expect false
input 100 expect true
input 1001 expect false

func @main(%n: i64) {
  %r = call @is_even(%n)
  return %r
}

func @is_even(%n: i64) {
  %one = const 1
  %done = lt %n, %one
  %r = if %done {
    %answer = const true
    yield %answer
  } else {
    %less = sub %n, %one
    %answer = call @is_odd(%less)
    yield %answer
  }
  return %r
}

func @is_odd(%n: i64) {
  %one = const 1
  %done = lt %n, %one
  %r = if %done {
    %answer = const false
    yield %answer
  } else {
    %less = sub %n, %one
    %answer = call @is_even(%less)
    yield %answer
  }
  return %r
}
