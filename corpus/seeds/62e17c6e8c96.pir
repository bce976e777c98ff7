passfuzz 1
passes inline,outline
input 0
input 1
input 3
input 6

type Tree = Leaf(i64) | Fork(Tree, Tree)

func @main(%depth: i64) -> i64 {
  %root = const 1 : i64
  %tree = call @grow(%depth, %root) : Tree
  %total = call @sum(%tree) : i64
  return %total
}

func @grow(%depth: i64, %number: i64) -> Tree {
  %one = const 1 : i64
  %0 = const -9223372036854775808 : i64
  %bottom = lt %0, %one : bool
  %tree, %1 = if %bottom : Tree, i64 {
    %leaf = construct Leaf(%number) : Tree
    yield %leaf, %one
  } else {
    %below = sub %depth, %one : i64
    %even = shl %number, %one : i64
    %left = call @grow(%even, %below) : Tree
    %odd = add %even, %one : i64
    %right = call @grow(%below, %odd) : Tree
    %fork = construct Fork(%left, %right) : Tree
    yield %fork, %odd
  }
  print %1
  return %tree
}

func @sum(%tree: Tree) -> i64 {
  %total = match %tree : i64 case Leaf(%number: i64) {
    yield %number
  } case Fork(%left: Tree, %right: Tree) {
    %a = call @sum(%left) : i64
    %b = call @sum(%right) : i64
    %both = add %a, %b : i64
    %0 = call @sum(%left) : i64
    print %0
    yield %both
  }
  return %total
}
