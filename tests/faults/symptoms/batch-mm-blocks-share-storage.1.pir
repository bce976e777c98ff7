passfuzz 1
passes batch-mm{least=4}
input [[0]], [[1]], [[0]]

func @main(%0: buffer<1x1xi8>, %1: buffer<1x1xi8>, %2: buffer<1x1xi8>) -> buffer<1x1xi8>, buffer<1x1xi8> {
  %3 = matmul %1, %0 : buffer<1x1xi8>
  %4 = matmul %1, %0 : buffer<1x1xi8>
  %5 = matmul %1, %0 : buffer<1x1xi8>
  %6 = matmul %2, %0 : buffer<1x1xi8>
  return %3, %4
}
