passfuzz 1
passes simplify,cond-motion,const-pool,inline
input 0, 5
input 3, 5
input 10, -4

func @main(%n: i64, %step: i64) -> i64, i64 {
  %zero = const 0 : i64
  %one = const 1 : i64
  %busy = call @counter(%step) : fn() -> (i64)
  %idle = call @counter(%one) : fn() -> (i64)
  %0 = closure %1(%2: i64) : fn(i64) -> (i64) {
    %3 = const [4.94065645841247e-324, 4.0, 13.25, 11.3] : tensor<4xf64>
    %4 = reshape %3 : tensor<4xf64>
    %5 = reduce %4 combine=mul axis=0 : f64
    %6 = convert %5 : i64
    %7 = add %2, %6 : i64
    yield %7
  }
  %8 = apply %0, %step : i64
  for %8, %n, %one do(%i: i64) {
    %ignored = apply %busy : i64
    yield
  }
  %a = apply %busy : i64
  %b = apply %idle : i64
  return %a, %b
}

func @counter(%step: i64) -> fn() -> (i64) {
  %zero = const 0 : i64
  %count = ref_new %zero : ref<i64>
  %next = closure %0() : fn() -> (i64) {
    %old = ref_read %count : i64
    %new = add %old, %step : i64
    switch %step case 0 {
      ref_write %count, %new
      yield
    } default {
      yield
    }
    yield %new
  }
  return %next
}
