"""Sine, cosine, arc tangent and power, to the same last bit as Clixtalk's, which a platform's own do not promise.

The methods and coefficients are those of Sun's fdlibm. The order of the operations matters.
"""

import math
import struct
from fractions import Fraction
from functools import cache, reduce

SINE = [-0.16666666666666632, 0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-06, -2.5050760253406863e-08, 1.58969099521155e-10]
COSINE = [0.0416666666666666, -0.001388888888887411, 2.480158728947673e-05, -2.7557314351390663e-07, 2.087572321298175e-09, -1.1359647557788195e-11]
QUARTER = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21]
QUARTER_REST = [6.077100506506192e-11, 2.0222662487959506e-21, 8.4784276603689e-32]
ATAN_EVEN = [0.3333333333333293, 0.14285714272503466, 0.09090887133436507, 0.06661073137387531, 0.049768779946159324, 0.016285820115365782]
ATAN_ODD = [-0.19999999999876483, -0.11111110405462356, -0.0769187620504483, -0.058335701337905735, -0.036531572744216916]
ANGLE = [0.4636476090008061, 0.7853981633974483, 0.982793723247329, 1.5707963267948966]
ANGLE_REST = [2.2698777452961687e-17, 3.061616997868383e-17, 1.3903311031230998e-17, 6.123233995736766e-17]
LOG = [0.5999999999999946, 0.4285714285785502, 0.33333332981837743, 0.272728123808534, 0.23066074577556175, 0.20697501780033842]
EXP = [0.16666666666666602, -0.0027777777777015593, 6.613756321437934e-05, -1.6533902205465252e-06, 4.1381367970572385e-08]
# The high words of the last angles before 1/2, 3/2… quarter turns, and of 1, 2… quarter turns.
OCTANTS = [0x3FE921FB, 0x4002D97C, 0x400F6A7A, 0x4015FDBC, 0x401C463B]
AXES = [0x3FF921FB, 0x400921FB, 0x4012D97C, 0x401921FB]
PLACES = 1400


def high(x: float) -> int:
    """The high word, with no sign."""
    return int.from_bytes(struct.pack(">d", abs(x))[:4], "big")


def of_high(word: int) -> float:
    return float(struct.unpack(">d", struct.pack(">II", word, 0))[0])


def head(x: float) -> float:
    """With its low word cleared, so that a product of two is exact."""
    return math.copysign(of_high(high(x)), x)


def series(terms: list[float], x: float) -> float:
    return reduce(lambda total, term: term + x * total, reversed(terms))


@cache
def quarter() -> Fraction:
    """π/2, by Machin's formula."""
    first, second = (sum((-1) ** (odd // 2) * ((1 << PLACES) // n**odd // odd) for odd in range(1, PLACES // 2, 2)) for n in (5, 239))
    return Fraction(8 * first - 2 * second, 1 << PLACES)


def reduced(x: float) -> tuple[int, float, float]:
    """An angle above π/4 as quarter turns, and what is left in two parts."""
    word = high(x)
    if word >= 0x413921FB:
        turns = round(Fraction(x) / quarter())
        exact = Fraction(x) - turns * quarter()
        return turns, float(exact), float(exact - Fraction(float(exact)))
    is_near = word <= OCTANTS[-1] and word not in AXES
    turns = sum(word > last for last in OCTANTS) if is_near else round(x * 0.6366197723675814)
    left, rest = x - turns * QUARTER[0], turns * QUARTER_REST[0]
    for part, lost in [(1, 16), (2, 49)]:
        if is_near or (word >> 20) - (high(left - rest) >> 20) <= lost:
            break
        more = turns * QUARTER[part]
        left, rest = left - more, turns * QUARTER_REST[part] - (left - (left - more) - more)
    return turns, left - rest, left - (left - rest) - rest


def wave(angle: float, ahead: int) -> float:
    """The sine of an angle that is at least 0, so many quarter turns on."""
    if not math.isfinite(angle):
        return math.nan
    is_small = high(angle) <= OCTANTS[0]
    turns, x, tail = (0, angle, 0.0) if is_small else reduced(angle)
    square, sign = x * x, -1 if (turns + ahead) & 2 else 1
    cube, fourth = square * x, square * square
    if (turns + ahead) & 1:
        rest = square * series(COSINE[:3], square) + fourth * fourth * series(COSINE[3:], square)
        first = 1 - square / 2
        return sign * (first + (1 - first - square / 2 + (square * rest - x * tail)))
    rest = series(SINE[1:4], square) + square * fourth * series(SINE[4:], square)
    if is_small:
        return x + cube * (SINE[0] + square * rest)
    return sign * (x - (square * (tail / 2 - cube * rest) - tail - cube * SINE[0]))


def sin(x: float) -> float:
    return x if high(x) < 0x3E500000 else math.copysign(1, x) * wave(abs(x), 0)


def cos(x: float) -> float:
    return 1.0 if high(x) < 0x3E46A09E else wave(abs(x), 1)


def atan(slope: float) -> float:
    """Of a slope that is at least 0."""
    if not 2**-27 <= slope < 2**66:
        return min(slope, ANGLE[3])
    passed = sum(slope >= sixteenths / 16 for sixteenths in (7, 11, 19, 39))
    x = [slope, (2 * slope - 1) / (2 + slope), (slope - 1) / (slope + 1), (slope - 1.5) / (1 + 1.5 * slope), -1 / slope][passed]
    fourth = x * x * (x * x)
    less = x * (x * x * series(ATAN_EVEN, fourth) + fourth * series(ATAN_ODD, fourth))
    return ANGLE[passed - 1] - (less - ANGLE_REST[passed - 1] - x) if passed else x - less


def atan2(y: float, x: float) -> float:
    if not (x and y and math.isfinite(x) and math.isfinite(y)):
        return math.atan2(y, x)
    steepness = high(y) - high(x)
    if steepness > 64 << 20:
        return math.copysign(math.pi / 2, y)
    angle = 0.0 if x < 0 and steepness < -64 << 20 else atan(abs(y / x))
    return math.copysign(angle if x > 0 else math.pi - (angle - 1.2246467991473532e-16), y)


def log2(size: float) -> tuple[float, float]:
    """The binary logarithm, as a head and a rest."""
    half, exponent = math.frexp(size)
    digits = high(half) & 0xFFFFF
    x, exponent = (half, exponent) if digits >= 0xBB67A else (2 * half, exponent - 1)
    is_middle = 0x3988E < digits < 0xBB67A
    centre, base, base_rest = (1.5, 0.5849624872207642, 1.350039202129749e-08) if is_middle else (1.0, 0.0, 0.0)
    inverse = 1 / (x + centre)
    ratio = (x - centre) * inverse
    top, square = head(ratio), ratio * ratio
    total = of_high((high(x) >> 1 | 0x20000000) + (0xC0000 if is_middle else 0x80000))
    bottom = inverse * (x - centre - top * total - top * (x - (total - centre)))
    terms = square * square * series(LOG, square) + bottom * (top + ratio)
    factor = head(3 + top * top + terms)
    large, small = top * factor, bottom * factor + (terms - (factor - 3 - top * top)) * ratio
    product = head(large + small)
    main, rest = 0.9617967009544373 * product, -7.028461650952758e-09 * product + (small - (product - large)) * 0.9617966939259756 + base_rest
    first = head(main + rest + base + exponent)
    return first, rest - (first - exponent - base - main)


def log2_near(size: float) -> tuple[float, float]:
    """The same, of a number that is very near 1."""
    x = size - 1
    main, rest = 1.4426950216293335 * x, x * 1.9259629911266175e-08 - x * x * (0.5 - x * (1 / 3 - x / 4)) * 1.4426950408889634
    return head(main + rest), rest - (head(main + rest) - main)


def exp2(main: float, rest: float) -> float:
    """2 to the power of a sum."""
    total = rest + main
    if total > 1024 or total == 1024 and rest + 8.008566259537294e-17 > total - main:
        return math.inf
    if total < -1075 or total == -1075 and rest <= total - main:
        return 0.0
    whole = int(head(total) + math.copysign(0.5, total)) if high(total) > 0x3FE00000 else 0
    top = head(rest + (main - whole))
    large, small = top * 0.6931471824645996, (rest - (top - (main - whole))) * 0.6931471805599453 + top * -1.904654299957768e-09
    x = large + small
    lost, bent = small - (x - large), x - x * x * series(EXP, x * x)
    return math.ldexp(1 - (x * bent / (bent - 2) - (lost + x * lost) - x), whole // 2) * math.ldexp(1, whole - whole // 2)


def power(base: float, exponent: float) -> float:
    size = abs(base)
    if exponent == 0:
        return 1.0
    is_root = -math.inf < base < 0 and math.isfinite(exponent) and not exponent.is_integer()
    if math.isnan(base) or math.isnan(exponent) or size == 1 and math.isinf(exponent) or is_root:
        return math.nan
    sign = math.copysign(1, base) if exponent % 2 == 1 and exponent.is_integer() else 1.0
    if size == 1:
        return sign
    is_huge = high(exponent) > 0x41E00000
    if size in (0, math.inf) or is_huge and (high(exponent) > 0x43F00000 or not 0x3FEFFFFF <= high(size) <= 0x3FF00000):
        return sign * (math.inf if (size > 1) == (exponent > 0) else 0.0)
    if exponent in (1, -1, 2, 0.5):
        return {1: base, -1: 1 / base, 2: base * base, 0.5: math.sqrt(size)}[exponent]
    first, rest = log2_near(size) if is_huge else log2(size)
    return sign * exp2(head(exponent) * first, (exponent - head(exponent)) * first + exponent * rest)
