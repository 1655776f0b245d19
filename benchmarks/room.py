"""Measure a room's server on the loopback: first loads, then many simulated pairs at work.

It needs npm install. A simulated pair calls as the page does: once a second, and after each run.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from secrets import token_hex
from statistics import median, quantiles

import psutil
from aiohttp import ClientSession, TCPConnector

from dice_dojo.kit.kit import Kit

NODE_MODULES = Path(__file__).resolve().parents[1] / "node_modules"
KATA = Kit().kata("yacht")
CODE = KATA.solution()
RUN_SECONDS = 5
BOARD_SECONDS = 0.4  # The board's pause between two requests.


class Trial:
    def __init__(self, session: ClientSession, urls: dict[str, str], server: int) -> None:
        self.session, self.join_url, self.board_url = session, urls["Join"], urls["Board"]
        self.base = self.join_url.rpartition("/")[0]
        self.server, self.most_memory = psutil.Process(server), 0
        self.made: dict[str, list[float]] = {}  # When each pair made each of its runs.
        self.seen: dict[str, list[float]] = {}  # When the board first had it.

    async def watch_memory(self) -> None:
        while True:
            self.most_memory = max(self.most_memory, self.server.memory_info().rss)
            await asyncio.sleep(0.05)

    async def get(self, url: str) -> bytes:
        async with self.session.get(url) as reply:
            return await reply.read()

    async def post(self, url: str, body: object) -> None:
        async with self.session.post(url, json=body) as reply:
            await reply.read()

    async def first_load(self) -> int:
        """The bytes of the page and of its Python."""
        page = await self.get(self.join_url)
        paths = re.findall(r'data-url="(.+?)"', page.decode())
        parts = await asyncio.gather(*(self.get(self.base + path) for path in paths))
        return len(page) + sum(map(len, parts))

    async def pair(self, number: int, seconds: int) -> None:
        names, token = f"s{number:03}", token_hex(16)
        self.made[names], self.seen[names] = [], []
        await asyncio.sleep(random.Random(number).uniform(0, RUN_SECONDS))
        await self.post(f"{self.join_url}/join", {"token": token, "names": names})
        began = time.monotonic()
        for second in range(seconds):
            await asyncio.sleep(began + second - time.monotonic())
            body: dict[str, object] = {"token": token}
            if second % RUN_SECONDS == 0:
                self.made[names].append(began + second)
                body["run"] = made_up_run(second, passed=number % len(KATA.core))
            await self.post(f"{self.base}/sync", body)

    async def follow_board(self) -> None:
        while True:
            for pair in json.loads(await self.get(f"{self.board_url}/state"))["pairs"]:
                seen = self.seen[pair["names"]]
                seen += [time.monotonic()] * (pair["runs"] - len(seen))
            await asyncio.sleep(BOARD_SECONDS)


def made_up_run(second: int, passed: int) -> dict[str, object]:
    ids = [stage.id for stage in KATA.core]
    return {
        "id": token_hex(16),
        "seconds": second,
        "colour": "red",
        "passed": ids[:passed],
        "stage": ids[passed],
        "mistake": "any_triple",
        "failure": "",
        "message": "A message. " * 40,
        "code": f"{CODE}# {second}\n",
        "tests": CODE,
    }


async def measure(urls: dict[str, str], server: int, pairs: int, seconds: int) -> None:
    async with ClientSession(connector=TCPConnector(limit=0), raise_for_status=True) as session:
        trial = Trial(session, urls, server)
        memory = asyncio.create_task(trial.watch_memory())
        began = time.monotonic()
        sizes = await asyncio.gather(*(trial.first_load() for _ in range(30)))
        print(f"30 first loads of {sizes[0] / 10**6:.1f} MB: {time.monotonic() - began:.1f} s")

        board = asyncio.create_task(trial.follow_board())
        await asyncio.gather(*(trial.pair(number, seconds) for number in range(pairs)))
        await asyncio.sleep(2)
        await trial.get(f"{urls['Board']}/retrospective")
        board.cancel()
        memory.cancel()
    made = sum(map(len, trial.made.values()))
    delays = [
        seen - due
        for names in trial.made
        for due, seen in zip(trial.made[names], trial.seen[names], strict=False)
    ]
    print(f"{pairs} pairs made {made:,} runs. Lost: {made - len(delays)}")
    slowest = quantiles(delays, n=20)[-1]
    print(f"From run to board: median {median(delays):.2f} s, 95th percentile {slowest:.2f} s")
    print(f"The server's most memory: {trial.most_memory / 10**6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "dice_dojo", "room", KATA.name, "--out", folder]
        command += ["--host", "127.0.0.1", "--port", "0", "--runtime", str(NODE_MODULES)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                urls = dict(server.stdout.readline().strip().split(": ") for _ in range(3))
                asyncio.run(measure(urls, server.pid, options.pairs, options.seconds))
            finally:
                server.terminate()
                server.communicate()


if __name__ == "__main__":
    main()
