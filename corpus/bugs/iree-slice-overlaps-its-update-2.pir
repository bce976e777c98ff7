// crash in lowering: INVALID_ARGUMENT; source and target ranges overlap within the same buffer; while invoking native function hal.device.qu
passfuzz 2
target iree
passes
input [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2], [2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0]

func @main(%0: tensor<32xi64>, %1: tensor<16xf32>) -> tensor<32xf32> {
  %2 = gather %1, %0 axis=0 : tensor<32xf32>
  %3 = const 0 : i64
  %4 = const 1 : i64
  %5 = extract_slice %2, %4 : tensor<2xf32>
  %6 = insert_slice %2, %5, %3 : tensor<32xf32>
  return %6
}
