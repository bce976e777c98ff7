func.func @odd_widths(%a: i13, %b: i13, %p: i1, %q: i1) -> (i13, i1, i1, i1, i13, i1, f32) {
  %0 = arith.muli %a, %b : i13
  %1 = arith.addi %p, %q : i1
  %2 = arith.cmpi slt, %p, %q : i1
  %3 = arith.trunci %a : i13 to i1
  %4 = arith.extsi %p : i1 to i13
  %5 = arith.maxsi %p, %q : i1
  %6 = arith.sitofp %q : i1 to f32
  return %0, %1, %2, %3, %4, %5, %6 : i13, i1, i1, i1, i13, i1, f32
}
func.func @wide_products(%a: i32, %b: i32) -> (i32, i32, i1) {
  %0:2 = arith.mulsi_extended %a, %b : i32
  %1:2 = arith.mului_extended %a, %b : i32
  %2:2 = arith.addui_extended %a, %b : i32, i1
  return %0#1, %1#1, %2#1 : i32, i32, i1
}
func.func @bits(%a: i16, %x: f32) -> (i16, i16, i16, f32, f32, f32, f16) {
  %0 = math.ctlz %a : i16
  %1 = math.cttz %a : i16
  %2 = math.ctpop %a : i16
  %3 = math.floor %x : f32
  %4 = math.roundeven %x : f32
  %5 = math.fma %x, %3, %4 : f32
  %6 = arith.truncf %x : f32 to f16
  return %0, %1, %2, %3, %4, %5, %6 : i16, i16, i16, f32, f32, f32, f16
}
func.func @powers(%a: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %odd = arith.ori %a, %c1 : i32
  %0 = math.ipowi %odd, %n : i32
  return %0 : i32
}
func.func @indices(%i: index, %j: index) -> (index, index, index, index, i1) {
  %c63 = arith.constant 63 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %k = arith.andi %i, %c63 : index
  %0:2 = affine.delinearize_index %k into (%c8, %c8) : index, index
  %1 = affine.apply affine_map<(d0)[s0] -> ((d0 - 20) floordiv 3 + (s0 - 5) mod 4 - d0 ceildiv 7)>(%k)[%0#1]
  %2 = index.floordivs %j, %c3
  %3 = index.cmp ule(%i, %j)
  return %0#0, %0#1, %1, %2, %3 : index, index, index, index, i1
}
func.func @irreducible(%n: i8, %c: i1) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c7 = arith.constant 7 : i8
  cf.br ^start
^start:
  %trips = arith.andi %n, %c7 : i8
  cf.cond_br %c, ^left(%c0, %n : i8, i8), ^right(%c0, %c7 : i8, i8)
^left(%i: i8, %x: i8):
  %y = arith.muli %x, %c7 : i8
  %more = arith.cmpi ult, %i, %trips : i8
  cf.cond_br %more, ^right(%i, %y : i8, i8), ^end(%y : i8)
^right(%j: i8, %z: i8):
  %next = arith.addi %j, %c1 : i8
  cf.switch %next : i8, [default: ^left(%next, %z : i8, i8), 5: ^end(%trips : i8), 2: ^left(%next, %j : i8, i8)]
^end(%r: i8):
  return %r : i8
}
func.func @complex_parts(%a: f32, %b: f32) -> (f32, f32, i1) {
  %z = complex.create %a, %b : complex<f32>
  %k = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %c = complex.conj %z : complex<f32>
  %s = complex.sub %c, %k : complex<f32>
  %re = complex.re %s : complex<f32>
  %im = complex.im %s : complex<f32>
  %same = complex.eq %z, %c : complex<f32>
  return %re, %im, %same : f32, f32, i1
}
