"""Optimizes ONNX models, and runs them with ONNX Runtime's CPU provider."""

import importlib.util
import os
import re
import tempfile
from collections.abc import Callable
from typing import Any
from unittest import mock

from passfuzz_graphs import Declined, GraphWorker, Run, Snapshot, effect, left_out
from passfuzz_worker import Batch, Handler, Message, serve

# The rules inside the rule-based transformers. The log names only the transformers.
RULES = """EliminateIdentity EliminateSlice UnsqueezeElimination EliminateDropout ExpandElimination
    CastElimination PreShapeNodeElimination NoopElimination DivMulFusion FuseReluClip GemmSumFusion
    GemmTransposeFusion NotWhereFusion ConvAddFusion ConvMulFusion ConvBNFusion Pad_Fusion
    MatMul_BatchNormalization_Fusion"""
# These mostly clear the way for the others, so blame takes them first.
CLEARING = "EliminateIdentity ConstantSharing ConstantFolding CommonSubexpressionElimination"
OPTIMIZERS = ("onnxscript", "onnxoptimizer", "onnxslim")
# How ONNX Runtime says that it lacks a kernel, an op or the model's versions. It also refuses a
# constant divisor of 0 on purpose, even in a branch that does not run.
LACKING = re.compile(
    r"NOT_IMPLEMENTED|not a registered function|model IR version|only \*guarantee|division by zero"
)
RUNNING = r"Non-zero status code returned while running \w+ node\. Status Message: "
EMPTY = '<ir_version: 10, opset_import: ["": 21]> g (float x) => (float y) { y = Neg(x) }'


def rule_name(rule: Any) -> str:
    return str(rule.name or "no_op")


class Worker(GraphWorker):
    def __init__(self) -> None:
        super().__init__()
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports each session to its makers
        import onnx
        import onnxruntime
        import passfuzz_onnx_edits as edits
        import passfuzz_onnx_files as files

        self.onnx, self.runtime, self.kind = onnx, onnxruntime, onnx.ModelProto
        self.files = files
        self.file_jobs: dict[str, Callable[[Message], Message]] = {
            "read": files.read,
            "save": files.save,
            "count": lambda item: {"count": files.node_count(files.parse(item["text"]))},
            "edit": edits.edit,
        }

    def transformers(self) -> list[str]:
        with tempfile.TemporaryFile("w+") as log:
            errors = os.dup(2)
            os.dup2(log.fileno(), 2)
            self.session({"name": "onnxruntime"}, self.parse(EMPTY), log_severity_level=1)
            os.dup2(errors, 2)
            log.seek(0)
            names = re.findall(r"GraphTransformer (\w+) modified", log.read())
        names = CLEARING.split() + RULES.split() + names
        return [name for name in dict.fromkeys(names) if "RuleBased" not in name]

    def parts(self, name: str) -> list[str]:
        if name == "onnxruntime":
            return self.transformers()
        tool = importlib.import_module(name)
        if name == "onnxscript":
            return ["folding", *dict.fromkeys(map(rule_name, tool.rewriter._DEFAULT_REWRITE_RULES))]
        if name == "onnxoptimizer":
            clearing = [
                "extract_constant_to_initializer",
                "eliminate_identity",
                "eliminate_deadend",
            ]
            return list(dict.fromkeys(clearing + tool.get_fuse_and_elimination_passes()))
        from onnxslim.core import OptimizationSettings
        from onnxslim.core.pattern.registry import get_fusion_patterns

        return [*OptimizationSettings.keys(), *get_fusion_patterns()]

    def plain_words(self, error: str) -> str:
        error = re.sub(r"^.*?\[ONNXRuntimeError\] : \d+ : \w+ : |Name:'.*?' ", "", error)
        error = re.sub(r"\S*/(\w+\.\w+):\d+ .*?\) (const )?(\[with .*?\] )?", r"\1: ", error)
        # The enclosing nodes are no part of the cause, nor is one that lacks its input.
        error = re.sub(rf"{RUNNING}(?={RUNNING}|op_kernel_context)", "", error)
        return re.sub(r"[\[\]<>{}]", "", error)

    def parse(self, text: str) -> Any:
        return self.files.parse(text)

    def start(self, program: Message) -> None:
        """A pass may drop the inputs that nothing uses, so those are fed by name."""
        super().start(program)
        program["names"] = [value.name for value in self.files.free_inputs(program["graph"])]

    def verify(self, graph: Any) -> None:
        self.onnx.checker.check_model(graph, full_check=True)

    def to_text(self, graph: Any) -> str:
        return str(self.onnx.printer.to_text(graph))

    def own_pass(self, step: Message, graph: Any) -> Any:
        tool, without = importlib.import_module(step["name"]), left_out(step)
        if step["name"] == "onnxoptimizer":
            names = tool.get_fuse_and_elimination_passes()
            return tool.optimize(graph, [name for name in names if name not in without])
        if step["name"] == "onnxslim":
            return tool.slim(graph, skip_optimizations=without, skip_fusion_patterns=without)
        rules = [r for r in tool.rewriter._DEFAULT_REWRITE_RULES if rule_name(r) not in without]
        folds = {"should_fold": lambda node: False} if "folding" in without else {}
        with mock.patch.object(tool.rewriter, "_DEFAULT_REWRITE_RULES", rules):
            try:
                return tool.optimizer.optimize(graph, **folds)
            except Exception as error:  # each manager of passes wraps it in words of its own
                cause: BaseException = error
                while cause.__cause__:
                    cause = cause.__cause__
                raise cause from None

    def session(self, last: Message, graph: Any, **settings: object) -> Any:
        options, levels = self.runtime.SessionOptions(), self.runtime.GraphOptimizationLevel
        level = f"ENABLE_{last.get('level', 'all').upper()}" if last else "DISABLE_ALL"
        options.graph_optimization_level = getattr(levels, f"ORT_{level}")
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        for name, value in settings.items():
            setattr(options, name, value)
        return self.runtime.InferenceSession(
            graph.SerializeToString(),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=left_out(last),
            enable_fallback=0,
        )

    def compile(self, request: Message, program: Message) -> Run:
        last, graph = request["last"], program["graph"]
        if last.get("name") == "reference":
            from onnx.reference import ReferenceEvaluator

            session = ReferenceEvaluator(graph)
        else:
            session = self.session_unless_declined(last, graph)
        taken = {value.name for value in graph.graph.input}

        def run(arrays: list[Any]) -> list[Any]:
            given = zip(program["names"], arrays, strict=True)
            feed = {name: array for name, array in given if name in taken}
            return [self.numpy.asarray(x) for x in session.run(None, feed)]

        return run

    def session_unless_declined(self, last: Message, graph: Any) -> Any:
        try:
            return self.session(last, graph)
        except Exception as error:
            if not LACKING.search(str(error)):
                raise
            if not last:
                raise Declined(self.plain_words(str(error))) from None
            # If this works, a transformer has made what has no kernel.
            self.session_unless_declined({}, graph)
            raise

    def live_hash(self, graph: Any, outer: dict[str, int]) -> int:
        """Of what the outputs need. All constants are alike, and Identity does not count."""
        known = {
            **outer,
            **{value.name: hash((len(outer) > 0, i + 1)) for i, value in enumerate(graph.input)},
        }
        for node in graph.node:
            inputs = tuple(known.get(name, 0) for name in node.input)
            inner = [self.live_hash(a.g, known) for a in node.attribute if a.HasField("g")]
            plain = sorted(a.SerializeToString() for a in node.attribute if not a.HasField("g"))
            whole = hash((node.op_type, inputs, *sorted(inner), *plain))
            for i, name in enumerate(node.output):
                is_copy = node.op_type == "Identity"
                known[name] = inputs[0] if is_copy else whole + i if any(inputs) or inner else 0
        return hash(tuple(known.get(value.name, 0) for value in graph.output))

    def snapshot(self, graph: Any) -> Snapshot:
        return graph.SerializeToString(), self.live_hash(graph.graph, {})

    def effect_of_last(self, last: Message, graph: Any) -> int:
        with tempfile.NamedTemporaryFile(prefix="passfuzz-", suffix=".onnx") as file:
            snapshots = []
            for stage in ({}, last):
                self.session(stage, graph, optimized_model_filepath=file.name)
                snapshots.append(self.snapshot(self.onnx.load(file.name)))
        return effect(*snapshots)

    def handle(self, batch: Batch) -> None:
        # Some optimizers take seconds to import, which most commands can spare.
        batch.progress.turn_to(0, 0)
        for step in batch.request.get("passes", []):
            if step["name"] in OPTIMIZERS:
                importlib.import_module(step["name"])
        if job := self.file_jobs.get(batch.request["job"]):
            batch.each("file", lambda item: item["reply"].update(job(item)))
        else:
            super().handle(batch)


def load() -> tuple[Message, Handler]:
    worker = Worker()
    missing = {name: name for name in OPTIMIZERS if not importlib.util.find_spec(name)}
    return {"version": worker.runtime.__version__, "missing": missing}, worker.handle


if __name__ == "__main__":
    serve(load)
