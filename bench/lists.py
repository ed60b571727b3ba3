"""Times the site's lists with 10,000 games and a million matches, against a site a hundredth of that size."""

import argparse
import http.client
import json
import os
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

LISTS = {
    "catalogue": "/api/catalogue",
    "its 200th page, by title": "/api/catalogue?order=title&skip=4800",
    "search for two words": "/api/catalogue?q=castle+7",
    "one tag": "/api/catalogue?tag=tag7",
    "all tags": "/api/tags",
    "lobby": "/api/lobby",
    "one game's lobby": "/api/lobby?game=chess",
    "my matches": "/api/me/matches",
    "history": "/api/me/matches?over=true",
    "history, far back": "/api/me/matches?over=true&before=2000",
    "leaderboard": "/api/games/-/chess/leaders",
}


def filling(games: int, matches: int, users: int) -> list[str]:
    """Statements for either database. Half of the matches are chess, and the user who asks sits in one of 50."""

    def rows(table: str, count: int, select: str) -> str:
        numbers = f"WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
        return f"{numbers} INSERT INTO {table} SELECT {select} FROM n"

    chess = "(SELECT key FROM games WHERE name = 'chess')"
    version, later = "(SELECT MIN(hash) FROM versions)", int(time.time() * 1000) + 3_600_000
    words = "'A castle, a maze and ' || i || ' ways out of it, for friends on any phone.'"
    won = """'{"waiting":[],"result":{"winners":["white"],"message":"white wins"},"free":0}'"""
    going = """'{"waiting":["white"],"result":null,"free":0}'"""
    vacancy = """'{"free":1,"here":1,"names":["someone"],"users":[2]}'"""
    is_over = "i % 30 > 0"
    return [
        rows("users (id, name, folded, handle_id, created_at)", users, "i + 1, 'user' || i, 'user' || i, 1, i"),
        rows(
            "games (key, name, owner_id, is_listed, popularity, created_at, updated_at, title, kinds, tags, search, current, description)",
            games,
            f"i + 100, 'user1/game' || i, 2 + i % {users}, TRUE, i * 7919 % 5000, i, i, 'Game ' || i * 7919 % 10007, ' board ', "
            f"' tag' || i % 300 || ' kind' || i % 11 || ' ', LOWER(' game ' || {words}), 1, {words}",
        ),
        rows("releases", games, f"i + 100, 1, {version}, 1000, i, '', (SELECT MIN(info) FROM releases)"),
        rows(
            "matches (key, id, epoch, version, seed, phase, created_at, written_at, game_key, standing, vacancy, vacant_until)",
            matches,
            f"i, 'match' || i, 0, {version}, i, CASE WHEN {is_over} THEN 'finished' ELSE 'open' END, i, i, "
            f"CASE WHEN i % 2 = 0 THEN {chess} ELSE 101 + i % {games} END, CASE WHEN {is_over} THEN {won} ELSE {going} END, "
            f"CASE WHEN i % 990 = 0 THEN {vacancy} END, CASE WHEN i % 990 = 0 THEN {later} END",
        ),
        *(
            rows(
                "seats (match_key, name, token_hash, reserved, user_id, is_over)",
                matches,
                f"i, '{seat}', (SELECT hash FROM credentials LIMIT 1), FALSE, {user}, {is_over}",
            )
            for seat, user in (("white", f"CASE WHEN i % 50 = 0 THEN 1 ELSE 2 + i % {users} END"), ("black", f"2 + i * 31 % {users}"))
        ),
        rows("ratings", users, f"{chess}, i + 1, 1000 + i * 7919 % 1000, 20, 10"),
    ]


@contextmanager
def serving(binary: str, database: str) -> Iterator[str]:
    command = [binary, "serve", "--port", "0", "--rate-limit", "off", "--log-level", "warn", "--database", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().split("//")[1].strip()
        finally:
            server.terminate()


def ask(link: http.client.HTTPConnection, path: str, cookie: str = "", body: object = None) -> tuple[bytes, str]:
    link.request("POST" if body else "GET", path, json.dumps(body) if body else None, {"Cookie": cookie})
    response = link.getresponse()
    text = response.read()
    if response.status > 299:
        raise SystemExit(f"{path} answered {response.status}: {text!r}")
    return text, response.getheader("Set-Cookie", "").split(";")[0]


def measure(binary: str, database: str, execute: Callable[[list[str]], None], scale: int, rounds: int) -> list[float]:
    """The milliseconds that starting takes, and the median of each list."""
    with serving(binary, database) as address:
        link = http.client.HTTPConnection(address)
        _, cookie = ask(link, "/api/accounts", body={"name": "asker", "password": "a long password"})
        token = json.loads(ask(link, "/api/me/tokens", cookie, {"label": "bench"})[0])["secret"]
        publish = [binary, "publish", "reversi", "--to", f"http://{address}", "--token", token]
        subprocess.run(publish, check=True, capture_output=True)
        ask(link, "/api/catalogue")
    execute(filling(100 * scale, 10_000 * scale, 1000 * scale))
    began = time.perf_counter()
    with serving(binary, database) as address:
        link = http.client.HTTPConnection(address)
        ask(link, "/api/matches", body={"game": "chess"})
        starting = 1000 * (time.perf_counter() - began)

        def timed(path: str) -> float:
            start = time.perf_counter()
            ask(link, path, cookie)
            return 1000 * (time.perf_counter() - start)

        return [starting, *(statistics.median(timed(path) for _ in range(rounds)) for path in LISTS.values())]


def on_sqlite(binary: str, scale: int, rounds: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "clix.db"

        def execute(statements: list[str]) -> None:
            database = sqlite3.connect(file)
            database.executescript(";\n".join(["BEGIN", *statements, "COMMIT"]))
            database.close()

        return measure(binary, f"sqlite:{file}", execute, scale, rounds)


def on_postgres(binary: str, scale: int, rounds: int) -> list[float]:
    server = os.environ["CLIX_TEST_POSTGRES"]
    own = f"{server.rpartition('/')[0]}/lists{scale}"

    def psql(url: str, statements: list[str]) -> None:
        subprocess.run(["psql", "-q", "-v", "ON_ERROR_STOP=1", url], input=";\n".join(statements), text=True, check=True)

    psql(server, [f"CREATE DATABASE lists{scale}"])
    try:
        # Its autovacuum would have done this on a site that grew.
        return measure(binary, own, lambda statements: psql(own, [*statements, f"SELECT setval(pg_get_serial_sequence('matches', 'key'), {10_000 * scale}) \\g /dev/null\nVACUUM ANALYZE"]), scale, rounds)
    finally:
        psql(server, [f"DROP DATABASE lists{scale} WITH (FORCE)"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--rounds", type=int, default=21)
    args = parser.parse_args()
    columns = [on(args.binary, scale, args.rounds) for on in (on_sqlite, on_postgres) for scale in (1, 100)]
    print("| List | SQLite, ms | Against the small site | PostgreSQL, ms | Against the small site |\n|---|--:|--:|--:|--:|")
    for name, *times in zip(["from starting to a new match", *LISTS], *columns):
        cells = (f"{large:.1f} | {large / small:.1f}×" for small, large in zip(times[::2], times[1::2]))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
