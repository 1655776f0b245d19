"""The worker's loop: pickled requests in, JSON replies out, each behind its length."""

import gc
import io
import json
import os
import pickle
import random
import sys
from pathlib import Path
from typing import NoReturn

from dice_dojo.judge.inside.board import Board
from dice_dojo.judge.inside.student import Student

BOARD, SCRATCH, READY = "board", "scratch", b"!"


def open_board(folder: Path) -> Board:
    with (folder / BOARD).open("r+b") as file:
        return Board(file)


def serve(requests: int, replies: int, board: Board, scratch: Path) -> NoReturn:
    os.chdir(scratch)
    sys.path.append(str(scratch))
    sys.dont_write_bytecode = True
    sys.argv = ["submission"]
    gc.set_threshold(20_000)  # A suite's inputs are many lists, and none of them is garbage.
    sys.setrecursionlimit(10_000)  # A suite may go deeper than the student's own tries did.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    sys.stdin = io.StringIO()
    student, pid = Student(board), os.getpid()
    random.seed(0)  # Code that draws random numbers gets the same mark on every run.
    reader, writer = os.fdopen(requests, "rb"), os.fdopen(replies, "wb")
    output = io.TextIOWrapper(board, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
    try:
        os.write(replies, READY)
        while size := int.from_bytes(reader.read(4), "little"):
            method, arguments = pickle.loads(reader.read(size))
            board.clear()
            sys.stdout = sys.stderr = output
            reply = json.dumps(getattr(student, method)(**arguments)).encode("ascii")
            if os.getpid() != pid:  # The student's code forked, and this is the copy.
                break
            writer.write(len(reply).to_bytes(4, "little") + reply)
            writer.flush()
    finally:
        os._exit(0)


def main(folder: str) -> NoReturn:
    """A worker started afresh, on any system, talking over its standard input and output."""
    serve(os.dup(0), os.dup(1), open_board(Path(folder)), Path(folder) / SCRATCH)
