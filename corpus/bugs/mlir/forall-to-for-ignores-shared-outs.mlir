// cause: 21. scf-forall-to-for inlines a body that has shared_outs as if it had only counters.
// invalid-ir in scf-forall-to-for
// 'tensor.extract_slice' op operand #0 must be ranked tensor of any type values, but got 'index'
// version: LLVM version 21.1.8

// RUN: env GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0 mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)'

module {
  func.func @main(%0: tensor<1xf32>, %1: tensor<1xi32>, %2: f32) {
    %3 = tensor.empty() : tensor<1xf32>
    %4 = scf.forall (%6) in (1) shared_outs(%5 = %3) -> (tensor<1xf32>) {
      %7 = tensor.extract_slice %0[%6] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %8 = tensor.extract_slice %0[%6] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %9 = tensor.extract_slice %5[%6] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %10 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%7, %8 : tensor<1xf32>, tensor<1xf32>) outs(%9 : tensor<1xf32>) {
      ^bb0(%11: f32, %12: f32, %13: f32):
        %14 = arith.mulf %11, %12 : f32
        linalg.yield %14 : f32
      } -> tensor<1xf32>
      scf.forall.in_parallel { tensor.parallel_insert_slice %10 into %5[%6] [1] [1] : tensor<1xf32> into tensor<1xf32> }
    }
    %15 = arith.constant 1 : i64
    %16 = arith.constant -0.0 : f32
    %17 = tensor.empty() : tensor<f32>
    %18 = linalg.fill ins(%16 : f32) outs(%17 : tensor<f32>) -> tensor<f32>
    %19 = linalg.reduce ins(%4 : tensor<1xf32>) outs(%18 : tensor<f32>) dimensions = [0] (%20: f32, %21: f32) {
      %22 = arith.addf %21, %20 : f32
      linalg.yield %22 : f32
    }
    %23 = tensor.extract %19[] : tensor<f32>
    %24 = arith.constant 1 : i64
    %25 = arith.constant 1 : i64
    %26 = tensor.splat %23 : tensor<1xf32>
    %27 = arith.sitofp %15 : i64 to f32
    %28 = tensor.empty() : tensor<1xf32>
    %29 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%26 : tensor<1xf32>) outs(%28 : tensor<1xf32>) {
    ^bb0(%30: f32, %31: f32):
      %32 = arith.divf %30, %27 : f32
      linalg.yield %32 : f32
    } -> tensor<1xf32>
    %33 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%29 : tensor<1xf32>) {
    ^bb0(%34: f32):
      %35 = arith.addf %34, %2 : f32
      linalg.yield %35 : f32
    } -> tensor<1xf32>
    %36 = tensor.empty() : tensor<1xf32>
    %37 = scf.forall (%39) in (1) shared_outs(%38 = %36) -> (tensor<1xf32>) {
      %40 = tensor.extract_slice %33[%39] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %41 = tensor.extract_slice %38[%39] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %42 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%40 : tensor<1xf32>) outs(%41 : tensor<1xf32>) {
      ^bb0(%43: f32, %44: f32):
        %45 = math.rsqrt %43 : f32
        linalg.yield %45 : f32
      } -> tensor<1xf32>
      scf.forall.in_parallel { tensor.parallel_insert_slice %42 into %38[%39] [1] [1] : tensor<1xf32> into tensor<1xf32> }
    }
    %46 = tensor.empty() : tensor<1xf32>
    %47 = scf.forall (%49) in (1) shared_outs(%48 = %46) -> (tensor<1xf32>) {
      %50 = tensor.extract_slice %0[%49] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %51 = tensor.extract_slice %37[%49] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %52 = tensor.extract_slice %48[%49] [1] [1] : tensor<1xf32> to tensor<1xf32>
      %53 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%50, %51 : tensor<1xf32>, tensor<1xf32>) outs(%52 : tensor<1xf32>) {
      ^bb0(%54: f32, %55: f32, %56: f32):
        %57 = arith.mulf %54, %55 : f32
        linalg.yield %57 : f32
      } -> tensor<1xf32>
      scf.forall.in_parallel { tensor.parallel_insert_slice %53 into %48[%49] [1] [1] : tensor<1xf32> into tensor<1xf32> }
    }
    return
  }
}
