// cause: 21. flatten-memref takes the base of a vector transfer for a memref, though it is a tensor.
// crash in flatten-memref
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f5b2548075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f5b2547d720
// 2  libc.so.6       0x00007f5b2425b050
// 3  libMLIR.so.21.1 0x00007f5b334eac67 mlir::MemRefLayoutAttrInterface::isIdentity() const + 7
// 4  libMLIR.so.21.1 0x00007f5b320f4633
// 5  libMLIR.so.21.1 0x00007f5b32101b80
// 6  libMLIR.so.21.1 0x00007f5b3369a072 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// 7  libMLIR.so.21.1 0x00007f5b339e56b3
// 8  libMLIR.so.21.1 0x00007f5b339e712f mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1519
// 9  libMLIR.so.21.1 0x00007f5b320f71ba
// 10 libMLIR.so.21.1 0x00007f5b3364e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'

module {
  func.func @main(%0: tensor<1xi32>) {
    %1 = arith.constant dense<0.0> : vector<1x1xf64>
    %2 = tensor.empty() : tensor<1x1xf64>
    %3 = arith.constant 0 : index
    %4 = vector.constant_mask [1, 1] : vector<1x1xi1>
    %5 = arith.constant dense<true> : vector<1x1xi1>
    %6 = arith.xori %4, %5 : vector<1x1xi1>
    %7 = vector.transfer_write %1, %2[%3, %3], %4 {in_bounds = [true, true]} : vector<1x1xf64>, tensor<1x1xf64>
    %8 = vector.transfer_write %1, %7[%3, %3], %6 {in_bounds = [true, true]} : vector<1x1xf64>, tensor<1x1xf64>
    %9 = arith.constant dense<0.0> : vector<1x1xf64>
    %10 = tensor.empty() : tensor<1x1xf64>
    %11 = arith.constant 0 : index
    %12 = vector.constant_mask [1, 1] : vector<1x1xi1>
    %13 = arith.constant dense<true> : vector<1x1xi1>
    %14 = arith.xori %12, %13 : vector<1x1xi1>
    %15 = vector.transfer_write %9, %10[%11, %11], %12 {in_bounds = [true, true]} : vector<1x1xf64>, tensor<1x1xf64>
    %16 = vector.transfer_write %9, %15[%11, %11], %14 {in_bounds = [true, true]} : vector<1x1xf64>, tensor<1x1xf64>
    return
  }
}
