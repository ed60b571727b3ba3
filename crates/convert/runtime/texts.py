"""Text, and how values are shown."""

from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any, Optional

from .values import Value, fail, type_of

# Collections inside one another that are shown.
NESTING = 256
ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})

upper = str.upper
lower = str.lower


def substr(string: str, start: int, end: Optional[int] = None) -> str:
    end = len(string) if end is None else end
    if not 0 <= start <= end <= len(string):
        fail(f"there is no part from {start} to {end} in a string of length {len(string)}")
    return string[start:end]


def compare(a: str, b: str) -> int:
    return (a > b) - (a < b)


def split(string: str, separator: str) -> list[str]:
    return string.split(separator) if separator else list(string)


def code(string: str) -> int:
    return ord(string[0]) if string else fail("this string is empty, so it has no character")


def character(point: int) -> str:
    is_one = 0 <= point < 0xD800 or 0xDFFF < point <= 0x10FFFF
    return chr(point) if is_one else fail(f"{point} is not the code of a character")


def float_text(number: float) -> str:
    digits, sign, exponent = repr(number).partition("e")
    if len(digits) > 15:
        # Of two shortest numerals that are equally near, Clixtalk takes the larger, and Python the even one.
        even = Decimal(repr(number))
        larger = Context(len(even.as_tuple().digits), ROUND_HALF_UP).create_decimal_from_float(number)
        if larger != even and float(larger) == number:
            digits = digits[:-1] + str(int(digits[-1]) + 1)
    return digits.replace("nan", "NaN") + (f"e{int(exponent)}" if sign else "")


def show(value: Value, around: tuple[int, ...]) -> str:
    """`around` has the ids of the collections that it is inside."""
    if isinstance(value, str):
        return f'"{value.translate(ESCAPES)}"' if around else value
    if value is None or isinstance(value, bool):
        return "null" if value is None else "true" if value else "false"
    if isinstance(value, (int, float)):
        return float_text(value) if isinstance(value, float) else str(value)
    kind = type_of(value)
    if isinstance(kind, type):
        return str(value.clix[0])
    if kind != "array" and not hasattr(value, "rows"):
        return str(value)
    if len(around) >= NESTING or id(value) in around:
        return "(…)"

    def listed(rows: list[Any], depth: int) -> str:
        return "(" + " ".join([listed(row, depth - 1) if depth > 1 else show(row, (*around, id(value))) for row in rows]) + ")"

    return listed(value, 1) if kind == "array" else listed(value.rows(), 2 if kind == "map" else len(kind) - 1)


def text(*values: Value) -> str:
    return "".join([show(value, ()) for value in values])


def explain(value: Value) -> str:
    """A thrown value: an object comes with its fields."""
    names = [name for own in reversed(type(value).__mro__) for name, *_ in vars(own).get("clix", [])[1:]]
    is_kept = hasattr(value, "__key__")
    fields = zip(names, [getattr(value, name) for name in names] if is_kept or not names else vars(value).values())
    return text(value) + "".join(f" ({name} {show(field, (id(value),))})" for name, field in fields)
