"""Compiles and runs StableHLO with the XLA CPU compiler in jaxlib."""

import os
import re
import tempfile
from functools import cached_property
from typing import Any

from passfuzz_effects import xla_changes
from passfuzz_worker import Batch, Handler, Message, serve


class Worker:
    def __init__(self) -> None:
        import jax
        import numpy
        from jaxlib import _jax, version, xla_client

        jax.config.update("jax_enable_x64", True)
        self.jax, self.numpy, self.native = jax, numpy, _jax
        self.make_client = xla_client.make_cpu_client
        self.version: str = version.__version__
        self.quick_codegen = {"xla_backend_optimization_level": 0}
        if version.__version_info__ < (0, 11):  # later releases drop the older emitters
            self.quick_codegen["xla_cpu_use_fusion_emitters"] = False
        self.dtypes = {
            "bool": numpy.dtype("bool"),
            "i2": numpy.dtype(jax.numpy.int2),
            "i4": numpy.dtype(jax.numpy.int4),
            "i8": numpy.dtype("int8"),
            "i16": numpy.dtype("int16"),
            "i32": numpy.dtype("int32"),
            "i64": numpy.dtype("int64"),
            "f8e4m3fn": numpy.dtype(jax.numpy.float8_e4m3fn),
            "f8e5m2": numpy.dtype(jax.numpy.float8_e5m2),
            "f16": numpy.dtype("float16"),
            "bf16": numpy.dtype(jax.numpy.bfloat16),
            "f32": numpy.dtype("float32"),
            "f64": numpy.dtype("float64"),
        }
        self.elems = {dtype: name for name, dtype in self.dtypes.items()}

    @cached_property
    def client(self) -> Any:
        """It has threads, which a fork would lose, so each child makes its own."""
        return self.make_client(asynchronous=False)

    def arrays(self, given: list[Any]) -> list[Any]:
        return [
            self.numpy.frombuffer(bytes.fromhex(cells), self.dtypes[elem]).reshape(shape)
            for elem, cells, shape, *_ in given
        ]

    def execute(self, program: Message, arrays: list[Any]) -> list[Any]:
        device = self.client.local_devices()[0]
        sharding = self.jax.sharding.SingleDeviceSharding(device)
        arguments = []
        for array in arrays:
            kind = self.jax.core.ShapedArray(array.shape, array.dtype)
            # A donated argument must own its memory.
            put = self.native.batched_device_put(kind, sharding, [array], [device], force_copy=True)
            arguments.append(put)
        return [self.numpy.asarray(result) for result in program["executable"].execute(arguments)]

    def trace(self, program: Message) -> None:
        """Turns the program's JAX functions into StableHLO that runs all its inputs at once."""
        names: Message = {}
        exec(program["text"], names)
        inputs = [self.arrays(given) for given in program["inputs"]]
        program["text"], program["lanes"] = names["batched"](inputs)

    def show(self, result: Any) -> str:
        array = self.numpy.asarray(result)
        return f"{self.elems.get(array.dtype, array.dtype)} 0 {list(array.shape)} {array.tolist()}"

    def compile(self, request: Message, text: str, **flags: object) -> Any:
        overrides = {
            **flags,
            "xla_cpu_parallel_codegen_split_count": 1,
            "xla_disable_hlo_passes": request["disabled"],
            **(self.quick_codegen if request["quick_codegen"] else {}),
        }
        options = self.native.CompileOptions()
        options.env_option_overrides = [item for item in overrides.items() if item[1] != ""]
        devices = self.native.DeviceList((self.client.local_devices()[0],))
        return self.client.compile_and_load(text, devices, options)

    def to_generic(self, program: Message) -> None:
        from jax._src.interpreters.mlir import make_ir_context
        from jaxlib.mlir import ir

        with make_ir_context() as context:
            context.allow_unregistered_dialects = True  # the reader then names what it lacks
            try:
                module = ir.Module.parse("\n" * (program["first_line"] - 1) + program["text"])
            except ir.MLIRError as error:
                first = error.error_diagnostics[0]
                place = re.search(r"\d+:\d+", str(first.location))
                program["reply"]["invalid"] = f"{place[0] if place else 1}: {first.message}"
                return
            program["reply"]["generic"] = module.operation.get_asm(
                print_generic_op_form=True, use_local_scope=True, enable_debug_info=True
            )

    def handle(self, batch: Batch) -> None:
        def import_module(program: Message) -> None:
            self.native.mlir.mlir_module_to_xla_computation(program["text"])

        def compile_module(program: Message) -> None:
            executable = program["executable"] = self.compile(batch.request, program["text"])
            if batch.request["show_hlo"]:
                program["reply"]["after"] = executable.hlo_modules()[0].to_string()

        def run(program: Message) -> None:
            if "lanes" in program:
                results = self.execute(program, program["lanes"])
                runs = [[result[i] for result in results] for i in range(len(program["inputs"]))]
            else:
                runs = [self.execute(program, self.arrays(given)) for given in program["inputs"]]
            program["reply"]["runs"] = [" ".join(map(self.show, run)).lower() for run in runs]

        def survey(program: Message) -> None:
            with tempfile.TemporaryDirectory(prefix="passfuzz-") as folder:
                dumps = {"xla_dump_to": folder, "xla_dump_hlo_pass_re": ".*"}
                self.compile(batch.request, program["text"], **dumps, xla_dump_hlo_as_text=True)
                program["reply"]["changes"] = xla_changes(folder)

        if batch.request.get("to_generic"):
            batch.each("parse", self.to_generic)
        elif batch.request.get("survey"):
            batch.each("survey", survey)
        elif batch.request.get("import_only"):
            batch.each("import", import_module)
        else:
            if batch.request["vmap"]:
                batch.each("trace", self.trace)
            batch.each("compile", compile_module)
            batch.each("run", run, "run_seconds")


def load() -> tuple[Message, Handler]:
    worker = Worker()
    greeting = {"version": worker.version}
    switches = r"--xla_(disable_all_hlo_passes(?!=false|=0)|(enable_hlo_passes_only)=\S)"
    if re.search(switches, os.environ.get("XLA_FLAGS", "")):
        greeting["switched_off"] = "XLA_FLAGS switches XLA's passes off"
    return greeting, worker.handle


if __name__ == "__main__":
    serve(load)
