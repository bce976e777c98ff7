// Lists, tuples, refs and closures: maps a list with one of two closures, and folds it.
func @main(%scale: i64, %count: i64) -> i64 {
  %zero = const 0
  %one = const 1
  %numbers = list : list<i64>
  for %zero, %count, %one do(%i: i64) {
    list_append %numbers, %i
  }
  %bit = and %scale, %one
  %even = eq %bit, %zero
  %pair_up = if %even {
    %f = closure(%x: i64) {
      %y = mul %x, %scale
      %pair = tuple %x, %y
      yield %pair
    }
    yield %f
  } else {
    %f = closure(%x: i64) {
      %y = xor %x, %scale
      %pair = tuple %y, %x
      yield %pair
    }
    yield %f
  }
  %total = ref_new %zero
  %length = list_len %numbers
  for %zero, %length, %one do(%i: i64) {
    %x = list_get %numbers, %i
    %pair = apply %pair_up, %x
    %a = project %pair index=0
    %b = project %pair index=1
    %product = mul %a, %b
    %old = ref_read %total
    %new = add %old, %product
    ref_write %total, %new
  }
  %sum = ref_read %total
  return %sum
}
