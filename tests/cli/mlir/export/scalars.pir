// has: arith.addi %0, %0 overflow<nsw,nuw> : i16
// has: fastmath<nnan,ninf> : f16
// has: math.ctpop
// has: arith.bitcast
// has: ub.poison : i13
// has: arith.maxnumf
// has: math.roundeven
// has: arith.index_castui
passfuzz 2
input 300, -5, 1.5, 7, -1
input 0, 4095, -2.5, -9000000000, 0

func @main(%a: i16, %b: i13, %h: f16, %n: index, %bit: i1) -> (i16, i13, f16, bf16, index, f32, i1, bool, i16, index) {
  %sum = add %a, %a flags=[nsw, nuw]
  %count = popcount %b
  %twice = add %h, %h flags=[nnan, ninf]
  %even = round_even %h
  %most = maxnum %twice, %even
  %other = convert %most : bf16
  %bits = bitcast %h : i16
  %zeros = clz %n
  %float = convert %n : f32
  %lower = floor %float
  %fused = fma %lower, %float, %float
  %flipped = not %bit
  %truth = convert %bit : bool
  %nothing = poison : i13
  %always = const true : bool
  %kept = select %always, %count, %nothing
  %wide = uconvert %b : index
  print %bits
  print %wide
  return %sum, %kept, %most, %other, %zeros, %fused, %flipped, %truth, %bits, %wide
}
