// has: vector.transfer_read
// has: vector.transfer_write
// has: in_bounds = [false, true]
// has: vector.broadcast
// has: vector.shape_cast
// has: vector.transpose
// has: vector.contract
// has: vector.multi_reduction <maxsi>
// has: vector.reduction <add>
// has: vector.extract_strided_slice
// has: vector.insert_strided_slice
// has: vector.shuffle
// has: vector<2x3xi1>
passfuzz 2
input [[1, -2, 3], [4, 5, -6]], 1, [0, 0, 0]
input [[0, 0, 9], [-7, 8, 1]], 0, [3, 2, 1]

func @main(%a: tensor<2x3xi32>, %i: i64, %m: buffer<3xi32>) -> (tensor<2x2xi32>, i32, tensor<2x3xbool>, tensor<3x3xi32>, tensor<4x3xi32>, tensor<1x2xi32>, i32) {
  %x = copy %a layout=1
  %row = to_tensor %m
  %sum = add %x, %row
  %other = reshape %sum : tensor<3x2xi32>
  %across = transpose %other perm=[1, 0]
  %product = matmul %across, %other
  %greatest = reduce %sum combine=max axis=0
  %total = reduce %greatest combine=add axis=0
  copy_into %m, %greatest
  %is_less = lt %x, %total
  %padded = pad %sum, %total high=[1, 0]
  %zero = const 0 : i64
  %one = const 1 : i64
  %corner = extract_slice %sum, %zero, %one : tensor<2x2xi32>
  %patched = insert_slice %padded, %corner, %one, %zero
  %mirrored = flip %x axis=0
  %both = concat %mirrored, %sum axis=0
  %part = extract_slice %a, %i, %i : tensor<1x2xi32>
  %one_more = extract %greatest, %i
  return %product, %total, %is_less, %patched, %both, %part, %one_more
}
