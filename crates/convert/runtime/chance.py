"""The same random numbers as Clixtalk's: draw number n is SipHash-1-3 of n, keyed by the seed."""

import struct
from dataclasses import dataclass

from .collections import items_of
from .link import call, link
from .values import Value, fail

WORD = 2**64
# Add, rotate and mix: the places of two words, the second's rotation, and the first's.
ROUND = [(0, 1, 13, 32), (2, 3, 16, 0), (0, 3, 21, 0), (2, 1, 17, 32)]


@dataclass
class Chance:
    seed: int = 0
    draws: int = 0


chance = Chance()


def rotated(word: int, by: int) -> int:
    return (word << by) % WORD | word >> 64 - by


def mix(words: list[int], rounds: int) -> None:
    for a, b, turn, own in ROUND * rounds:
        total = (words[a] + words[b]) % WORD
        words[a], words[b] = rotated(total, own), rotated(words[b], turn) ^ total


def hashed(message: int) -> int:
    keys = [chance.seed, int.from_bytes(b"clixdice", "little")] * 2
    words = [key ^ start for key, start in zip(keys, struct.unpack(">4Q", b"somepseudorandomlygeneratedbytes"))]
    for block in (message, 8 << 56):
        words[3] ^= block
        mix(words, 1)
        words[0] ^= block
    words[2] ^= 0xFF
    mix(words, 3)
    return int(words[0] ^ words[1] ^ words[2] ^ words[3])


def random(bound: int) -> int:
    if bound <= 0:
        fail(f"no whole number is from 0 up to, and without, {bound}")
    if link.visit:
        return int(call("$random", [bound]))
    chance.draws += 1
    return hashed(chance.draws - 1) * bound >> 64


def fraction() -> float:
    return call("$fraction", []) if link.visit else random(2**53) / 2.0**53


def shuffle(sequence: Value) -> None:
    items = items_of(sequence)
    if link.visit:
        return call("$shuffle", [sequence])
    for last in range(len(items) - 1, 0, -1):
        other = random(last + 1)
        items[last], items[other] = items[other], items[last]
