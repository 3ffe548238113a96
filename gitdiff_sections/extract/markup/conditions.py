"""Whether a condition holds, as far as the file settles that. Templates and languages spell theirs much alike."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

_LONGEST = 300  # characters
_TOKEN = re.compile(r"""("[^"]*"|'[^']*')|(\d+(?:\.\d+)?)|([^\W\d][\w.-]*)|[=!]==?|[<>]=?|&&|\|\||\S""")
_SIGNS = ("and", "or", "not", "(", ")", "==", "!=", "<", ">", "<=", ">=")
_SPELLINGS = {
    "&&": "and", "||": "or", "!": "not", "===": "==", "!==": "!=",
    "true": "True", "false": "False", "nil": "None", "null": "None", "none": "None",
} | {sign: sign for sign in _SIGNS}  # fmt: skip
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
    ast.LtE: operator.le,
    ast.GtE: operator.ge,
}


def holds(test: str, value_of: Callable[[str], str | None] = lambda name: None) -> bool | None:
    """None if that is not known. `value_of` gives what a name was set to, as it was typed. Nothing is run."""

    def in_python(token: re.Match[str]) -> str:
        if token[3] and (value := _TOKEN.fullmatch((value_of(token[3]) or "").strip())):
            token = value
        if token[1] or token[2]:
            return repr(token[1][1:-1] if token[1] else float(token[2]))
        return _SPELLINGS.get(token[0].lower(), "unknown" if token[3] else "?")

    if len(test) > _LONGEST:
        return None
    try:
        return _truth(ast.parse(" ".join(map(in_python, _TOKEN.finditer(test))), mode="eval").body)
    except (SyntaxError, MemoryError):  # the second, of brackets that are nested too deeply
        return None


def _truth(test: ast.expr) -> bool | None:
    match test:
        case ast.Constant(value=bool() | None as value):  # languages differ on whether 0 and "" hold
            return bool(value)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return None if (inner := _truth(operand)) is None else not inner
        case ast.BoolOp(op=joint, values=parts):
            decisive, truths = isinstance(joint, ast.Or), set(map(_truth, parts))
            return decisive if decisive in truths else None if None in truths else not decisive
        case ast.Compare(left=ast.Constant(value=left), ops=[sign], comparators=[ast.Constant(value=right)]):
            return _COMPARISONS[type(sign)](left, right) if type(left) is type(right) and left is not None else None
    return None
