"""What a program that was converted from Clixtalk needs, in order to behave as it does there."""

from math import inf as INFINITY
from math import nan as NAN

from .chance import fraction, random, shuffle
from .collections import Dict, Vector, copy, element, elements, find, insert, item, join, key, length, pop, remove, replace, sort, store
from .functions import atan2, cos, power, sin
from .link import call, engine
from .numbers import absolute, ceil, clip32, clip64, convert, div, equal, fdiv, floor, frem, greatest, i8, i16, i32, i64
from .numbers import least, nearest, negate, operate, relate, rem, sqrt
from .playing import play
from .records import Record, state
from .running import caught, run
from .running import say as print
from .texts import character, code, compare, lower, split, substr, text, upper
from .values import Thrown, Value, byte, cast, fail, long, on, short, unboxed
