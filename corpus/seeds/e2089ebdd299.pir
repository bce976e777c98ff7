passfuzz 1
passes simplify,batch-mm{least=4}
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
  %10, %11, %12, %13, %14 = if %0 : buffer<3x1xi64>, buffer<3x1xi64>, buffer<3x1xi64>, buffer<3x1xi64>, buffer<3x1xi64> {
    yield %5, %9, %8, %9, %3
  } else {
    %15 = matmul %2, %3 : buffer<3x1xi64>
    %16 = matmul %2, %3 : buffer<3x1xi64>
    %17 = matmul %2, %3 : buffer<3x1xi64>
    %18 = matmul %2, %3 : buffer<3x1xi64>
    %19 = matmul %2, %3 : buffer<3x1xi64>
    yield %15, %16, %17, %18, %19
  }
  %20 = matmul %2, %3 : buffer<3x1xi64>
  %21 = sub %5, %4 : buffer<3x1xi64>
  %22 = sub %8, %21 : buffer<3x1xi64>
  %23 = sub %9, %22 : buffer<3x1xi64>
  %24 = sub %10, %23 : buffer<3x1xi64>
  %25 = sub %11, %24 : buffer<3x1xi64>
  %26 = sub %12, %25 : buffer<3x1xi64>
  %27 = sub %13, %26 : buffer<3x1xi64>
  %28 = sub %14, %27 : buffer<3x1xi64>
  %29 = sub %20, %28 : buffer<3x1xi64>
  %30 = if %0 : i64 {
    yield %n
  } else {
    %31 = switch %n : i64 case 0 {
      %32 = const 3 : i64
      yield %n
    } default {
      %33 = const 3 : i64
      yield %n
    }
    %34 = concat %27, %28 axis=0 : buffer<6x1xi64>
    %35 = const 1 : i64
    %36 = const 2 : i64
    %37 = min %31, %36 : i64
    %38 = const 0 : i64
    %39 = max %37, %38 : i64
    %40, %41, %42, %43 = while %35, %39 : i64, i64, buffer<3x1xi64>, buffer<3x1xi64> test(%44: i64, %45: i64) {
      %46 = alloc %45 : buffer<3x2xi64>
      %47 = const [[-1], [34]] : tensor<2x1xi64>
      %48 = add %47, %44 : tensor<2x1xi64>
      %49 = to_buffer %48 : buffer<2x1xi64>
      %50 = matmul %46, %49 : buffer<3x1xi64>
      %51 = matmul %46, %49 : buffer<3x1xi64>
      %52 = matmul %2, %21 : buffer<3x1xi64>
      %53 = const 7 : i64
      %54 = and %44, %53 : i64
      %55 = convert %54 : bf16
      %56 = uconvert %55 : i64
      %57 = alloc %56 : buffer<1x1xi64>
      %58 = matmul %51, %57 : buffer<3x1xi64>
      %59 = add %52, %58 : buffer<3x1xi64>
      %60 = add %51, %59 : buffer<3x1xi64>
      %61 = add %50, %60 : buffer<3x1xi64>
      %62 = lt %44, %39 : bool
      %63 = if %62 : buffer<3x1xi64> {
        %64 = const 111 : i64
        %65 = and %59, %64 : buffer<3x1xi64>
        yield %65
      } else {
        %66 = not %46 : buffer<3x2xi64>
        yield %60
      }
      yield %62, %45, %44, %63, %63
    } do(%67: i64, %68: i64, %69: buffer<3x1xi64>, %70: buffer<3x1xi64>) {
      %71 = const 0 : i64
      %72 = load %70, %35, %71 : i64
      inplace %69, %72 combine=add
      %73 = mul %68, %36 : i64
      yield %73, %67
    }
    yield %40
  }
  return %30
}
