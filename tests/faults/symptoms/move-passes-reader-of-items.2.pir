passfuzz 1
passes shuffle
input [[true]], true

func @main(%0: buffer<1x1xbool>, %1: bool) {
  %2 = list : list<buffer<1x1xbool>>
  %3 = concat_list %2 axis=0 : buffer<1x1xbool>
  inplace %0, %1 combine=xor
  return
}
