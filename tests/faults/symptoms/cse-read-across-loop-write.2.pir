passfuzz 1
passes cond-motion
input 1, 0, [[[[2]]]]

func @main(%0: i8, %1: i8, %2: buffer<1x1x1x1xi8>) {
  %3 = copy %2 layout=1 : buffer<1x1x1x1xi8>
  while %1 test(%4: i8) {
    %5 = copy %2 layout=1 : buffer<1x1x1x1xi8>
    fill %2, %0
    %6 = ult %4, %0 : bool
    print %5
    yield %6
  } do {
    yield %0
  }
  return
}
