passfuzz 1
target torchscript
passes cse
input [1, 2]

// %y and %z are each replaced by %x, so the two results share storage.
func @main(%a: buffer<2xi32>) -> buffer<2xi32>, buffer<2xi32> {
  %x = neg %a : buffer<2xi32>
  %y = neg %a : buffer<2xi32>
  %z = neg %a : buffer<2xi32>
  return %y, %z
}
