// has: tensor.pad
// has: tensor.generate
// has: linalg.conv_2d_nchw_fchw
// has: linalg.conv_2d_nhwc_hwcf
// has: linalg.depthwise_conv_2d_nchw_chw
// has: floordiv 2) * 1
// has: linalg.pooling_nchw_max
// has: linalg.pooling_nhwc_min_unsigned
// has: linalg.batch_matmul
// has: linalg.matmul_transpose_b
passfuzz 2
input [[[[1, -2, 3], [4, 5, -6], [7, 8, 9]], [[100, 0, -100], [2, 4, 6], [-1, -3, -5]]]], [2, 0]

func @main(%image: tensor<1x2x3x3xi8>, %picks: tensor<2xi32>) -> (tensor<1x2x2x2xi32>, tensor<1x3x1x2xi16>, tensor<1x2x2x2xi8>, tensor<1x4x2x2xi8>, tensor<1x2x2x2xi8>, tensor<1x1x2x3xi8>, tensor<2x3x3xf32>, tensor<3x3xi32>, tensor<1x2x6x3xi8>, tensor<1x2x2x3xi8>, tensor<1x2x3x3xi8>, tensor<1x1x2x2xi8>) {
  %two = iota axis=3 : tensor<2x2x2x2xi8>
  %plain = conv %image, %two low=[0, 0, 1, 0] strides=[1, 1, 2, 1] : tensor<1x2x2x2xi32>
  %three = iota axis=0 : tensor<3x2x2x2xi8>
  %last = conv %image, %three dilations=[1, 1, 2, 1] : tensor<1x3x1x2xi16>
  %each = iota axis=2 : tensor<2x1x2x2xi8>
  %depthwise = conv %image, %each
  %four = iota axis=0 : tensor<4x1x2x2xi8>
  %grouped = conv %image, %four
  %start = const -7 : i8
  %greatest = pool %image, %start combine=max window=[1, 1, 2, 2] high=[0, 0, 1, 1] strides=[1, 1, 2, 2]
  %least = pool %image, %start combine=umin window=[1, 2, 2, 1]
  %odd = pool %image, %start combine=xor window=[1, 2, 2, 2]
  %stack = reshape %image : tensor<2x3x3xi8>
  %products = batch_matmul %stack, %stack : tensor<2x3x3xf32>
  %zero = const 0 : i64
  %top = extract_slice %stack, %zero, %zero, %zero : tensor<1x3x3xi8>
  %matrix = reshape %top : tensor<3x3xi8>
  %across = transpose %matrix perm=[1, 0]
  %square = batch_matmul %matrix, %across : tensor<3x3xi32>
  %spread = pad %image, %start low=[0, 0, 1, 0] strides=[1, 1, 2, 1]
  %rows = gather %image, %picks axis=2
  %mirrored = flip %image axis=3
  %sorted = sort %mirrored axis=2
  return %plain, %last, %depthwise, %grouped, %greatest, %least, %products, %square, %spread, %rows, %sorted, %odd
}
