"""The calculator's language. Python's parser reads a formula, and only the kinds of node listed here are evaluated.

Nothing is handed to `eval`, and a name can stand only for a curve, a constant or a function of the tables below.
A missing value is NaN, and whatever is worked out from it is missing too, even a comparison.
"""

from __future__ import annotations

import ast
import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np

from fracstudio.errors import InputError
from fracstudio.messages import listed, shortened, tr
from fracstudio.model import units

LONGEST, DEEPEST = 2000, 100
"""In letters, and in operations within one another."""


class Value(NamedTuple):
    numbers: Any
    unit: str = ""
    """Empty where it is not known, as after a multiplication."""


class Function(NamedTuple):
    apply: Callable[..., Any]
    usage: str
    fewest: int = 1
    most: float = 1
    alike: slice | None = None
    """The arguments that are brought to one unit, which the result has too."""
    sees_missing: bool = False
    """Whether it deals with missing values itself."""


def _where(condition: Any, yes: Any, no: Any) -> Any:
    return np.where(np.isnan(condition), np.nan, np.where(condition != 0, yes, no))


def _of_all(pairwise: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *values: reduce(pairwise, values)


_ALL = slice(None)
_PLAIN = {
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "log10": np.log10,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "arcsin": np.arcsin,
    "arccos": np.arccos,
    "arctan": np.arctan,
    "radians": np.radians,
    "degrees": np.degrees,
}
_OF_ANGLES = ("sin", "cos", "tan", "radians")
FUNCTIONS = {
    "where": Function(_where, "where(GR > 75, 1, 0)", 3, 3, slice(1, None), sees_missing=True),
    "clip": Function(np.clip, "clip(VSH, 0, 1)", 3, 3, _ALL),
    "min": Function(_of_all(np.minimum), "min(A, B)", 2, math.inf, _ALL),
    "max": Function(_of_all(np.maximum), "max(A, B)", 2, math.inf, _ALL),
    "mean": Function(lambda *values: sum(values) / len(values), "mean(A, B)", 2, math.inf, _ALL),
    "fill": Function(_of_all(lambda a, b: np.where(np.isnan(a), b, a)), "fill(A, B)", 2, math.inf, _ALL, True),
    "missing": Function(np.isnan, "missing(A)", sees_missing=True),
    "convert": Function(np.positive, 'convert(DT, "us/ft")', 2, 2),
    "abs": Function(np.abs, "abs(A)", alike=_ALL),
    "floor": Function(np.floor, "floor(A)", alike=_ALL),
    "ceil": Function(np.ceil, "ceil(A)", alike=_ALL),
    "arctan2": Function(np.arctan2, "arctan2(Y, X)", 2, 2),
    **{name: Function(apply, f"{name}(A)") for name, apply in _PLAIN.items()},
}
CONSTANTS = {"pi": math.pi, "nan": math.nan}

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.UAdd: np.positive,
    ast.USub: np.negative,
    ast.Not: np.logical_not,
    ast.And: _of_all(np.logical_and),
    ast.Or: _of_all(np.logical_or),
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
}
# Signs as spreadsheets and numpy have them. As words, & and | bind less tightly than a comparison, as users expect.
_SPELLINGS = {"^": "**", "&": " and ", "&&": " and ", "|": " or ", "||": " or ", "~": " not ", "<>": "!=", "−": "-"}
_WORDS = ("and", "or", "not")
_TOKEN = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|(?P<number>(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)"""
    r"|`(?P<quoted>[^`]+)`|(?P<word>[^\W\d]\w*)(?P<call>(?=\s*[(（]))?|&&|\|\||<>|.",
    re.DOTALL,
)
_HEAD = re.compile(r"\s*(?:`([^`]+)`|(\w+))\s*(?:\[([^\]]*)\]\s*)?[=＝](?!=)(.*)", re.DOTALL)


class Statement(NamedTuple):
    name: str
    unit: str
    expression: str


def statement(text: str) -> Statement:
    """The parts of `NAME = expression` or `NAME [unit] = expression`."""
    _check_length(text)
    if not (parts := _HEAD.fullmatch(text)):
        raise InputError(tr("Start with the new curve's name, as in VSH = clip((GR - 30) / 90, 0, 1)."))
    return Statement(parts[1] or parts[2], (parts[3] or "").strip(), parts[4].strip())


def spelt(name: str) -> str:
    """A curve's name as a formula must have it."""
    is_plain = re.fullmatch(r"[^\W\d]\w*", name) and name.casefold() not in (*_WORDS, *CONSTANTS)
    return name if is_plain else f"`{name}`"


def with_names(expression: str, names: Mapping[str, str]) -> str:
    """The expression with other names for its curves."""

    def renamed(token: re.Match[str]) -> str:
        old = _curve_in(token)
        return spelt(names[old]) if old in names else token[0]

    return _TOKEN.sub(renamed, expression)


@dataclass(frozen=True)
class Formula:
    tree: ast.expr
    names: tuple[str, ...]
    """Of the curves that it reads. In the tree each is `_` and its place here."""

    def evaluate(self, curves: Mapping[str, Value]) -> Value:
        """What cannot be worked out, such as 1 / 0 or the root of -1, is missing."""
        known = {f"_{place}": curves[name] for place, name in enumerate(self.names)}
        with np.errstate(all="ignore"):
            return _value(self.tree, known)


@lru_cache(64)
def parse(expression: str) -> Formula:
    """Raises `InputError` for anything but a formula, before any curve is read."""
    _check_length(expression)
    names: list[str] = []

    def in_python(token: re.Match[str]) -> str:
        if name := _curve_in(token):
            if name not in names:
                names.append(name)
            return f" _{names.index(name)} "
        if token["word"]:
            return _known_word(token["word"], is_call=token["call"] is not None)
        sign = unicodedata.normalize("NFKC", token[0])  # Chinese keyboards give full-width signs.
        if sign == "#":  # Python would drop the rest unread.
            raise _not_allowed()
        return " " if sign.isspace() else _SPELLINGS.get(sign, sign)

    source = _TOKEN.sub(in_python, expression).strip()
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(_fault_in(source)) from None
    formula = Formula(tree, tuple(names))
    _check_depth(tree)
    formula.evaluate(dict.fromkeys(names, Value(np.empty(0))))  # Every node is visited, so every fault shows now.
    return formula


def _curve_in(token: re.Match[str]) -> str:
    word = token["word"] or ""
    is_curve = token["call"] is None and word.casefold() not in (*_WORDS, *CONSTANTS)
    return token["quoted"] or (word if is_curve else "")


def _known_word(word: str, is_call: bool) -> str:
    key = word.casefold()
    if key == "log":  # The one of spreadsheets is not the one of Python.
        raise InputError(tr("Write log10 for the logarithm to base 10, or ln for the natural one."))
    if is_call and key not in (*_WORDS, *FUNCTIONS):
        raise InputError(
            tr("There is no function {name}. They are: {names}.", name=shortened(word), names=listed(FUNCTIONS, 50))
        )
    return key


def _fault_in(source: str) -> str:
    if not source:
        return tr("Write the formula after the = sign.")
    if source.count("(") != source.count(")"):
        return tr("A bracket is not closed.") if source.count("(") > source.count(")") else tr("There is a ) too many.")
    if re.search(r"(?<![<>=!])=(?!=)", source):
        return tr("To compare two values, write == and not =.")
    if source[-1] in "+-*/%<>=,":
        return tr("The formula ends too soon.")
    return tr("The formula cannot be read. Put a sign between every two values, and odd names between `backticks`.")


def _check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise InputError(tr("A formula can have at most {most:,} letters.", most=LONGEST))


def _check_depth(tree: ast.AST) -> None:
    level = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise InputError(tr("The formula has too many steps. Split it into several."))


def _not_allowed() -> InputError:
    return InputError(tr("A formula can hold only curves, numbers, arithmetic, comparisons and its own functions."))


def _value(node: ast.expr, curves: Mapping[str, Value]) -> Value:
    def of(*parts: ast.expr) -> list[Value]:
        return [_value(part, curves) for part in parts]

    match node:
        case ast.Constant(value=int() | float() as number):
            return _applied(np.positive, [Value(float(str(number)))])  # By way of text, a huge one is inf.
        case ast.Name(id=name) if name in curves:
            return curves[name]
        case ast.Name(id=name) if name in CONSTANTS:
            return Value(np.float64(CONSTANTS[name]))
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _applied(_OPERATORS[type(sign)], of(operand), None if isinstance(sign, ast.Not) else _ALL)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _arithmetic(sign, of(left, right))
        case ast.BoolOp(op=sign, values=parts):
            return _applied(_OPERATORS[type(sign)], of(*parts))
        case ast.Compare(left=left, ops=signs, comparators=others) if all(type(s) in _OPERATORS for s in signs):
            values = _in_one_unit(of(left, *others))
            tests = [_applied(_OPERATORS[type(sign)], values[at : at + 2]) for at, sign in enumerate(signs)]
            return _applied(_OPERATORS[ast.And], tests)
        case ast.Call(func=ast.Name(id="convert"), args=[part, ast.Constant(value=str(unit))], keywords=[]):
            return _converted(_value(part, curves), unit)
        case ast.Call(func=ast.Name(id=name), args=parts, keywords=[]) if name in FUNCTIONS:
            return _called(name, of(*parts))
        case ast.Tuple():
            raise InputError(tr("A comma parts the values of a function. Write decimals with a point."))
    raise _not_allowed()


def _arithmetic(sign: ast.operator, values: list[Value]) -> Value:
    """A sum keeps its unit. A product's is unknown, since a factor may be there to change the unit."""
    if isinstance(sign, ast.Div):
        values = _in_one_unit(values)
    return _applied(_OPERATORS[type(sign)], values, _ALL if isinstance(sign, ast.Add | ast.Sub | ast.Mod) else None)


def _called(name: str, values: list[Value]) -> Value:
    function = FUNCTIONS[name]
    if name == "convert" or not function.fewest <= len(values) <= function.most:
        raise InputError(tr("Write {name} like this: {usage}.", name=name, usage=function.usage))
    first = values[0]
    if name in _OF_ANGLES and units.dimension(first.unit) == "angle":
        in_radians = _converted(first, "rad")
        return in_radians if name == "radians" else _applied(function.apply, [in_radians])
    if name == "mean" and units.dimension(first.unit) == "angle":
        radians = [each.numbers for each in _in_one_unit([_converted(first, "rad"), *values[1:]])]
        direction = np.arctan2(sum(map(np.sin, radians)), sum(map(np.cos, radians)))
        return _converted(Value(direction.round(12) % (2 * np.pi), "rad"), first.unit)
    if name == "arctan2":  # Its arguments are in one unit, but the angle does not have it.
        values = _in_one_unit(values)
    return _applied(function.apply, values, function.alike, function.sees_missing)


def _applied(
    apply: Callable[..., Any], values: list[Value], alike: slice | None = None, sees_missing: bool = False
) -> Value:
    unit = ""
    if alike:
        values[alike] = _in_one_unit(values[alike])
        stated = {each.unit for each in values[alike] if each.unit}
        unit = stated.pop() if len(stated) == 1 else ""
    result = np.asarray(apply(*(each.numbers for each in values)), float)
    known = np.isfinite(result)
    for each in () if sees_missing else values:
        known = known & ~np.isnan(each.numbers)
    return Value(np.where(known, result, np.nan), unit)


def _in_one_unit(values: list[Value]) -> list[Value]:
    """In the first one's unit, where they convert to it, so that NPHI in % less DPHI in v/v means something."""
    unit = next((each.unit for each in values if each.unit), "")
    return [_converted(each, unit) if each.unit and units.convertible(each.unit, unit) else each for each in values]


def _converted(value: Value, unit: str) -> Value:
    if not np.size(value.numbers):
        return value  # The formula is only being checked.
    return Value(units.convert(value.numbers, value.unit, unit), unit)
