passfuzz 1
passes const-prop,batch-mm{least=4},batch-mm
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
input 10
input 12
input 15
input 14
input 1

func @main(%n: i64) -> i64 {
  %0 = const false : bool
  %1 = alloc %n : buffer<3x3xi64>
  %2 = alloc %n : buffer<3x3xi64>
  %3 = alloc %n : buffer<3x1xi64>
  %4 = matmul %2, %3 : buffer<3x1xi64>
  %5 = matmul %2, %3 : buffer<3x1xi64>
  %6 = const 6 : tensor<3x1xi64>
  %7 = add %6, %n : tensor<3x1xi64>
  inplace %5, %7 combine=shl
  %8 = matmul %2, %3 : buffer<3x1xi64>
  %9 = matmul %2, %3 : buffer<3x1xi64>
  %10 = matmul %2, %3 : buffer<3x1xi64>
  %11 = matmul %2, %3 : buffer<3x1xi64>
  %12 = matmul %2, %3 : buffer<3x1xi64>
  %13 = matmul %2, %3 : buffer<3x1xi64>
  %14 = matmul %2, %3 : buffer<3x1xi64>
  %15 = matmul %2, %3 : buffer<3x1xi64>
  %16 = sub %5, %4 : buffer<3x1xi64>
  %17 = sub %8, %16 : buffer<3x1xi64>
  %18 = sub %9, %17 : buffer<3x1xi64>
  %19 = sub %10, %18 : buffer<3x1xi64>
  %20 = sub %11, %19 : buffer<3x1xi64>
  %21 = sub %12, %20 : buffer<3x1xi64>
  %22 = sub %13, %21 : buffer<3x1xi64>
  %23 = sub %14, %22 : buffer<3x1xi64>
  %24 = sub %15, %23 : buffer<3x1xi64>
  %25 = if %0 : i64 {
    yield %n
  } else {
    %26 = switch %n : i64 default {
      %27 = const 3 : i64
      yield %n
    }
    %28 = concat %22, %23 axis=0 : buffer<6x1xi64>
    %29 = const 1 : i64
    %30 = const 2 : i64
    %31 = min %26, %30 : i64
    %32 = const 0 : i64
    %33 = max %31, %32 : i64
    %34, %35, %36, %37 = while %29, %33 : i64, i64, buffer<3x1xi64>, buffer<3x1xi64> test(%38: i64, %39: i64) {
      %40 = alloc %39 : buffer<3x2xi64>
      %41 = const [[-1], [34]] : tensor<2x1xi64>
      %42 = add %41, %38 : tensor<2x1xi64>
      %43 = to_buffer %42 : buffer<2x1xi64>
      %44 = matmul %40, %43 : buffer<3x1xi64>
      %45 = matmul %40, %43 : buffer<3x1xi64>
      %46 = matmul %2, %16 : buffer<3x1xi64>
      %47 = add %45, %24 : buffer<3x1xi64>
      %48 = add %44, %47 : buffer<3x1xi64>
      %49 = lt %38, %33 : bool
      %50, %51 = if %49 : buffer<3x1xi64>, buffer<3x1xi64> {
        %52 = const 111 : i64
        %53 = and %24, %52 : buffer<3x1xi64>
        yield %53, %18
      } else {
        %54 = not %40 : buffer<3x2xi64>
        yield %47, %24
      }
      yield %49, %39, %38, %50, %51
    } do(%55: i64, %56: i64, %57: buffer<3x1xi64>, %58: buffer<3x1xi64>) {
      %59 = const 0 : i64
      %60 = load %58, %29, %59 : i64
      inplace %57, %60 combine=add
      %61 = mul %56, %30 : i64
      yield %61, %55
    }
    yield %34
  }
  return %25
}
