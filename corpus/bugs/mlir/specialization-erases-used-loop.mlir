// crash in scf-for-loop-specialization
// The inner loop is erased while its result is in use, so what follows varies from run to run.
// input: 3, 7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-specialization)'

module {
  func.func @main(%n: i64, %start: i8) -> i8 {
    %count = arith.index_cast %n : i64 to index
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %outer = scf.for %i = %zero to %count step %one iter_args(%a = %start) -> (i8) {
      %bound = affine.min affine_map<(d0) -> (2, d0)>(%count)
      %inner = scf.for %k = %i to %bound step %one iter_args(%b = %a) -> (i8) {
        scf.yield %b : i8
      }
      scf.yield %inner : i8
    }
    return %outer : i8
  }
}
