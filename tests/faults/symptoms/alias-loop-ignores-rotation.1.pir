passfuzz 1
passes
input 1, [[0]], 0, 1

func @main(%0: i32, %1: buffer<1x1xi8>, %2: i32, %3: i32) {
  %4 = closure %5(%6: buffer<1x1xi8>) : fn(buffer<1x1xi8>) -> () {
    yield
  }
  %7 = closure %8(%9: buffer<1x1xi8>) : fn(buffer<1x1xi8>) -> () {
    yield
  }
  %10, %11 = for %2, %0, %3, %4, %7 : fn(buffer<1x1xi8>) -> (), fn(buffer<1x1xi8>) -> () do(%12: i32, %13: fn(buffer<1x1xi8>) -> (), %14: fn(buffer<1x1xi8>) -> ()) {
    yield %14, %7
  }
  apply %10, %1
  return
}
