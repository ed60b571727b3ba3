"""Speaks format 1 of the pipe with no runtime, as programs that were converted by its releases do. It never changes."""

import json
import sys

GAME = {
    "title": "Old",
    "players": [1, 2],
    "vectors": [],
    "raises": [],
    "calls": ["level"],
    "classes": [["&Thing", None, []], ["&Event", None, []], ["Coin", "&Item", [["worth", "double"]]]],
    "variables": [["coin", "Coin"]],
    "handlers": [["count", []]],
}


def ask(request, *changes):
    print(json.dumps([request, changes]), flush=True)
    return "return" in request or json.loads(sys.stdin.readline())["value"]


print("clix-game", json.dumps([1, GAME]), flush=True)
while line := sys.stdin.readline():
    run = json.loads(line)["run"]
    if run == 1:
        ask({"call": ["level", ["Vault", ["", -1]]]}, {"new": [-1, "array"]}, {"fill": [-1, ["@."]]})
        worth = {"set": [[-2, "Coin", "worth"], ["double", "2.5"]]}
        ask({"get": [-2, "&Thing", "name"]}, {"new": [-2, "Coin"]}, worth, {"set": [[0, "", "coin"], ["", -2]]})
    if run == 3:
        key, coin = ask({"get": [0, "", "coin"]})
        ask({"call": ["$print", [f"{key} {ask({'get': [coin, 'Coin', 'worth']})}"]]})
    ask({"return": 0})
