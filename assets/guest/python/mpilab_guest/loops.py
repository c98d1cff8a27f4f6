"""Recognises a loop that does nothing but poll, so that only a message can end it."""

import ast

POLLS = {"iprobe", "improbe", "test", "testany", "testall", "testsome", "get_status"}
WITHOUT_EFFECT = {"sleep", "print"}
PLAIN = (
    *(ast.While, ast.If, ast.Break, ast.Continue, ast.Pass, ast.Expr, ast.Return, ast.keyword),
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.List, ast.JoinedStr, ast.FormattedValue),
    *(ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.Compare, ast.unaryop, ast.operator, ast.boolop, ast.cmpop),
    ast.expr_context,
)


def is_idle(loop: ast.While) -> bool:
    """Whether each round whose polls fail leaves everything as the round before did."""
    # The runtime tells the polls of a round apart by their lines.
    lines = [node.func.end_lineno for node in ast.walk(loop) if isinstance(node, ast.Call) and is_poll(node)]
    return len(set(lines)) == len(lines) and all(map(changes_nothing, ast.walk(loop)))


def changes_nothing(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return is_poll(node) or name_called(node) in WITHOUT_EFFECT
    if isinstance(node, (ast.Assign, ast.NamedExpr)):
        return is_poll(node.value)
    return isinstance(node, PLAIN)


def is_poll(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and name_called(node).lower() in POLLS


def name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))
