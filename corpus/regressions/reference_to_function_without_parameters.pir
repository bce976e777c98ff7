// The audit once added to the null list of parameters of a function that is only referred to.
// crash in passfuzz's own oracle: undefined behaviour in harness/audit/links.c
passfuzz 1
passes
input

func @main() {
  %0 = func_ref @f2 : fn() -> (buffer<1x1xi8>)
  return
}

func @f2() -> buffer<1x1xi8> {
  %0 = const 0 : tensor<1x1xi8>
  %1 = to_buffer %0 : buffer<1x1xi8>
  return %1
}
