"""Plays the bot, through `clix sim`, against random play and against OpenSpiel's search."""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from functools import partial

import pyspiel

from referees import OpenSpiel
from sim import Sim, running

# The exploration constant of OpenSpiel's own examples.
EXPLORATION = 2.0
MEMORY_MB = 1000
RANDOM_GAMES = ("tic-tac-toe", "four-in-a-row", "sea-battle", "crazy-eights")

# Given the moves so far and its legal ones, chooses one.
Player = Callable[[list[str], list[str]], str]


def random_player(seed: int) -> Player:
    chance = random.Random(seed)
    return lambda _played, legal: chance.choice(legal)


def open_spiel_player(game: str, playouts: int, seed: int) -> Player:
    referee = OpenSpiel(game)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    solve, verbose = True, False
    bot = pyspiel.MCTSBot(
        referee.state.get_game(), evaluator, EXPLORATION, playouts, MEMORY_MB, solve, seed, verbose
    )

    def choose(played: list[str], _legal: list[str]) -> str:
        for move in played[len(referee.state.history()) :]:
            referee.play((move,))
        return referee.move(bot.step(referee.state))

    return choose


def play(sim: Sim, seat: str, other: Player, playouts: int, seed: int) -> str:
    """Gives how the game ended for the bot."""
    sim.send(reset=seed)
    played: list[str] = []
    while not sim.status["result"]:
        ask = sim.status["waiting"][0]
        if ask["seat"] == seat:
            move = sim.ask(bot=seat, effort=playouts, seed=1000 * seed + len(played))["move"]
        else:
            move = other(played, ask["legal"])
        sim.send(seat=ask["seat"], move=move)
        played.append(move)
    winners = sim.status["result"]["winners"]
    return "won" if seat in winners else "lost" if winners else "drawn"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clix", help="the binary")
    parser.add_argument("--games", type=int, default=200, help="of each pairing")
    parser.add_argument("--playouts", type=int, default=1000, help="for each move, on both sides")
    parser.add_argument("--game", help="only this one")
    args = parser.parse_args()

    pairings: list[tuple[str, str, Callable[[int], Player]]] = [
        *((game, "random play", random_player) for game in RANDOM_GAMES),
        *(
            (game, "OpenSpiel", partial(open_spiel_player, game, args.playouts))
            for game in ("tic-tac-toe", "four-in-a-row")
        ),
    ]
    print("| Game | Against | Won | Drawn | Lost | Score |\n|---|---|--:|--:|--:|--:|")
    for game, name, other in pairings:
        if args.game not in (None, game):
            continue
        with running(args.clix, game) as sim:
            seats = [seat["name"] for seat in sim.ask(view=None)["view"]["seats"]]
            ends = Counter(
                play(sim, seats[seed % len(seats)], other(seed + 1), args.playouts, seed)
                for seed in range(args.games)
            )
        score = (ends["won"] + ends["drawn"] / 2) / args.games
        print(f"| {game} | {name} | {ends['won']} | {ends['drawn']} | {ends['lost']} | {score:.0%} |", flush=True)


if __name__ == "__main__":
    main()
