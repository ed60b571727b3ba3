"""Numbers at Clixtalk's widths, and operators on values of any type."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any, NoReturn

from .texts import text
from .values import Value, cast, described, fail, is_number, long, misfit, type_of


def i8(number: int) -> int:
    return (number + 0x80 & 0xFF) - 0x80


def i16(number: int) -> int:
    return (number + 0x8000 & 0xFFFF) - 0x8000


def i32(number: int) -> int:
    return (number + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def i64(number: int) -> int:
    return (number + 0x8000000000000000 & 0xFFFFFFFFFFFFFFFF) - 0x8000000000000000


def clip32(number: float) -> int:
    return 0 if math.isnan(number) else int(max(-(2**31), min(number, 2**31 - 1)))


def clip64(number: float) -> int:
    return 0 if math.isnan(number) else int(max(-(2**63), min(number, 2**63 - 1)))


def floor(number: float) -> float:
    return math.copysign(math.floor(number), number) if math.isfinite(number) else number


def ceil(number: float) -> float:
    return -floor(-number)


def nearest(number: float) -> int:
    return clip64(floor(number) + (number - floor(number) >= 0.5))


def sqrt(number: float) -> float:
    return math.sqrt(number) if number >= 0 else math.nan


def div(a: int, b: int) -> int:
    if b == 0:
        fail("this divides by zero")
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def rem(a: int, b: int) -> int:
    return a - b * div(a, b)


def fdiv(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def frem(a: float, b: float) -> float:
    return math.fmod(a, b) if b and math.isfinite(a) else math.nan


def rank(number: float) -> tuple[bool, float, float]:
    """An order of all numbers: -0.0 is below 0, and NaN is last."""
    return (True, 0, 0) if math.isnan(number) else (False, number, math.copysign(1, number))


def least(a: float, b: float) -> float:
    return math.nan if math.isnan(a) or math.isnan(b) else min(a, b, key=rank)


def greatest(a: float, b: float) -> float:
    return max(a, b, key=rank)


Operators = dict[str, Callable[[Any, Any], Any]]
SHARED: Operators = {"+": operator.add, "-": operator.sub, "*": operator.mul}
ON_DOUBLES: Operators = SHARED | {"/": fdiv, "%": frem, "&min": least, "&max": greatest}
ON_INTEGERS: Operators = SHARED | {"/": div, "%": rem, "&min": min, "&max": max, "&bit-and": operator.and_, "&bit-or": operator.or_, "^": operator.xor}
SHIFTS: Operators = {"<<": operator.lshift, ">>": operator.rshift, ">>>": operator.rshift}
RELATIONS: Operators = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def operate(sign: str, a: Value, b: Value) -> Value:
    is_numeric = is_number(a) and is_number(b)
    if is_numeric and isinstance(a, int) and isinstance(b, int):
        bits = 64 if type(a) is long or type(b) is long and sign not in SHIFTS else 32
        exact = SHIFTS[sign](a % 2**bits if sign == ">>>" else a, b % bits) if sign in SHIFTS else ON_INTEGERS[sign](a, b)
        return long(i64(exact)) if bits == 64 else i32(exact)
    if is_numeric and sign in ON_DOUBLES:
        return ON_DOUBLES[sign](float(a), float(b))
    if sign == "+" and (isinstance(a, str) or isinstance(b, str)):
        return text(a, b)
    if sign == "^" and isinstance(a, bool) and isinstance(b, bool):
        return a != b
    fail(f"`{sign}` does not work on {described(type_of(a))} and {described(type_of(b))}")


def negate(value: Value) -> Value:
    return operate("*", value, -1) if is_number(value) else misfit(value, "a number")


def absolute(value: Value) -> Value:
    return operate("*", value, 1) if is_number(value) and math.copysign(1, value) > 0 else negate(value)


def promoted(a: float, b: float) -> tuple[float, float]:
    """Beside a double, a long is rounded."""
    return (a, b) if isinstance(a, int) and isinstance(b, int) else (float(a), float(b))


def unordered(a: Value, b: Value) -> NoReturn:
    fail(f"{described(type_of(a))} and {described(type_of(b))} have no order: only numbers have, and strings")


def equal(a: Value, b: Value) -> bool:
    if is_number(a) and is_number(b):
        return bool(operator.eq(*promoted(a, b)))
    return a == b if isinstance(a, str) else a is b


def relate(sign: str, a: Value, b: Value) -> bool:
    if is_number(a) and is_number(b):
        return bool(RELATIONS[sign](*promoted(a, b)))
    return bool(RELATIONS[sign](a, b)) if isinstance(a, str) and isinstance(b, str) else unordered(a, b)


# Unicode's white space, which is Python's less four separators.
BLANK = r"[^\S\x1c-\x1f]*"
WHOLE = re.compile(f"{BLANK}([+-]?)0*([0-9]{{1,19}}){BLANK}")
DECIMAL = re.compile(rf"{BLANK}((?ai:[+-]?(?:inf|infinity|nan|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?))){BLANK}")
NARROW = {"byte": i8, "short": i16, "int": i32, "long": i64}


def parse(numeral: str, kind: str) -> float:
    if kind == "double" and (found := DECIMAL.fullmatch(numeral)):
        return float(found[1])
    if kind != "double" and (found := WHOLE.fullmatch(numeral)) and NARROW[kind](whole := int(found[1] + found[2])) == whole:
        return whole
    fail(f"'{numeral[:40]}' is not {'a number' if kind == 'double' else 'a whole number that fits ' + described(kind)}")


def convert(value: Value, kind: str) -> Any:
    if isinstance(value, str):
        return parse(value, kind)
    if not is_number(value):
        misfit(value, "a number or a string")
    if kind == "double":
        return cast(value, kind)
    return NARROW[kind](value if isinstance(value, int) else clip64(value) if kind == "long" else clip32(value))
