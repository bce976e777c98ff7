passfuzz 1
passes batch-mm
input [[1.0]], [[1.0]]

func @main(%0: buffer<1x1xf32>, %1: buffer<1x1xf32>) -> buffer<1x1xf32>, buffer<1x1xf32> {
  %2 = matmul %0, %1 : buffer<1x1xf32>
  %3 = matmul %0, %1 : buffer<1x1xf32>
  %4 = matmul %0, %1 : buffer<1x1xf32>
  %5 = matmul %0, %1 : buffer<1x1xf32>
  %6 = matmul %0, %1 : buffer<1x1xf32>
  %7 = matmul %0, %1 : buffer<1x1xf32>
  %8 = matmul %0, %1 : buffer<1x1xf32>
  %9 = matmul %0, %1 : buffer<1x1xf32>
  return %4, %7
}
