// crash in affine-loop-fusion
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007fb418ab73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007fb418ab5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007fb418ab7a8b
// 3  libc.so.6       0x00007fb417a5b050
// 4  mlir-opt-19     0x00005623d4bf841a mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain(mlir::affine::AffineForOp) + 42
// 5  mlir-opt-19     0x00005623d4c04ea4 mlir::affine::ComputationSliceState::getSourceAsConstraints(mlir::affine::FlatAffineValueConstraints&) const + 564
// 6  mlir-opt-19     0x00005623d4c05e86 mlir::affine::ComputationSliceState::isSliceValid() const + 214
// 7  mlir-opt-19     0x00005623d4c0a87c mlir::affine::computeSliceUnion(llvm::ArrayRef<mlir::Operation*>, llvm::ArrayRef<mlir::Operation*>, unsigned int, unsigned int, bool, mlir::affine::ComputationSli
// 8  mlir-opt-19     0x00005623d27d8be9 mlir::affine::canFuseLoops(mlir::affine::AffineForOp, mlir::affine::AffineForOp, unsigned int, mlir::affine::ComputationSliceState*, mlir::affine::FusionStrategy)
// 9  mlir-opt-19     0x00005623d27ba3de
// 10 mlir-opt-19     0x00005623d27b8e84
// 11 mlir-opt-19     0x00005623d27b08a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 12 mlir-opt-19     0x00005623d27b08a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 13 mlir-opt-19     0x00005623d27b08a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 14 mlir-opt-19     0x00005623d27b64b8
// 15 mlir-opt-19     0x00005623d4c45f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops analysis-heuristic=top-down},convert-linalg-to-affine-loops,affine-loop-fusion,func.func(affine-parallelize{max-nested=1}),affine-loop-fusion)'

module {
  func.func @main(%0: i64, %1: f32, %2: tensor<1x3xf32>, %3: i64, %4: i64, %5: tensor<1x3xf32>) {
    %6 = arith.index_cast %0 : i64 to index
    %7 = arith.index_cast %3 : i64 to index
    %8 = arith.index_cast %4 : i64 to index
    %9 = scf.for %12 = %8 to %6 step %7 iter_args(%11 = %5) -> (tensor<1x3xf32>) {
      %13 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%2 : tensor<1x3xf32>) {
      ^bb0(%14: f32):
        %15 = arith.minimumf %14, %1 : f32
        linalg.yield %15 : f32
      } -> tensor<1x3xf32>
      %16 = arith.constant dense<0.0> : tensor<3x3xf32>
      %17 = tensor.empty() : tensor<1x3xf32>
      %18 = arith.constant 0.0 : f32
      %19 = linalg.fill ins(%18 : f32) outs(%17 : tensor<1x3xf32>) -> tensor<1x3xf32>
      %20 = linalg.matmul ins(%13, %16 : tensor<1x3xf32>, tensor<3x3xf32>) outs(%19 : tensor<1x3xf32>) -> tensor<1x3xf32>
      scf.yield %20 : tensor<1x3xf32>
    }
    return
  }
}
