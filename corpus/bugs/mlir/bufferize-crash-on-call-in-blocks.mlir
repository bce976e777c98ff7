// crash in one-shot-bufferize
// the tool ends with SIGSEGV
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops analysis-heuristic=top-down})'

module {
  func.func @main(%0: tensor<1xf64>, %1: f64, %2: i1) {
    %3 = arith.constant dense<0.0> : tensor<1xf64>
    cf.br ^b0
  ^b0:
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<1xf64>) {
    ^bb0(%5: f64):
      %6 = arith.maximumf %5, %1 : f64
      linalg.yield %6 : f64
    } -> tensor<1xf64>
    cf.br ^b1(%4 : tensor<1xf64>)
  ^b1(%7: tensor<1xf64>):
    %8 = func.call @fn_f1(%3) : (tensor<1xf64>) -> (tensor<1xf64>)
    cf.cond_br %2, ^b1(%8 : tensor<1xf64>), ^b2
  ^b2:
    return
  }
  func.func private @fn_f1(%0: tensor<1xf64>) -> (tensor<1xf64>) {
    return %0 : tensor<1xf64>
  }
}
