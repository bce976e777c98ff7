"""Users' own Python files, which run only if the command line names them."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any

USER_PASSES: dict[str, Callable[[Any], Any]] = {}
_USER_FILES: list[str] = []


class UserError(Exception):
    """A user's file does not keep to its interface."""


def user_line(error: BaseException) -> str:
    """FILE:LINE of the innermost frame that is in a user's file, or ""."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    return next((f"{file}:{line}" for file, line in reversed(places) if file in _USER_FILES), "")


def run_file(path: str) -> dict[str, Any]:
    """Runs it as an import would, so it can import its neighbours. Gives its names."""
    module = ModuleType(f"passfuzz_user_{len(_USER_FILES)}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    _USER_FILES.append(path)
    try:
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise UserError(f"{user_line(error) or path}: {type(error).__name__}: {cause}") from None
    return vars(module)


def load_plugin(path: str) -> list[dict[str, str]]:
    """Adds the file's passes to USER_PASSES, and describes them."""
    passes = run_file(path).get("PASSES")
    if not isinstance(passes, dict) or not passes:
        raise UserError(f"{path} must define PASSES, a dict from name to function with an item")
    described = []
    for name, function in passes.items():
        if not isinstance(name, str) or not callable(function):
            raise UserError(f"{path}: PASSES[{name!r}] must be a function under a string")
        USER_PASSES[name] = function
        summary = (inspect.isfunction(function) and inspect.getdoc(function)) or f"From {path}."
        described.append({"name": name, "summary": summary.splitlines()[0], "file": path})
    return described


def apply_pass(name: str, graph: Any, kind: Any = object) -> Any:
    """A pass edits the graph or returns another, which must be of this kind."""
    try:
        result = USER_PASSES[name](graph)
    except SystemExit as error:
        raise UserError(f"the pass calls exit({error.code!r})") from None
    # Many passes report how much they did.
    if result is None or isinstance(result, int):
        return graph
    if not isinstance(result, kind):
        raise UserError(f"the pass returns a {type(result).__name__}, which is no graph")
    return result
