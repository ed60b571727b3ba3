"""Synthesises the sounds and the music of games/squareball. Run it from the repository's root."""

import math
import random
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 16_000
FOLDER = Path("games/squareball/assets")

Samples = list[float]
# From a phase, in turns, to a level.
Timbre = Callable[[float], float]
noise = random.Random(1)


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def reed(phase: float) -> float:
    return 0.7 * sine(phase) + 0.25 * sine(3 * phase) + 0.12 * sine(5 * phase)


def bell(phase: float) -> float:
    return 0.7 * sine(phase) + 0.3 * sine(2.76 * phase)


def hiss(_phase: float) -> float:
    return noise.uniform(-1, 1)


def note(timbre: Timbre, pitch: float, seconds: float, slide: float = 0, level: float = 1) -> Samples:
    """A pitch is in semitones from middle A, and slides by so many as the note dies away."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for index in range(count):
        share = index / count
        phase += 440 * 2 ** ((pitch + slide * share) / 12) / RATE
        samples.append(level * timbre(phase) * min(1, index / 40) * (1 - share) ** 2)
    return samples


def mix(parts: list[tuple[float, Samples]], loop: float = 0) -> Samples:
    """Each part has its start. What runs past the end of a loop comes round to its beginning."""
    starts = [(int(start * RATE), samples) for start, samples in parts]
    whole = [0.0] * (int(loop * RATE) or max(start + len(samples) for start, samples in starts))
    for start, samples in starts:
        for index, sample in enumerate(samples, start):
            whole[index % len(whole)] += sample
    return whole


def tune(timbre: Timbre, pitches: list[int], gap: float, last: float) -> Samples:
    lengths = [2 * gap] * (len(pitches) - 1) + [last]
    return mix([(gap * place, note(timbre, pitch, lengths[place])) for place, pitch in enumerate(pitches)])


def rhythm() -> Samples:
    step, parts = 0.125, []
    for bar, (root, third) in enumerate([(-24, 3), (-28, 4), (-21, 4), (-26, 4)]):
        for beat in range(16):
            start = (16 * bar + beat) * step
            if beat % 4 == 0:
                parts.append((start, note(sine, -18, 0.16, slide=-20)))
            if beat % 8 == 4:
                parts.append((start, note(hiss, 0, 0.13, level=0.35)))
            if beat % 4 == 2:
                parts.append((start, note(hiss, 0, 0.04, level=0.15)))
            if beat in (0, 3, 6, 8, 11, 14):
                parts.append((start, note(reed, root + (12 if beat == 14 else 0), 0.3, level=0.55)))
            chord = [0, 7, 12, 12 + third, 12, 7][beat % 6]
            parts.append((start, note(sine, root + 24 + chord, 0.2, level=0.16)))
    return mix(parts, loop=64 * step)


def save(name: str, samples: Samples) -> None:
    scale = 30_000 / max(map(abs, samples))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(round(scale * sample).to_bytes(2, "little", signed=True) for sample in samples))


def main() -> None:
    for number, pitch in enumerate([0, 3, 7], 1):
        save(f"boop{number}", note(reed, pitch - 12, 0.12, slide=-7))
        save(f"bell{number}", tune(bell, [pitch + 3, pitch + 10], 0.07, 0.25))
        save(f"chime{number}", note(bell, pitch + 15, 0.2))
        save(f"whack{number}", mix([(0, note(sine, pitch - 14, 0.1, slide=-12)), (0, note(hiss, 0, 0.03, level=0.5))]))
    save("serve", mix([(0, note(reed, -5, 0.22, slide=19)), (0, note(hiss, 0, 0.15, level=0.3))]))
    save("grab", tune(reed, [12, 5, 15], 0.04, 0.12))
    save("return", note(sine, 14, 0.4, slide=-22))
    save("go", tune(reed, [0, 0, 12], 0.14, 0.4))
    save("goal", mix([(0, note(hiss, 0, 0.6, level=0.6)), (0, note(reed, -17, 0.6, slide=24))]))
    save("horn", mix([(0, note(reed, pitch, 1)) for pitch in (-17, -16)]))
    save("fanfare1", tune(reed, [3, 7, 10, 15, 10, 15], 0.13, 0.9))
    save("fanfare2", tune(reed, [-2, 2, 5, 10, 14, 10], 0.13, 0.9))
    save("end", tune(bell, [12, 7, 3, 7, 5, 2, -2, 0], 0.22, 1.2))
    save("rhythm", rhythm())


if __name__ == "__main__":
    main()
