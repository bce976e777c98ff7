// Small tensors: matmul, reduce, transpose and broadcasting.
func @main(%shift: f64, %rounds: i64) -> tensor<4x1xf64> {
  %zero = const 0
  %one = const 1
  %base = const [[4, 1, 0, 2], [0, 3, 1, 0], [1, 0, 2, 1], [0, 2, 0, 5]] : tensor<4x4xf64>
  %matrix = add %base, %shift
  %start = const 1 : tensor<4x1xf64>
  %vector = for %zero, %rounds, %one, %start do(%i: i64, %v: tensor<4x1xf64>) {
    %image = matmul %matrix, %v
    %squares = mul %image, %image
    %row = transpose %squares perm=[1, 0]
    %sum = reduce %row combine=add axis=1
    %scale = rsqrt %sum
    %unit = mul %image, %scale
    yield %unit
  }
  return %vector
}
