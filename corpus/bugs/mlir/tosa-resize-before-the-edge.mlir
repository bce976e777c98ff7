// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// Needs MLIR 21. A place before the first row is divided toward zero, so the result extrapolates.
// input: [[[[0], [0]], [[8], [8]]]]
func.func @main(%x: tensor<1x2x2x1xi8>) -> tensor<1x4x2x1xi32> {
  %scale = tosa.const_shape {values = dense<[4, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %scale, %offset, %border {mode = "BILINEAR"} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x2x1xi32>
  return %r : tensor<1x4x2x1xi32>
}
