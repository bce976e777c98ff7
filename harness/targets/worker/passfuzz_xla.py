"""Compiles and runs StableHLO with the XLA CPU compiler in jaxlib."""

from functools import cached_property
from typing import Any

from passfuzz_worker import Handler, Message, Progress, serve

QUICK_CODEGEN = {"xla_backend_optimization_level": 0, "xla_cpu_use_fusion_emitters": False}


class Worker:
    def __init__(self) -> None:
        import jax
        import numpy
        from jaxlib import _jax, version, xla_client

        jax.config.update("jax_enable_x64", True)
        self.jax, self.numpy, self.native = jax, numpy, _jax
        self.make_client = xla_client.make_cpu_client
        self.version: str = version.__version__
        self.dtypes = {
            "bool": numpy.dtype("bool"),
            "i8": numpy.dtype("int8"),
            "i32": numpy.dtype("int32"),
            "i64": numpy.dtype("int64"),
            "bf16": numpy.dtype(jax.numpy.bfloat16),
            "f32": numpy.dtype("float32"),
            "f64": numpy.dtype("float64"),
        }
        self.elems = {dtype: name for name, dtype in self.dtypes.items()}

    @cached_property
    def client(self) -> Any:
        """It has threads, which a fork would lose, so each child makes its own."""
        return self.make_client(asynchronous=False)

    def arguments(self, given: Message) -> list[Any]:
        device = self.client.local_devices()[0]
        sharding = self.jax.sharding.SingleDeviceSharding(device)
        arguments = []
        for _, index, shape, *_ in given["arguments"]:
            elem, cells = given["storages"][index]
            array = self.numpy.frombuffer(bytes.fromhex(cells), self.dtypes[elem]).reshape(shape)
            kind = self.jax.core.ShapedArray(array.shape, array.dtype)
            arguments.append(self.native.batched_device_put(kind, sharding, [array], [device]))
        return arguments

    def show(self, result: Any) -> str:
        array = self.numpy.asarray(result)
        return f"{self.elems.get(array.dtype, array.dtype)} 0 {array.tolist()}"

    def compile(self, request: Message) -> Any:
        overrides = {
            "xla_cpu_parallel_codegen_split_count": 1,
            "xla_disable_hlo_passes": request["disabled"],
            **(QUICK_CODEGEN if request["quick_codegen"] else {}),
        }
        options = self.native.CompileOptions()
        options.env_option_overrides = [item for item in overrides.items() if item[1] != ""]
        devices = self.native.DeviceList((self.client.local_devices()[0],))
        return self.client.compile_and_load(request["module"], devices, options)

    def handle(self, request: Message, progress: Progress) -> Message:
        progress.enter("compile")
        if request["import_only"]:
            self.native.mlir.mlir_module_to_xla_computation(request["module"])
            return {}
        executable = self.compile(request)
        progress.enter("run")
        progress.allow(request["run_seconds"])
        runs = [
            " ".join(map(self.show, executable.execute(self.arguments(given)))).lower()
            for given in request["inputs"]
        ]
        if request["show_hlo"]:
            return {"runs": runs, "after": executable.hlo_modules()[0].to_string()}
        return {"runs": runs}


def load() -> tuple[Message, Handler]:
    worker = Worker()
    return {"version": worker.version}, worker.handle


if __name__ == "__main__":
    serve(load)
