// invalid-ir in convert-vector-to-llvm
// 'llvm.intr.vp.reduce.add' op operand #0 must be signless integer, but got 'index'
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'

module {
  func.func @main(%0: index, %1: tensor<1xindex>, %2: index, %3: index, %4: index, %5: tensor<1xi32>) {
    %6 = arith.constant 0 : index
    %7 = vector.constant_mask [1] : vector<1xi1>
    %8 = arith.constant dense<true> : vector<1xi1>
    %9 = arith.xori %7, %8 : vector<1xi1>
    %10 = arith.constant 0 : index
    %11 = vector.mask %7 { vector.transfer_read %1[%6], %10 {in_bounds = [true]} : tensor<1xindex>, vector<1xindex> } : vector<1xi1> -> vector<1xindex>
    %12 = vector.mask %9 { vector.transfer_read %1[%6], %10 {in_bounds = [true]} : tensor<1xindex>, vector<1xindex> } : vector<1xi1> -> vector<1xindex>
    %13 = arith.select %7, %11, %12 : vector<1xi1>, vector<1xindex>
    %14 = scf.for %17 = %4 to %3 step %2 iter_args(%16 = %0) -> (index) {
      %18 = arith.constant 0 : index
      %19 = vector.constant_mask [1] : vector<1xi1>
      %20 = arith.constant dense<true> : vector<1xi1>
      %21 = arith.xori %19, %20 : vector<1xi1>
      %22 = vector.mask %19 { vector.reduction <add>, %13, %18 : vector<1xindex> into index } : vector<1xi1> -> index
      %23 = vector.mask %21 { vector.reduction <add>, %13, %22 : vector<1xindex> into index } : vector<1xi1> -> index
      func.call @print_index(%16) : (index) -> ()
      scf.yield %23 : index
    }
    return
  }
  func.func private @print_index(index)
}
