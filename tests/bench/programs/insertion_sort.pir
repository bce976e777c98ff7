// Loads and stores at places that depend on the input.
func @main(%seed: i64, %rounds: i64) -> i64 {
  %zero = const 0
  %one = const 1
  %size = const 24
  %factor = const 6364136223846793005
  %keys = alloc %zero : buffer<24xi64>
  %total = mul %size, %rounds
  %last = for %zero, %total, %one, %seed do(%round: i64, %state: i64) {
    %i = rem %round, %size
    %product = mul %state, %factor
    %key = add %product, %one
    %gap = while %i test(%at: i64) {
      %before = sub %at, %one
      %other = load %keys, %before
      %inside = gt %at, %zero
      %greater = gt %other, %key
      %moves = and %inside, %greater
      yield %moves, %at
    } do(%at: i64) {
      %before = sub %at, %one
      %other = load %keys, %before
      store %keys, %other, %at
      yield %before
    }
    store %keys, %key, %gap
    yield %key
  }
  %least = load %keys, %zero
  return %least
}
