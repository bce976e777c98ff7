// A run of differentiable ops becomes a function, once.
// fires: outline-producer, outline-shared-producer, outline-carrying
passes outline,outline
func @main(%m: tensor<2x2xf32>, %x: f32) {
  %a = matmul %m, %m
  print %a
  %b = mul %a, %x
  %c = reduce %b combine=add axis=0
  %d = sqrt %c
  return %d, %b
}
// -----
// Integers are not differentiable, and a write keeps two ops apart.
// unchanged
passes outline
input [1.0, 2.0], 3.0, 4
func @main(%b: buffer<2xf32>, %x: f32, %n: i64) {
  %square = mul %n, %n
  %cube = mul %square, %n
  %before = neg %b
  fill %b, %x
  %after = add %before, %b
  return %cube, %after
}
