"""The targets onnx and tvm, in short. tests/ci has the slower tests."""

from graphs import MODELS, ONNX, TVM, GraphTest, needs_onnx, needs_tvm

from support import ROOT, CommandTest

CLOSURE_IN_A_LOOP = """
input 3, [1.0, 2.0]
func @main(%n: i64, %x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = const 0
  %one = const 1
  %r = for %zero, %n, %one, %x : tensor<2xf32> do(%i: i64, %sum: tensor<2xf32>) {
    %next = add %sum, %x
    print %next
    yield %next
  }
  %f = closure %self(%y: tensor<2xf32>) : fn(tensor<2xf32>) -> (tensor<2xf32>) {
    %product = mul %y, %r
    yield %product
  }
  %s = apply %f, %x : tensor<2xf32>
  return %s
}
"""
CONTROL = """
func @twice(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = add %x, %x
  return %r
}
func @main(%c: bool, %n: i64, %x: tensor<2xi32>) -> i32, tensor<2xi32> {
  %zero = const 0
  %one = const 1
  %r = for %zero, %n, %one, %x : tensor<2xi32> do(%i: i64, %last: tensor<2xi32>) {
    %next = if %c : tensor<2xi32> {
      %more = call @twice(%last)
      yield %more
    } else {
      %most = scan %last combine=max axis=0
      yield %most
    }
    yield %next
  }
  %first = extract %r, %zero
  return %first, %r
}
"""


class WithoutThePackages(CommandTest):
    def test_a_missing_package_is_named_with_its_command(self):
        tool = self.write("python", '#!/bin/sh\nexec python3 -S "$@"\n')
        tool.chmod(0o755)
        for target, command in (
            ("onnx", "pip install onnxruntime"),
            ("tvm", "pip install apache-tvm"),
        ):
            self.assertIn(command, self.refusal("fuzz", "--target", target, "--tool", tool))

    def test_the_source_of_a_case_never_reaches_tvm(self):
        case = self.write("a.pir", f"source print('injected')\n{CLOSURE_IN_A_LOOP}")
        self.assertNotIn("injected", self.passfuzz("export", case, "--target", "tvm").stdout)

    def test_the_styles_give_the_parts_of_each_language(self):
        wanted = {
            ("onnx", "sequences,functions,symbolic"): "If( Loop( Scan( SequenceAt( local.f [n2",
            ("tvm", "symbolic,in-place"): 'R.dataflow else: R.tuple "n2" pure=False call_inplace',
        }
        for (target, styles), parts in wanted.items():
            words = ("export", "-", "--target", target, "--passes", styles)
            script = self.passfuzz(*words, stdin=CONTROL).stdout
            self.assertEqual([part for part in parts.split() if part not in script], [])


@needs_onnx
class Onnx(GraphTest):
    target, python = "onnx", ONNX

    def test_the_reader_agrees_with_onnx_runtime(self):
        for name, text in MODELS.items():
            self.write(f"models/{name}.onnx", text)
        summary = self.check("models")
        self.assertEqual(summary["functions_judged"], len(MODELS))
        self.assertGreater(summary["inputs_judged"], 0.9 * summary["inputs"])

    def test_a_text_may_start_with_a_mark_of_its_encoding_and_a_comment(self):
        text = "\ufeff# a network\n" + MODELS["scan"]
        self.write("a.onnx", text.replace("\n", "\r\n").encode())
        self.assertEqual(self.check("a.onnx", ROOT / "tests/cli/onnx/sound")["functions_judged"], 1)


@needs_tvm
class Tvm(GraphTest):
    target, python = "tvm", TVM

    def test_a_loop_that_prints_and_a_closure_run_on_the_vm(self):
        case = self.write_case("a.pir", "quick-codegen,in-place,build", CLOSURE_IN_A_LOOP)
        self.assertEqual(self.check(case)["inputs_judged"], 1)
