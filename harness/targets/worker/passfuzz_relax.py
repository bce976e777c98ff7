"""Builds a module from the TVMScript that the exporter writes.

TVM's own parser takes as long as its whole build, since it interprets each expression node by node.
This one has Python evaluate them, and knows only the statements that the exporter uses.
"""

import ast
import math
import re
from types import SimpleNamespace
from typing import Any

from tvm import relax, tirx
from tvm.script import relax as script

Scope = dict[str, Any]

R = SimpleNamespace(**{name: getattr(script, name) for name in dir(script) if name[0].islower()})
R.Tensor, R.Shape, R.Callable, R.Any = (
    relax.TensorType,
    relax.ShapeType,
    relax.FuncType,
    relax.AnyType(),
)
R.Tuple = lambda *types: relax.TupleType(types)
R.match_cast = lambda value, to: (value, to)


def evaluate(node: Any, scope: Scope) -> Any:
    return eval(compile(ast.Expression(node), "<relax>", "eval"), scope)


class Reader:
    def __init__(self, text: str) -> None:
        self.builder = relax.BlockBuilder()
        self.symbols = sorted(set(re.findall(r'"(n\d+)"', text)))
        self.tree: Any = ast.parse(re.sub(r'"(n\d+)"', r"\1", text))

    def declare(self, node: Any, scope: Scope, is_global: bool) -> tuple[Any, Scope]:
        """The function with no body, and the names that its body sees."""
        scope = {**scope, **{name: tirx.Var(name, "int64") for name in self.symbols if is_global}}
        params = [relax.Var(arg.arg, evaluate(arg.annotation, scope)) for arg in node.args.args]
        scope.update((arg.arg, param) for arg, param in zip(node.args.args, params, strict=True))
        is_pure = "pure" not in [
            item.arg for item in getattr(node.decorator_list[0], "keywords", [])
        ]
        return relax.Function.create_empty(params, evaluate(node.returns, scope), is_pure), scope

    def define(self, node: Any, empty: Any, scope: Scope) -> Any:
        body = self.sequence(node.body, scope, empty.params)
        return relax.Function(empty.params, body, empty.ret_ty, empty.is_pure)

    def sequence(self, statements: list[Any], scope: Scope, params: Any = None) -> Any:
        """Its value is that of the last statement."""
        builder, blocks = self.builder, []
        builder.begin_scope(params)
        builder._begin_binding_block()
        for node in statements[:-1]:
            if isinstance(node, ast.With):
                blocks.append(builder._end_block())
                builder._begin_dataflow_block()
                output: Any = node.body[-1]
                for inner in node.body[:-1]:
                    self.bind(inner, scope, {name.id for name in output.value.args})
                blocks.append(builder._end_block())
                builder._begin_binding_block()
            else:
                self.bind(node, scope, None)
        result = evaluate(statements[-1].value, scope)
        result = result if isinstance(statements[-1], ast.Return) else builder.emit(result)
        blocks.append(builder._end_block())
        builder.end_scope()
        return relax.SeqExpr([block for block in blocks if block.bindings], result)

    def bind(self, node: Any, scope: Scope, outputs: set[str] | None) -> None:
        builder = self.builder
        if isinstance(node, ast.FunctionDef):
            empty, inner = self.declare(node, scope, False)
            scope[node.name] = inner[node.name] = relax.Var(node.name, empty.ty)
            function = builder.normalize(self.define(node, empty, inner))
            builder.emit_normalized(relax.VarBinding(scope[node.name], function))
            return
        if isinstance(node, ast.If):
            last: Any = node.body[-1]
            name, arms = last.targets[0].id, (node.body, node.orelse)
            value = relax.If(
                evaluate(node.test, scope), *(self.sequence(arm, scope) for arm in arms)
            )
        elif (name := node.targets[0].id) in self.symbols:
            return
        else:
            value = evaluate(node.value, scope)
        value, cast = value if isinstance(value, tuple) else (value, None)
        value = builder.normalize(value)
        kind = relax.Var if outputs is None or name in outputs else relax.DataflowVar
        var = scope[name] = kind(name, value.ty if cast is None else cast)
        builder.emit_normalized(
            relax.VarBinding(var, value) if cast is None else relax.MatchCast(var, value, cast)
        )

    def module(self) -> Any:
        functions = SimpleNamespace()
        scope = {"__builtins__": {}, "R": R, "Module": functions, "inf": math.inf, "nan": math.nan}
        declared = [(node, *self.declare(node, scope, True)) for node in self.tree.body[0].body]
        for node, empty, _ in declared:
            named = empty.with_attr("global_symbol", node.name)  # or equal ones would be merged
            setattr(functions, node.name, self.builder.add_func(named, node.name))
        for node, empty, inner in declared:
            function = self.builder.normalize(self.define(node, empty, inner))
            function = (
                function.with_attr("global_symbol", "main") if node.name == "main" else function
            )
            self.builder.update_func(getattr(functions, node.name), function)
        return self.builder.get()
