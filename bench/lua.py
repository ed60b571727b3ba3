"""Times the same programs in Clixtalk and in Lua 5.4, and how compiling grows with a program's length."""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
LENGTHS = (0, 2_000, 20_000, 100_000)
# Twenty lines. Each copy has names of its own, and calls the copy before it.
PART = """\
(const LIMIT{n} (+ {n} 10))
(public (vector int (8) table{n}))
(class Shape{n}
  (read (double size) (string name))
  (cons ((double s)) (= size s) (= name (+ "shape " s)))
  (func double area () (return (* size size))))
(class Ring{n} Shape{n}
  (cons () (super 2))
  (func double area () (return (* 3.14 (: super area)))))
(func int work{n} ((int count) (array log))
  (var (Shape{n} shape) (int total))
  (= shape (?: (> count 3) (Ring{n}) (Shape{n} count)))
  (for i (0 8)
    (+= (table{n} i) (* i count))
    (if ((> (table{n} i) LIMIT{n}) (&push log (: shape name)))
        (else (+= total (&int (: shape area))))))
  (try e ((+= total (log 0))) (&push log e))
  (return (?: (> count 0) (+ total (work{before} (- count 1) log)) total)))
(let result{n} (work{n} 2 (&list)))
(&print result{n})
"""


def timed(*command: str | Path) -> tuple[float, bytes]:
    """The CPU-seconds of the whole process, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def compare(binary: str, rounds: int) -> None:
    print("| Program | Clixtalk, s | Lua, s | Ratio |\n|---|--:|--:|--:|")
    ratios: list[float] = []
    for program in sorted(PROGRAMS.glob("*.clix")):
        # In turns, so that a slow spell of the machine falls on both.
        pairs = [(timed(binary, "run", program), timed("lua5.4", program.with_suffix(".lua"))) for _ in range(rounds)]
        if any(ours != theirs for (_, ours), (_, theirs) in pairs):
            raise SystemExit(f"{program.stem} prints different results in the two languages")
        own, lua = (statistics.median(seconds for seconds, _ in side) for side in zip(*pairs))
        ratios.append(own / lua)
        print(f"| {program.stem} | {own:.2f} | {lua:.2f} | {own / lua:.2f}× |", flush=True)
    print(f"| geometric mean | | | {statistics.geometric_mean(ratios):.2f}× |")


def compile_times(binary: str, rounds: int) -> None:
    print("| Lines | `clix check`, ms | µs a line, past an empty file |\n|--:|--:|--:|")
    medians: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        for lines in LENGTHS:
            program = Path(folder) / "long.clix"
            parts = (PART.format(n=n, before=max(n - 1, 0)) for n in range(lines // PART.count("\n")))
            program.write_text("".join(parts))
            medians.append(statistics.median(timed(binary, "check", program)[0] for _ in range(rounds)))
            each = f"{(medians[-1] - medians[0]) / lines * 1e6:.0f}" if lines else ""
            print(f"| {lines:,} | {medians[-1] * 1e3:.0f} | {each} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    compare(args.binary, args.rounds)
    print()
    compile_times(args.binary, args.rounds)


if __name__ == "__main__":
    main()
