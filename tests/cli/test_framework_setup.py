"""What the PyTorch and XLA targets do with no framework: refuse, list and export."""

import ast
import shutil
import sys

from support import BUILD, PASSFUZZ, CommandTest

TARGETS = ("torchscript", "torch-compile", "xla")


class SetupTest(CommandTest):
    def python_without_packages(self):
        tool = self.write("bare-python", f'#!/bin/sh\nexec "{sys.executable}" -S -E "$@"\n')
        tool.chmod(0o755)
        return tool

    def one_line(self, *words):
        [line] = self.refusal(*words).splitlines()
        return line

    def test_a_missing_framework_is_one_line_with_what_to_install(self):
        for target in TARGETS:
            line = self.one_line(
                "fuzz", "--target", target, "--tool", self.python_without_packages()
            )
            self.assertIn("No module named", line)
            self.assertIn("pip install jax" if target == "xla" else "pip install torch", line)

    def test_a_tool_that_is_no_python(self):
        for tool in ("./absent", "true", "echo"):
            self.assertIn("--tool", self.one_line("fuzz", "--target", "xla", "--tool", tool))

    def test_an_installed_program_finds_its_workers(self):
        program = self.folder / "bin/passfuzz"
        program.parent.mkdir()
        shutil.copy(PASSFUZZ, program)
        words = (program, "fuzz", "--target", "xla", "--tool", self.python_without_packages())
        self.assertIn("passfuzz_xla.py is neither", self.command(*words, status=2).stderr)
        for script in BUILD.glob("passfuzz_*.py"):
            self.write(f"lib/passfuzz/{script.name}", script.read_text())
        self.assertIn("No module named", self.command(*words, status=2).stderr)

    def test_unknown_passes_and_options_are_refused(self):
        case = self.write("a.pir", "func @main(%a: i64) {\n  return %a\n}\n")
        for target, passes, said in (
            ("torchscript", "peephol", "did you mean 'peephole'"),
            ("torchscript", "cse(graph);print", "cse"),
            ("torch-compile", "inductr", "did you mean 'inductor'"),
            ("xla", "algsimp{x=1}", "algsimp"),
        ):
            self.assertIn(
                said, self.refusal("export", case, "--target", target, "--passes", passes)
            )

    def test_styles_come_before_the_passes_that_blame_cuts_off(self):
        case = self.passfuzz("gen", "--target", "torchscript", "--passes", "cse,sizes,inline,jumps")
        self.assertIn("\npasses sizes,jumps,cse,inline\n", case.stdout)

    def test_what_a_target_cannot_express_is_named(self):
        deep = "%c = eq %a, %a\n" + "if %c {\n" * 60 + "}\n" * 60
        loops = "".join(f"for %a, %a, %a do(%i{n}: i64) {{\n" for n in range(25)) + "}\n" * 25
        for target, body, said in (
            ("torchscript", "%b = udiv %a, %a", "the op 'udiv'"),
            ("torchscript", "call @main(%a)", "the recursion of 'main'"),
            ("torch-compile", loops, "too deeply nested"),
            ("xla", "%b = list %a", "the op 'list'"),
            ("xla", deep, "at most 48 deep"),
        ):
            case = self.write("a.pir", f"func @main(%a: i64) {{\n{body}\nreturn\n}}\n")
            self.assertIn(said, self.refusal("export", case, "--target", target))

    def test_calls_that_inline_without_bound_are_refused(self):
        calls = "".join(
            f"func @f{n}(%a: i64) {{\ncall @f{n + 1}(%a)\ncall @f{n + 1}(%a)\nreturn\n}}\n"
            for n in range(40)
        )
        text = calls.replace("@f0(", "@main(") + "func @f40(%a: i64) {\nreturn\n}\n"
        refusal = self.refusal("export", self.write("a.pir", text), "--target", "torchscript")
        self.assertIn("too large", refusal)

    def test_no_name_from_a_case_reaches_a_script(self):
        case = self.write(
            "a.pir",
            "input 1\n"
            "func @main(%secret: i64) {\n  %r = call @os.secret(%secret)\n  return %r\n}\n"
            "func @os.secret(%x: i64) {\n  return %x\n}\n",
        )
        for target in TARGETS:
            script = self.passfuzz("export", case, "--target", target).stdout
            self.assertNotIn("secret", script)
            ast.parse(script)

    def test_generated_cases_export_as_valid_python(self):
        for target in TARGETS:
            for seed in range(0, 300, 25):  # each from a batch with styles of its own
                case = self.passfuzz("gen", "--target", target, "--seed", seed).stdout
                ast.parse(self.passfuzz("export", "-", "--target", target, stdin=case).stdout)
