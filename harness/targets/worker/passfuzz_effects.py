"""What a compiler's passes do to a program, for the counts of a campaign."""

import re
from pathlib import Path
from typing import Any, NamedTuple


def cleaned_graph(torch: Any, graph: Any) -> str:
    """A TorchScript graph with its constants folded and its dead code removed."""
    graph = graph.copy()
    torch._C._jit_pass_constant_propagation(graph)
    torch._C._jit_pass_dce(graph)
    return str(graph.str(False))


class Instruction(NamedTuple):
    meaning: int
    operands: list[int]
    is_constant: bool


def cleaned_hlo(text: str) -> list[int]:
    """The live instructions of a module. Of one that only constants feed, only the type counts."""
    instructions: list[Instruction] = []
    named: dict[str, int] = {}
    roots: set[int] = set()
    computation = ""
    for line in text.splitlines():
        if header := re.match(r"(?:ENTRY )?(%[\w.-]+) ", line):
            computation = header[1]
        elif found := re.match(r"  (ROOT )?(%[\w.-]+) = (.*?) ([\w-]+)\((.*)", line):
            is_root, name, shape, opcode, rest = found.groups()
            rest = re.sub(r", metadata=\{.*?\}", "", rest)
            names = re.findall(r"%[\w.-]+", rest)
            operands = [named[name] for name in names if name in named]
            values = [instructions[index] for index in operands if index not in roots]
            is_constant = opcode != "parameter" and all(value.is_constant for value in values)
            meanings = [instructions[index].meaning for index in operands]
            meaning = hash((shape, opcode, re.sub(r"%[\w.-]+", "", rest), *meanings))
            named[name] = len(instructions)
            if is_constant:
                instructions.append(Instruction(hash(shape), [], True))
            else:
                instructions.append(Instruction(meaning, operands, False))
            if is_root:
                named[computation] = named[name]
                roots.add(named[name])
    live = {named[computation]}
    for index in reversed(range(len(instructions))):
        if index in live:
            live.update(instructions[index].operands)
    return sorted(instructions[i].meaning for i in live if not instructions[i].is_constant)


def xla_changes(folder: str) -> dict[str, bool]:
    """For each pass that changed the module, and so left a dump: was it more than clean-up?"""
    changes: dict[str, bool] = {}
    before = None
    for path in sorted(Path(folder).glob("module_*.[0-9][0-9][0-9][0-9].*.after_*.txt")):
        after = cleaned_hlo(path.read_text())
        name = re.findall(r"\.after_([^.]*)", path.name)[-1]
        changes[name] = changes.get(name, False) or after != before
        before = after
    return changes
