// Sum types whose shape depends on the input: inserts pseudo-random keys, and gives the height.
type Tree = Empty | Node(Tree, i64, Tree)

func @main(%seed: i64, %count: i64) -> i64 {
  %zero = const 0
  %one = const 1
  %factor = const 6364136223846793005
  %empty = construct Empty
  %tree, %last = for %zero, %count, %one, %empty, %seed do(%i: i64, %so_far: Tree, %state: i64) {
    %product = mul %state, %factor
    %key = add %product, %one
    %grown = call @insert(%so_far, %key)
    yield %grown, %key
  }
  %height = call @height(%tree)
  return %height
}

func @insert(%tree: Tree, %key: i64) -> Tree {
  %grown = match %tree case Empty {
    %leaf = construct Node(%tree, %key, %tree)
    yield %leaf
  } case Node(%left: Tree, %here: i64, %right: Tree) {
    %less = lt %key, %here
    %node = if %less {
      %changed = call @insert(%left, %key)
      %made = construct Node(%changed, %here, %right)
      yield %made
    } else {
      %changed = call @insert(%right, %key)
      %made = construct Node(%left, %here, %changed)
      yield %made
    }
    yield %node
  }
  return %grown
}

func @height(%tree: Tree) -> i64 {
  %height = match %tree case Empty {
    %zero = const 0
    yield %zero
  } case Node(%left: Tree, %here: i64, %right: Tree) {
    %a = call @height(%left)
    %b = call @height(%right)
    %one = const 1
    %higher = max %a, %b
    %above = add %higher, %one
    yield %above
  }
  return %height
}
