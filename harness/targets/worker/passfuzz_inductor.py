"""Builds all the C++ kernels of a graph in one run of the compiler.

Inductor makes a file of each stretch between two library calls, and most of the time for a file
goes to its headers. The kernels' text and the compiler's flags stay as they are.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from torch._inductor.async_compile import AsyncCompile
from torch._inductor.codecache import CppPythonBindingsCodeCache

HEADER = "#include <torch/csrc/inductor/cpp_prefix.h>"
LINKAGE = 'extern "C"'


class Library:
    """It is built at the first call of one of its kernels."""

    def __init__(self) -> None:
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
        )
        words = [x.data_ptr() if hasattr(x, "data_ptr") else x for x in arguments]
        block = (ctypes.c_int64 * len(words))(*words)
        self.entry(index, ctypes.addressof(block))


def is_plain(types: list[str], source: str) -> bool:
    takes_words = all(kind.endswith(("*", "int64_t")) for kind in types)
    return takes_words and source.count("#include") == source.count(LINKAGE) == 1


@contextmanager
def one_library() -> Iterator[None]:
    libraries, build_alone = [Library()], AsyncCompile.cpp_pybinding

    def build(compiler: Any, types: list[str], source: str) -> Any:
        if not is_plain(types, source):
            return build_alone(compiler, types, source)
        if libraries[-1].entry:
            libraries.append(Library())
        return libraries[-1].add(types, source)

    with patch.object(AsyncCompile, "cpp_pybinding", build):
        yield
