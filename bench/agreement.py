"""Plays seeded random games in `clix sim` and in a referee, and compares them at every ply."""

import argparse
import random
import re
import sys
from collections import Counter

from referees import SEATS, Picks, referee_for
from sim import Refused, Sim, running


class Disagreement(Exception):
    pass


def expect(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: clix has {ours}, and the referee {theirs}")


def choose(legal: list[Picks], played: list[Picks], chance: random.Random, dither: float) -> Picks:
    """A random move or, with the chance `dither`, one that takes back the seat's last, to reach repetitions."""
    back = (">".join(reversed(played[-2][0].split(">"))),) if len(played) >= 2 else ()
    return back if back in legal and chance.random() < dither else chance.choice(legal)


def compare(sim: Sim, game: str, seed: int, played: list[Picks]) -> str:
    """Plays one game, adding its moves to `played`, and gives the message that it ended with."""
    referee, chance = referee_for(game), random.Random(seed)
    sim.send(reset=seed)
    while (winners := referee.winners()) is None:
        expect("the result", sim.status["result"], None)
        seat, legal = referee.seat(), sorted(referee.legal())
        picks = choose(legal, played, chance, dither=0.3 if seed % 4 == 0 else 0)
        for depth, pick in enumerate(picks):
            ours = [(ask["seat"], sorted(ask["legal"])) for ask in sim.status["waiting"]]
            theirs = sorted({other[depth] for other in legal if other[:depth] == picks[:depth]})
            expect("the legal moves", ours, [(seat, theirs)])
            sim.send(seat=seat, move=pick)
        referee.play(picks)
        played.append(picks)
    result = sim.status["result"]
    expect("the winners", result and result["winners"], winners)
    return str(result["message"])


def check(binary: str, game: str, seeds: range) -> None:
    endings: Counter[str] = Counter()
    plies = 0
    with running(binary, game) as sim:
        for seed in seeds:
            played: list[Picks] = []
            try:
                endings[re.sub(r"\d+", "N", compare(sim, game, seed, played))] += 1
            except (Disagreement, Refused) as disagreement:
                moves = " ".join(pick for picks in played for pick in picks)
                sys.exit(f"{game}, seed {seed}, disagrees on {disagreement}\nafter: {moves}")
            plies += len(played)
    print(f"{game}: {len(seeds)} games and {plies} plies agree")
    for message, count in endings.most_common():
        print(f"{count:>8}  {message}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clix", help="the binary")
    parser.add_argument("--game", choices=SEATS, help="only this one")
    parser.add_argument("--games", type=int, default=300, help="how many of each to play")
    parser.add_argument("--seed", type=int, default=0, help="of the first")
    args = parser.parse_args()
    for game in [args.game] if args.game else SEATS:
        check(args.clix, game, range(args.seed, args.seed + args.games))


if __name__ == "__main__":
    main()
