// In the syntax of MLIR 21.
func.func @arithmetic(%a: tensor<2x3xi8>, %b: tensor<1x3xi8>) -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x1xi32>, tensor<3xi32>) {
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %three = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %counts = "tosa.const"() <{values = dense<[[7, 1, 5]]> : tensor<1x3xi8>}> : () -> tensor<1x3xi8>
  %0 = tosa.mul %a, %b, %none : (tensor<2x3xi8>, tensor<1x3xi8>, tensor<1xi8>) -> tensor<2x3xi32>
  %1 = tosa.mul %0, %0, %three : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %2 = tosa.arithmetic_right_shift %a, %counts {round = true} : (tensor<2x3xi8>, tensor<1x3xi8>) -> tensor<2x3xi8>
  %n = tosa.negate %a, %three, %none : (tensor<2x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %3 = tosa.clamp %n {min_val = -100 : i8, max_val = 50 : i8} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %4 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %5 = tosa.argmax %a {axis = 0 : i32} : (tensor<2x3xi8>) -> tensor<3xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x1xi32>, tensor<3xi32>
}
func.func @quantized(%x: tensor<1x4x4x2xi8>, %w: tensor<3x2x2x2xi8>, %d: tensor<2x2x2x2xi8>) -> (tensor<1x2x4x3xi8>, tensor<1x3x3x4xi32>, tensor<1x4x3x2xi8>, tensor<1x2x2x2xi8>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zp = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %bias = "tosa.const"() <{values = dense<[1, -20, 300]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %bias4 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %factors = "tosa.const"() <{values = dense<[1073741824, 1500000000, 2000000001]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %shifts = "tosa.const"() <{values = dense<[31, 36, 40]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %c = tosa.conv2d %x, %w, %bias, %zp, %zp {acc_type = i32, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>} : (tensor<1x4x4x2xi8>, tensor<3x2x2x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4x3xi32>
  %0 = tosa.rescale %c, %factors, %shifts, %zero, %zp {scale32 = true, rounding_mode = "DOUBLE_ROUND", per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<1x2x4x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x2x4x3xi8>
  %1 = tosa.depthwise_conv2d %x, %d, %bias4, %zp, %zp {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x4xi32>
  %2 = tosa.avg_pool2d %x, %zp, %zp {acc_type = i32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x3x2xi8>
  %3 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x2xi8>) -> tensor<1x2x2x2xi8>
  return %0, %1, %2, %3 : tensor<1x2x4x3xi8>, tensor<1x3x3x4xi32>, tensor<1x4x3x2xi8>, tensor<1x2x2x2xi8>
}
func.func @spread(%x: tensor<1x2x2x2xi8>, %w: tensor<1x3x2x2xi8>) -> tensor<1x5x4x1xi32> {
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %bias = "tosa.const"() <{values = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.transpose_conv2d %x, %w, %bias, %zp, %zp {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x2xi8>, tensor<1x3x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x4x1xi32>
  return %0 : tensor<1x5x4x1xi32>
}
func.func @moves(%t: tensor<1x3x2xi32>, %fill: tensor<1xi32>) -> (tensor<2x3x4xi32>, tensor<1x4x3xi32>, tensor<2x1x2xi32>, tensor<1x2x2xi32>, tensor<1x3x2xi32>) {
  %times = tosa.const_shape {values = dense<[2, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %start = tosa.const_shape {values = dense<[0, 1, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[1, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %rows = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r = tosa.reverse %t {axis = 1 : i32} : (tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  %0 = tosa.tile %r, %times : (tensor<1x3x2xi32>, !tosa.shape<3>) -> tensor<2x3x4xi32>
  %1 = tosa.pad %t, %amounts, %fill : (tensor<1x3x2xi32>, !tosa.shape<6>, tensor<1xi32>) -> tensor<1x4x3xi32>
  %s = tosa.slice %t, %start, %size : (tensor<1x3x2xi32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<1x2x2xi32>
  %2 = tosa.transpose %s {perms = array<i32: 2, 0, 1>} : (tensor<1x2x2xi32>) -> tensor<2x1x2xi32>
  %3 = tosa.gather %t, %rows : (tensor<1x3x2xi32>, tensor<1x2xi32>) -> tensor<1x2x2xi32>
  %4 = tosa.scatter %r, %rows, %s : (tensor<1x3x2xi32>, tensor<1x2xi32>, tensor<1x2x2xi32>) -> tensor<1x3x2xi32>
  return %0, %1, %2, %3, %4 : tensor<2x3x4xi32>, tensor<1x4x3xi32>, tensor<2x1x2xi32>, tensor<1x2x2xi32>, tensor<1x3x2xi32>
}
func.func @resized(%x: tensor<1x2x3x1xi8>, %table: tensor<256xi8>) -> (tensor<1x4x5x1xi32>, tensor<1x4x5x1xi8>) {
  %scale = tosa.const_shape {values = dense<[4, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %offset, %border {mode = "BILINEAR"} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x5x1xi32>
  %n = tosa.resize %x, %scale, %offset, %border {mode = "NEAREST_NEIGHBOR"} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x5x1xi8>
  %1 = tosa.table %n, %table : (tensor<1x4x5x1xi8>, tensor<256xi8>) -> tensor<1x4x5x1xi8>
  return %0, %1 : tensor<1x4x5x1xi32>, tensor<1x4x5x1xi8>
}
func.func @floats(%a: tensor<1x2x4xf32>, %b: tensor<1x4x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x4xi8>, tensor<1x2x4xf32>, tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %zp, %zp : (tensor<1x2x4xf32>, tensor<1x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %1 = tosa.cast %a : (tensor<1x2x4xf32>) -> tensor<1x2x4xi8>
  %2 = tosa.sigmoid %a : (tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  %3:2 = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %0, %1, %2, %3#0, %3#1 : tensor<1x2x2xf32>, tensor<1x2x4xi8>, tensor<1x2x4xf32>, tensor<1x2x3xf32>, tensor<1x2x3xf32>
}
