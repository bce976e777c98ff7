func.func @moves(%a: vector<2x4xi32>, %b: vector<4xi32>, %x: i32) -> (vector<4x2xi32>, vector<3xi32>, vector<8xi32>, vector<8xi16>, vector<2xi64>, vector<2x4xi32>) {
  %0 = vector.transpose %a, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
  %row = vector.extract %a[1] : vector<4xi32> from vector<2x4xi32>
  %1 = vector.shuffle %row, %b [5, 0, 3] : vector<4xi32>, vector<4xi32>
  %2 = vector.interleave %row, %b : vector<4xi32> -> vector<8xi32>
  %3 = vector.bitcast %b : vector<4xi32> to vector<8xi16>
  %4 = vector.bitcast %b : vector<4xi32> to vector<2xi64>
  %part = vector.extract_strided_slice %b {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  %with = vector.insert %x, %a[1, 3] : i32 into vector<2x4xi32>
  %5 = vector.insert_strided_slice %part, %with {offsets = [0, 2], strides = [1]} : vector<2xi32> into vector<2x4xi32>
  return %0, %1, %2, %3, %4, %5 : vector<4x2xi32>, vector<3xi32>, vector<8xi32>, vector<8xi16>, vector<2xi64>, vector<2x4xi32>
}
func.func @folds(%a: vector<2x3xi32>, %b: vector<3x2xi32>, %c: vector<2x2xi32>, %v: vector<2xi32>) -> (vector<2x2xi32>, vector<2x2xi32>, i32) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
    %a, %b, %c : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  %least = vector.multi_reduction <minsi>, %b, %v [0] : vector<3x2xi32> to vector<2xi32>
  %1 = vector.outerproduct %least, %v, %c : vector<2xi32>, vector<2xi32>
  %2 = vector.reduction <xor>, %v : vector<2xi32> into i32
  return %0, %1, %2 : vector<2x2xi32>, vector<2x2xi32>, i32
}
func.func @transfers(%m: memref<3x5xi32>, %o: memref<4x4xi32>, %i: index, %pad: i32) -> vector<4x2xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %k = arith.andi %i, %c3 : index
  %0 = vector.transfer_read %m[%k, %k], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x5xi32>, vector<4x2xi32>
  %mask = vector.create_mask %c3, %k : vector<4x2xi1>
  vector.transfer_write %0, %o[%k, %c1], %mask : vector<4x2xi32>, memref<4x4xi32>
  return %0 : vector<4x2xi32>
}
func.func @lanes(%m: memref<8xi32>, %mask: vector<4xi1>, %v: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %places = arith.constant dense<[6, 0, 3, 2]> : vector<4xi32>
  %0 = vector.maskedload %m[%c1], %mask, %v : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %1 = vector.gather %m[%c1][%places], %mask, %v : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%c1], %mask, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %2 = vector.expandload %m[%c1], %mask, %1 : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %m[%c1][%places], %mask, %0 : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %3 = vector.load %m[%c1] : memref<8xi32>, vector<4xi32>
  return %0, %1, %2, %3 : vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>
}
