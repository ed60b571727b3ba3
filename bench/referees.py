"""Other people's implementations of the classic games, made to speak in clix's moves."""

import re
from typing import Protocol

import chess
import pyspiel

OPEN_SPIEL_NAMES = {
    "tic-tac-toe": "tic_tac_toe",
    "four-in-a-row": "connect_four",
    "reversi": "othello",
    "checkers": "checkers",
    "chess": "chess",
}
SEATS = {
    "tic-tac-toe": ("x", "o"),
    "four-in-a-row": ("red", "yellow"),
    "reversi": ("black", "white"),
    "checkers": ("dark", "light"),
    "chess": ("white", "black"),
}

# A ply as clix takes it: one pick, or two for a promotion.
Picks = tuple[str, ...]


class Referee(Protocol):
    def seat(self) -> str: ...

    def legal(self) -> list[Picks]: ...

    def play(self, picks: Picks) -> None: ...

    def winners(self) -> list[str] | None:
        """None while the game goes on, and nobody for a draw."""


def step(squares: str) -> str:
    """`e2e4` as `4,6>4,4`."""
    places = re.findall("([a-h])([1-8])", squares)
    return ">".join(f"{ord(file) - ord('a')},{8 - int(rank)}" for file, rank in places)


class OpenSpiel:
    """Any of the games but chess."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.state = pyspiel.load_game(OPEN_SPIEL_NAMES[game]).new_initial_state()

    def move(self, action: int) -> str:
        match self.game:
            case "tic-tac-toe":
                return f"{action % 3},{action // 3}"
            case "four-in-a-row":
                return f"{action},{5 - self.state.history().count(action)}"
            case "reversi":
                return "pass" if action == 64 else f"{action % 8},{action // 8}"
            case _:
                return step(self.state.action_to_string(action))

    def actions(self) -> dict[Picks, int]:
        return {(self.move(action),): action for action in self.state.legal_actions()}

    def seat(self) -> str:
        return SEATS[self.game][int(self.state.current_player())]

    def legal(self) -> list[Picks]:
        return list(self.actions())

    def play(self, picks: Picks) -> None:
        self.state.apply_action(self.actions()[picks])

    def winners(self) -> list[str] | None:
        if not self.state.is_terminal():
            return None
        return [seat for seat, gain in zip(SEATS[self.game], self.state.returns(), strict=True) if gain > 0]


class PythonChess:
    def __init__(self) -> None:
        self.board = chess.Board()

    def moves(self) -> dict[Picks, chess.Move]:
        def picks(move: chess.Move) -> Picks:
            promotion = [chess.piece_name(move.promotion)] if move.promotion else []
            return (step(move.uci()), *promotion)

        return {picks(move): move for move in self.board.legal_moves}

    def seat(self) -> str:
        return chess.COLOR_NAMES[self.board.turn]

    def legal(self) -> list[Picks]:
        return list(self.moves())

    def play(self, picks: Picks) -> None:
        self.board.push(self.moves()[picks])

    def winners(self) -> list[str] | None:
        board = self.board
        if board.is_checkmate():
            return [chess.COLOR_NAMES[not board.turn]]
        claimed = board.is_repetition(3) or board.halfmove_clock >= 100
        return [] if claimed or board.is_stalemate() or board.is_insufficient_material() else None


def referee_for(game: str) -> Referee:
    if game == "chess":
        return PythonChess()
    return OpenSpiel(game)
