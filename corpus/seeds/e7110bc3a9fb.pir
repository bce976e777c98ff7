passfuzz 1
passes simplify,cond-motion,const-pool,outline{size=63},inline
input 0, 5
input 3, 5
input 10, -4

func @main(%n: i64, %step: i64) -> i64, i64 {
  %zero = const 0 : i64
  %one = const 1 : i64
  %busy = call @counter(%step) : fn() -> (i64)
  %a = apply %busy : i64
  %b = apply %busy : i64
  return %a, %b
}

func @counter(%step: i64) -> fn() -> (i64) {
  %zero = const 0 : i64
  %count = ref_new %zero : ref<i64>
  %next = closure %0() : fn() -> (i64) {
    %old = ref_read %count : i64
    %new = add %old, %step : i64
    ref_write %count, %new
    yield %new
  }
  return %next
}
