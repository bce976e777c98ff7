// invalid-ir in linalg-specialize-generic-ops
// 'arith.addf' op requires the same type for all operands and results
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.2.3() {
    %0 = arith.constant dense<0.0> : tensor<1x1x1xbf16>
    %1 = tensor.empty() : tensor<1x1x1xf16>
    %2 = arith.constant 0.0 : f16
    %3 = linalg.fill ins(%2 : f16) outs(%1 : tensor<1x1x1xf16>) -> tensor<1x1x1xf16>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%0, %0 : tensor<1x1x1xbf16>, tensor<1x1x1xbf16>) outs(%3 : tensor<1x1x1xf16>) {
    ^bb0(%5: bf16, %6: bf16, %7: f16):
      %8 = arith.extf %5 : bf16 to f32
      %9 = arith.truncf %8 : f32 to f16
      %10 = arith.extf %6 : bf16 to f32
      %11 = arith.truncf %10 : f32 to f16
      %12 = arith.mulf %9, %11 : f16
      %13 = arith.addf %7, %12 : f16
      linalg.yield %13 : f16
    } -> tensor<1x1x1xf16>
    %14 = arith.constant dense<0> : tensor<1x1xi64>
    %15 = arith.constant dense<0.0> : tensor<1x1x1x1xf16>
    %16 = arith.constant 1 : index
    %17 = arith.constant 1 : i64
    %18 = arith.constant 1 : index
    %19 = arith.constant 1 : index
    %20 = arith.constant 1 : index
    %21 = arith.constant 1 : i64
    %22 = arith.constant 1 : i64
    %23 = arith.constant 1 : i64
    %24 = arith.constant 1 : i64
    %25 = memref.alloc() : memref<1x1x1xf16>
    bufferization.materialize_in_destination %4 in writable %25 : (tensor<1x1x1xf16>, memref<1x1x1xf16>) -> ()
    %26 = arith.constant 0 : index
    %27 = arith.constant 1 : index
    scf.forall (%28) = (%26) to (%16) step (%27) {
      scf.forall (%29) = (%26) to (%19) step (%27) {
        scf.forall (%30) = (%26) to (%20) step (%27) {
          scf.forall (%31) = (%26) to (%18) step (%27) {
            %32 = tensor.extract %14[%29, %30] : tensor<1x1xi64>
            %33 = arith.index_cast %32 : i64 to index
            %34 = tensor.extract %15[%28, %29, %30, %31] : tensor<1x1x1x1xf16>
            memref.store %34, %25[%28, %33, %31] : memref<1x1x1xf16>
          }
        }
      }
    }
    %35 = memref.alloc() : memref<1x1x1xf16>
    memref.copy %25, %35 : memref<1x1x1xf16> to memref<1x1x1xf16>
    %36 = "bufferization.to_tensor"(%35) <{restrict, writable}> : (memref<1x1x1xf16>) -> tensor<1x1x1xf16>
    return
  }
}
