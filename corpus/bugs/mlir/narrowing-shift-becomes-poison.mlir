// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,32})'
// input: 32
func.func @main(%n: i64) -> i64 {
  %c32 = arith.constant 32 : i64
  %by = arith.andi %n, %c32 : i64
  %r = arith.shrui %c32, %by : i64
  return %r : i64
}
