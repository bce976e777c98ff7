// Sum types: builds a tree with 2^depth leaves, numbered from 2^depth on, and adds them up.
passfuzz 1
input 0 expect 1
input 1 expect 5
input 3 expect 92
input 6 expect 6112

type Tree = Leaf(i64) | Fork(Tree, Tree)

func @main(%depth: i64) -> i64 {
  %root = const 1 : i64
  %tree = call @grow(%depth, %root) : Tree
  %total = call @sum(%tree) : i64
  return %total
}

func @grow(%depth: i64, %number: i64) -> Tree {
  %one = const 1 : i64
  %bottom = lt %depth, %one : bool
  %tree = if %bottom : Tree {
    %leaf = construct Leaf(%number) : Tree
    yield %leaf
  } else {
    %below = sub %depth, %one : i64
    %even = shl %number, %one : i64
    %left = call @grow(%below, %even) : Tree
    %odd = add %even, %one : i64
    %right = call @grow(%below, %odd) : Tree
    %fork = construct Fork(%left, %right) : Tree
    yield %fork
  }
  return %tree
}

func @sum(%tree: Tree) -> i64 {
  %total = match %tree : i64 case Leaf(%number: i64) {
    yield %number
  } case Fork(%left: Tree, %right: Tree) {
    %a = call @sum(%left) : i64
    %b = call @sum(%right) : i64
    %both = add %a, %b : i64
    yield %both
  }
  return %total
}
