// has: memref.dealloc
// has: memref.alloca_scope
// has: memref.global "private" @global_0
// has: memref.global "private" constant @global_1
// has: memref.view
// has: memref.reinterpret_cast
// has: func.func private @ext_fetch(
passfuzz 2
input 1, [1, 2, 3, 4, 5, 6]
input 2, [9, 8, 7, 6, 5, 4]

func @main(%n: i64, %m: buffer<6xi32>) -> (i32, i32, tensor<2x2xi32>, i8, f16, i32) {
  %zero = const 0 : i64
  %one = const 1 : i64
  %two = const 2 : i64
  %four = const 4 : i64
  %start = const 5 : i32
  %counter = global %start index=0 : buffer<i32>
  %old = load %counter
  %twice = add %old, %old
  store %counter, %twice
  %entries = const [3, 1, 4] : tensor<3xi32>
  %table = global %entries index=1 : buffer<3xi32>
  protect %table
  %entry = scope {
    %slot = alloca : buffer<3xi32>
    copy_into %slot, %table
    inplace %slot, %table combine=mul
    %x = load %slot, %n
    yield %x
  }
  %origin = origin %m
  %skipped = mul %n, %four
  %place = add %origin, %skipped
  %window = view_at %place, %one, %two : buffer<2x2xi32>
  %seen = to_tensor %window
  %bytes = malloc : buffer<16xi8>
  %first = address %bytes
  %second = add %first, %four
  %words = view_at %second, %one : buffer<2xi32>
  %pattern = const 67305985 : i32
  fill %words, %pattern
  %index = add %n, %four
  %byte = load %bytes, %index
  free %bytes
  %answer, %more = extern @fetch(%byte, %window) : f16, i32
  return %twice, %entry, %seen, %byte, %answer, %more
}
