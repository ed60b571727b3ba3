"""Times random games in clix, boardgame.io and OpenSpiel, and prints the ratios per CPU-second."""

import argparse
import json
import os
import random
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import pyspiel

from referees import OPEN_SPIEL_NAMES

IN_BOARDGAME_IO = ("tic-tac-toe", "four-in-a-row")
# Their games are long and uneven, so a move is the steadier unit.
BY_MOVES = ("checkers", "chess")
ROUNDS = 3
GAMES_FOR_LENGTH = 1000


@dataclass(frozen=True)
class Timing:
    playouts: int
    moves: float
    seconds: float


Timer = Callable[[int], Timing]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_clix(binary: str, game: str, playouts: int) -> Timing:
    """The whole process is counted, with starting and compiling the game."""
    start = children_seconds()
    report = json.loads(subprocess.check_output([binary, "bench", game, f"--playouts={playouts}", "--json"]))
    return Timing(report["playouts"], report["moves"], children_seconds() - start)


def time_reducer(script: str, game: str, playouts: int) -> Timing:
    # Outside production, boardgame.io checks after each move that the state could be serialised.
    environment = {**os.environ, "NODE_ENV": "production"}
    output = subprocess.check_output(["node", script, game, str(playouts)], env=environment)
    return Timing(**json.loads(output))


@cache
def open_spiel_length(game: str) -> float:
    """The mean number of moves in a random game, which OpenSpiel's own playouts do not report."""
    rules, chance, moves = pyspiel.load_game(OPEN_SPIEL_NAMES[game]), random.Random(1), 0
    for _ in range(GAMES_FOR_LENGTH):
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
    return moves / GAMES_FOR_LENGTH


def time_open_spiel(game: str, playouts: int) -> Timing:
    """A search of one simulation runs all of its evaluator's playouts in C++, with no Python between."""
    rules = pyspiel.load_game(OPEN_SPIEL_NAMES[game])
    bot = pyspiel.MCTSBot(rules, pyspiel.RandomRolloutEvaluator(playouts, 1), 1.4, 1, 1000, False, 1, False)
    start = time.process_time()
    bot.mcts_search(rules.new_initial_state())
    seconds = time.process_time() - start
    return Timing(playouts, playouts * open_spiel_length(game), seconds)


def playouts_lasting(seconds: float, timer: Timer) -> int:
    playouts = 100
    while (taken := timer(playouts).seconds) < seconds / 8:
        playouts *= 4
    return max(1, round(playouts * seconds / taken))


def rates(timers: dict[str, Timer], by_moves: bool, seconds: float) -> dict[str, float]:
    """The median for each engine. They take turns, so that a slow spell of the machine falls on all."""
    sizes = {name: playouts_lasting(seconds, timer) for name, timer in timers.items()}
    samples: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(ROUNDS):
        for name, timer in timers.items():
            timing = timer(sizes[name])
            samples[name].append((timing.moves if by_moves else timing.playouts) / timing.seconds)
    return {name: statistics.median(values) for name, values in samples.items()}


def print_row(work: str, peer: str, ours: str, theirs: str, ratio: str) -> None:
    print(f"| {work:<32} | {peer:<12} | {ours:>10} | {theirs:>10} | {ratio:>8} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clix", help="the binary")
    parser.add_argument("reducer", help="the compiled reducer/main.ts")
    parser.add_argument("--seconds", type=float, default=2.0, help="of CPU time, for each sample")
    args = parser.parse_args()

    print_row("Random play, per CPU-second", "Peer", "Ours", "Theirs", "Ratio")
    print_row("---", "---", "---:", "---:", "---:")
    against_open_spiel = []
    for game in OPEN_SPIEL_NAMES:
        timers: dict[str, Timer] = {"clix": partial(time_clix, args.clix, game)}
        if game in IN_BOARDGAME_IO:
            timers["boardgame.io"] = partial(time_reducer, args.reducer, game)
        timers["OpenSpiel"] = partial(time_open_spiel, game)
        peers = rates(timers, game in BY_MOVES, args.seconds)
        ours = peers.pop("clix")
        work = f"{game}, {'moves' if game in BY_MOVES else 'games'}"
        for peer, theirs in peers.items():
            print_row(work, peer, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}×")
        against_open_spiel.append(ours / peers["OpenSpiel"])
    mean = statistics.geometric_mean(against_open_spiel)
    print_row("geometric mean of the five", "OpenSpiel", "", "", f"{mean:.2f}×")


if __name__ == "__main__":
    main()
