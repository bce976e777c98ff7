passfuzz 1
passes cse
input 1, [[[2.0]]], 0, [[[1.0]]], 2

func @main(%0: i64, %1: buffer<1x1x1xbf16>, %2: i64, %3: buffer<1x1x1xbf16>, %4: i64) {
  %5 = ref_new %1 : ref<buffer<1x1x1xbf16>>
  %6 = ref_read %5 : buffer<1x1x1xbf16>
  for %2, %4, %0 do(%7: i64) {
    %8 = ref_read %5 : buffer<1x1x1xbf16>
    ref_write %5, %3
    print %8
    yield
  }
  return
}
