"""What makes Inductor quicker on a graph that holds many programs.

Inductor makes a file of each stretch between two library calls, and most of the time for a file
goes to its headers. So all the kernels go into one, with their text as it is.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import torch
from passfuzz_fx import with_tensors
from torch._inductor.async_compile import AsyncCompile
from torch._inductor.codecache import CppPythonBindingsCodeCache
from torch._inductor.compile_fx import compile_fx
from torch.utils._pytree import tree_leaves

HEADER = "#include <torch/csrc/inductor/cpp_prefix.h>"
LINKAGE = 'extern "C"'
QUICK_FLAGS = ("-Og", "-g0")


class Library:
    """It is built at the first call of one of its kernels."""

    def __init__(self, flags: tuple[str, ...]) -> None:
        self.flags = flags
        self.kernels: list[str] = []
        self.calls: list[str] = []
        self.entry: Any = None

    def add(self, types: list[str], source: str) -> Callable[..., None]:
        index = len(self.kernels)
        body = source.replace(HEADER, "").replace(LINKAGE, "__attribute__((noinline))")
        arguments = ", ".join(f"({kind})words[{i}]" for i, kind in enumerate(types))
        self.kernels.append(f"namespace part{index} {{{body}}}\n")
        self.calls.append(f"case {index}: return part{index}::kernel({arguments});\n")
        return partial(self.call, index)

    def call(self, index: int, *arguments: Any) -> None:
        self.entry = self.entry or CppPythonBindingsCodeCache.load_pybinding(
            ["int64_t", "uintptr_t"],
            f"{HEADER}\n{''.join(self.kernels)}"
            f"{LINKAGE} void kernel(int64_t index, uintptr_t address) {{\n"
            "auto words = (const int64_t *)address;\n"
            f"switch (index) {{\n{''.join(self.calls)}}}}}\n",
            extra_flags=self.flags,
        )
        words = [x.data_ptr() if hasattr(x, "data_ptr") else x for x in arguments]
        block = (ctypes.c_int64 * len(words))(*words)
        self.entry(index, ctypes.addressof(block))


def is_plain(types: list[str], source: str) -> bool:
    takes_words = all(kind.endswith(("*", "int64_t")) for kind in types)
    return takes_words and source.count("#include") == source.count(LINKAGE) == 1


@contextmanager
def one_library(is_quick: bool) -> Iterator[None]:
    flags = QUICK_FLAGS if is_quick else ()
    libraries, build_alone = [Library(flags)], AsyncCompile.cpp_pybinding

    def build(compiler: Any, types: list[str], source: str) -> Any:
        if not is_plain(types, source):
            return build_alone(compiler, types, source)
        if libraries[-1].entry:
            libraries.append(Library(flags))
        return libraries[-1].add(types, source)

    with patch.object(AsyncCompile, "cpp_pybinding", build):
        yield


class WithoutDynamo:
    """Hands a function straight to AOTAutograd and Inductor, which takes half of the time.

    It has no guards, so each call must have the first one's sizes and numbers.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.compiled: Any = None
        self.results: list[Any] = []

    def compile(self, arguments: tuple[Any, ...], tensors: list[Any]) -> Any:
        def forward(*traced: Any) -> tuple[Any, ...]:
            self.results = tree_leaves(self.function(*with_tensors(arguments, traced)))
            return tuple(filter(torch.is_tensor, self.results))

        module = torch.nn.Module()
        module.forward = forward
        return compile_fx(module, tensors)

    def __call__(self, *arguments: Any) -> list[Any]:
        tensors = list(filter(torch.is_tensor, arguments))
        self.compiled = self.compiled or self.compile(arguments, tensors)
        return with_tensors(self.results, self.compiled(*tensors))
