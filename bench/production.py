"""Measures a site in production: many open matches, a cluster, a hostile game, and a soak. Linux only."""

import argparse
import http.client
import json
import os
import resource
import signal
import socket
import statistics
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

GAMES = Path(__file__).parent / "hostile"


@dataclass
class Node:
    binary: str
    process: subprocess.Popen[str]
    address: str

    def megabytes(self) -> float:
        """Resident, without mapped files such as the program's code."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("RssAnon:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def load(self, game: str, matches: int, rate: float, seconds: int, players: int = 2) -> subprocess.Popen[bytes]:
        flags = f"--game {game} --matches {matches} --players {players} --rate {rate} --seconds {seconds} --json"
        return subprocess.Popen([self.binary, "load", f"http://{self.address}", *flags.split()], stdout=subprocess.PIPE)

    def link(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(self.address)


@contextmanager
def serving(binary: str, *flags: str) -> Iterator[Node]:
    with tempfile.TemporaryDirectory() as data:
        command = [binary, "serve", "--port", "0", "--rate-limit", "off", "--log-level", "error", "--data", data, "--games", str(GAMES)]
        with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            try:
                yield Node(binary, process, process.stdout.readline().split("//")[1].strip())
            finally:
                process.kill()


def report(load: subprocess.Popen[bytes]) -> Any:
    return json.loads(load.communicate()[0])


def post(link: http.client.HTTPConnection, path: str, body: object, token: str = "") -> Any:
    """Asks until the answer is final."""
    while True:
        link.request("POST", f"/api/matches{path}", json.dumps(body), {"Authorization": f"Bearer {token}"})
        response = link.getresponse()
        answer = json.load(response)
        if response.status < 300:
            return answer
        if response.status != 503:
            raise SystemExit(f"{path} answered {response.status}: {answer}")


def matches(binary: str, seconds: int) -> None:
    """Chess, with a socket for each player who moves every ten seconds if it is their turn. The limit on open files may allow fewer."""
    print("| Open matches | Database | Moves a second | Memory, MB | CPU-seconds a second | Median, ms | 99%, ms |\n|--:|---|--:|--:|--:|--:|--:|")
    most = min(10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1] // 2 - 50)
    for count, name in [(1000, "SQLite"), (most, "SQLite"), (most, "PostgreSQL")]:
        with serving(binary, *(["--database", os.environ["CLIX_TEST_POSTGRES"]] if name != "SQLite" else [])) as node:
            load, samples = node.load("chess", count, 0.1, seconds), []
            while load.poll() is None:
                samples.append((node.megabytes(), node.cpu_seconds()))
                time.sleep(1)
            figures, span = report(load), seconds - 8
            (_, before), (memory, after) = samples[-4 - span], samples[-4]
            median, slow = figures["latency"]
            print(f"| {count:,} | {name} | {figures['moves'] / seconds:.0f} | {memory:.0f} | {(after - before) / span:.2f} | {median:.1f} | {slow:.1f} |", flush=True)


def cluster(binary: str, seconds: int) -> None:
    """One client moves in one match, at its owner and then through the other node. Then the owner goes."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--database", os.environ["CLIX_TEST_POSTGRES"], "--nats", f"nats://127.0.0.1:{port}"]
    with ExitStack() as stack:
        nats = stack.enter_context(subprocess.Popen(["nats-server", "-a", "127.0.0.1", "-p", str(port)], stderr=subprocess.DEVNULL))
        stack.callback(nats.kill)
        time.sleep(1)
        other = stack.enter_context(serving(binary, *flags))
        for ending in [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP] * 3:
            with serving(binary, *flags) as owner:
                near, far = owner.link(), other.link()
                path = "/" + post(near, "", {"game": "calm"})["id"]
                token = post(near, f"{path}/seats/a", {})["token"]

                def timed(link: http.client.HTTPConnection) -> float:
                    start = time.perf_counter()
                    post(link, f"{path}/moves", {"id": uuid.uuid4().hex, "move": "1"}, token)
                    return time.perf_counter() - start

                here, there = (1000 * statistics.median(times) for times in zip(*((timed(near), timed(far)) for _ in range(10 * seconds))))
                owner.process.send_signal(ending)
                time.sleep(0.01)
                print(f"A move takes {here:.2f} ms, and {there:.2f} ms forwarded: {there / here:.2f}×. After {ending.name}, {timed(far):.1f} s.", flush=True)


def hostile(binary: str, seconds: int) -> None:
    """50 matches of chess, beside 20 of a game that takes all that it can."""
    print("| Beside | Median, ms | 99%, ms |\n|---|--:|--:|")
    for game in ["", *sorted(path.stem for path in GAMES.iterdir() if path.stem != "calm")]:
        with serving(binary) as node:
            others = [node.load(game, 20, 5, seconds + 60, players=1)] if game else []
            time.sleep(2 * len(others))
            median, slow = report(node.load("chess", 50, 2, seconds))["latency"]
            print(f"| {game or 'nothing'} | {median:.1f} | {slow:.1f} |{'' if all(load.poll() is None for load in others) else ' It ended early.'}", flush=True)
            for load in others:
                load.kill()


def soak(binary: str, seconds: int) -> None:
    """Matches that begin and end, a crowd and action games."""
    with serving(binary) as node:
        work = [("tic-tac-toe", 40, 1, 2), ("crazy-eights", 10, 1, 3), ("town", 1, 2, 50), ("squareball", 3, 3, 2)]
        loads = [node.load(game, count, rate, seconds, players) for game, count, rate, players in work]
        for tenth in range(1, 11):
            time.sleep(seconds / 10 - 0.1)
            print(f"{tenth * seconds / 600:.0f} min: {node.megabytes():.0f} MB", flush=True)
        reports = [report(load) for load in loads]
        print(f"{sum(own['moves'] for own in reports):,} moves, and {sum(own['finished'] for own in reports):,} matches finished.")


def main() -> None:
    parts = {"matches": (matches, 20), "cluster": (cluster, 30), "hostile": (hostile, 8), "soak": (soak, 1200)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seconds", type=int)
    args = parser.parse_args()
    measure, usual = parts[args.part]
    measure(args.binary, args.seconds or usual)


if __name__ == "__main__":
    main()
