// The MLIR reader once took the select of two memrefs that this becomes for a branch on poison.
passfuzz 2
input [1], [2], false
input [1], [2], true

func @main(%a: tensor<1xi64>, %b: tensor<1xi64>, %is_known: bool) -> tensor<1xi64> {
  %nothing = poison : bool
  %condition = select %is_known, %is_known, %nothing
  %chosen = select %condition, %a, %b
  return %chosen
}
