// Ops that passes may produce and the exporter never does. The test runs this file both through the
// reader and on MLIR's JIT, which must agree.

func.func @float_predicates(%x: f32, %y: f32) -> tensor<48xi1> {
  %nan = arith.constant 0x7FC00000 : f32
  %empty = tensor.empty() : tensor<48xi1>
  %0 = func.call @compare(%x, %y) : (f32, f32) -> tensor<16xi1>
  %1 = func.call @compare(%x, %x) : (f32, f32) -> tensor<16xi1>
  %2 = func.call @compare(%x, %nan) : (f32, f32) -> tensor<16xi1>
  %3 = tensor.insert_slice %0 into %empty[0] [16] [3] : tensor<16xi1> into tensor<48xi1>
  %4 = tensor.insert_slice %1 into %3[1] [16] [3] : tensor<16xi1> into tensor<48xi1>
  %5 = tensor.insert_slice %2 into %4[2] [16] [3] : tensor<16xi1> into tensor<48xi1>
  return %5 : tensor<48xi1>
}

func.func private @compare(%x: f32, %y: f32) -> tensor<16xi1> {
  %false = arith.cmpf false, %x, %y : f32
  %oeq = arith.cmpf oeq, %x, %y : f32
  %ogt = arith.cmpf ogt, %x, %y : f32
  %oge = arith.cmpf oge, %x, %y : f32
  %olt = arith.cmpf olt, %x, %y : f32
  %ole = arith.cmpf ole, %x, %y : f32
  %one = arith.cmpf one, %x, %y : f32
  %ord = arith.cmpf ord, %x, %y : f32
  %ueq = arith.cmpf ueq, %x, %y : f32
  %ugt = arith.cmpf ugt, %x, %y : f32
  %uge = arith.cmpf uge, %x, %y : f32
  %ult = arith.cmpf ult, %x, %y : f32
  %ule = arith.cmpf ule, %x, %y : f32
  %une = arith.cmpf une, %x, %y : f32
  %uno = arith.cmpf uno, %x, %y : f32
  %true = arith.cmpf true, %x, %y : f32
  %all = tensor.from_elements %false, %oeq, %ogt, %oge, %olt, %ole, %one, %ord,
      %ueq, %ugt, %uge, %ult, %ule, %une, %uno, %true : tensor<16xi1>
  return %all : tensor<16xi1>
}

func.func @one_bit(%a: i1, %b: i1, %x: i32) -> (i1, i1, i1, i1, i32, f32, i1, index) {
  %0 = arith.addi %a, %b : i1
  %1 = arith.cmpi slt, %a, %b : i1
  %2 = arith.cmpi ult, %a, %b : i1
  %3 = arith.maxsi %a, %b : i1
  %4 = arith.extsi %a : i1 to i32
  %5 = arith.sitofp %b : i1 to f32
  %6 = arith.trunci %x : i32 to i1
  %7 = arith.index_castui %x : i32 to index
  return %0, %1, %2, %3, %4, %5, %6, %7 : i1, i1, i1, i1, i32, f32, i1, index
}

func.func @divisions(%a: i8, %b: i8) -> (i32, i32, i32, i8, i8) {
  %one = arith.constant 1 : i32
  %x = arith.extsi %a : i8 to i32
  %wide = arith.extsi %b : i8 to i32
  %y = arith.ori %wide, %one : i32
  %0 = arith.floordivsi %x, %y : i32
  %1 = arith.ceildivsi %x, %y : i32
  %2 = arith.ceildivui %x, %y : i32
  %3:2 = arith.mulsi_extended %a, %b : i8
  %4:2 = arith.mului_extended %a, %b : i8
  return %0, %1, %2, %3#1, %4#1 : i32, i32, i32, i8, i8
}

func.func @affine(%a: i8, %m: memref<4x3xi64>) -> (index, index) {
  %x = arith.index_cast %a : i8 to index
  %0 = affine.apply affine_map<(d0)[s0] -> (-d0 floordiv 3 + (s0 - 7) ceildiv 4 * 100 - d0 mod 5)>(%x)[%x]
  %1 = affine.min affine_map<()[s0] -> (3, s0 * -2)>()[%x]
  affine.parallel (%i, %j) = (1, 0) to (4, min(3, symbol(%x))) step (2, 1) {
    affine.if affine_set<(d0, d1) : (d0 - d1 - 1 >= 0, d1 mod 2 == 0)>(%i, %j) {
      %v = affine.load %m[%i - 1, 2 - %j] : memref<4x3xi64>
      affine.store %v, %m[%i, %j] : memref<4x3xi64>
    }
  }
  %2 = affine.for %i = -2 to %1 step 2 iter_args(%sum = %0) -> index {
    %next = arith.addi %sum, %i : index
    affine.yield %next : index
  }
  return %1, %2 : index, index
}

func.func @blocks(%n: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %three = arith.constant 3 : i8
  cf.br ^head(%zero, %one, %three : i8, i8, i8)
^done:
  return %mixed : i8
^head(%i: i8, %a: i8, %b: i8):
  %mixed = arith.subi %a, %b : i8
  %more = arith.cmpi slt, %i, %n : i8
  cf.cond_br %more, ^body, ^done
^body:
  %next = arith.addi %i, %one : i8
  %low = arith.andi %i, %three : i8
  cf.switch %low : i8, [
    default: ^head(%next, %b, %a : i8, i8, i8),
    1: ^head(%next, %mixed, %a : i8, i8, i8),
    3: ^head(%next, %i, %mixed : i8, i8, i8)
  ]
}

func.func @loops(%a: i8, %t: tensor<2x4xi32>) -> (i32, i32, tensor<2xi32>, tensor<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %x = arith.index_cast %a : i8 to index
  %row = tensor.extract_slice %t[1, 1] [1, 2] [1, 2] : tensor<2x4xi32> to tensor<2xi32>
  %0 = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%seven) -> i32 {
    %v = arith.index_cast %i : index to i32
    scf.reduce(%v : i32) {
    ^bb0(%p: i32, %q: i32):
      %sum = arith.addi %p, %q : i32
      scf.reduce.return %sum : i32
    }
  }
  %1 = scf.index_switch %x -> i32
  case 1 {
    scf.yield %0 : i32
  }
  case 0 {
    %v = tensor.extract %row[%c1] : tensor<2xi32>
    scf.yield %v : i32
  }
  default {
    scf.yield %seven : i32
  }
  %wide = arith.constant dense<[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]> : tensor<2x5xi32>
  %2 = linalg.generic {
      indexing_maps = [affine_map<(d0, d1) -> (d0, d0 + d1)>, affine_map<(d0, d1) -> (d0, d1)>,
                       affine_map<(d0, d1) -> (d0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%wide, %t : tensor<2x5xi32>, tensor<2x4xi32>) outs(%row : tensor<2xi32>) {
  ^bb0(%p: i32, %q: i32, %sum: i32):
    %j = linalg.index 1 : index
    %k = arith.index_cast %j : index to i32
    %u = arith.muli %p, %k : i32
    %v = arith.xori %u, %q : i32
    %w = arith.addi %v, %sum : i32
    linalg.yield %w : i32
  } -> tensor<2xi32>
  %empty = tensor.empty() : tensor<3x2xi32>
  %3 = linalg.broadcast ins(%2 : tensor<2xi32>) outs(%empty : tensor<3x2xi32>) dimensions = [0]
  return %0, %1, %2, %3 : i32, i32, tensor<2xi32>, tensor<3x2xi32>
}

func.func @rank_zero(%t: tensor<f32>, %m: memref<f32>) -> (memref<2xf32>, tensor<f32>) {
  %x = tensor.extract %t[] : tensor<f32>
  %y = memref.load %m[] : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %r = memref.alloc() : memref<2xf32>
  linalg.fill ins(%y : f32) outs(%r : memref<2xf32>)
  return %r, %t : memref<2xf32>, tensor<f32>
}

func.func @digits(%x: i8) -> (index, index, index) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %c30 = arith.constant 30 : index
  %linear = arith.index_castui %x : i8 to index
  %0:3 = affine.delinearize_index %linear into (%c30, %c9, %c2) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}
