// crash in one-shot-bufferize
// the tool ends with SIGSEGV
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=fully-dynamic-layout-map analysis-heuristic=bottom-up-from-terminators})'

module {
  func.func @main(%0: i64, %1: f32, %2: f32, %3: f32, %4: tensor<2x3xi1>, %5: i1, %6: tensor<2x3xi1>, %7: tensor<2x3xi1>, %8: i1) {
    cf.br ^b0
  ^b0:
    cf.br ^b1(%7 : tensor<2x3xi1>)
  ^b1(%9: tensor<2x3xi1>):
    %10 = scf.if %8 -> (tensor<2x3xi1>) {
      scf.yield %9 : tensor<2x3xi1>
    }
    else {
      scf.yield %7 : tensor<2x3xi1>
    }
    cf.cond_br %5, ^b1(%10 : tensor<2x3xi1>), ^b2
  ^b2:
    return
  }
}
