"""Tasks for the tests of workers, in a module that a spawned process can import."""

import os
import time
from pathlib import Path

from workbench.core import DocumentError, Progress, Text
from workbench.core.workers import MemoryBudget, Worker


def identify(link):
    return os.getpid(), link.memory_limit, link.cancelled


def count(link):
    for number in range(3):
        link.report(number)
    return "counted"


def wait_for_cancel(link):
    link.report("started")
    while not link.cancelled:
        time.sleep(0.001)
    link.report("stale")
    return "stale"


def ignore_cancel(link):
    link.report(os.getpid())
    time.sleep(600)


def die(link):
    os._exit(9)


def run_out_of_memory(link):
    raise MemoryError


def refuse(link):
    raise DocumentError(Text("no {what}", what="luck"), path=Path("a.xsb"))


def have_a_bug(link):
    return 1 // 0


def be_a_parent():
    worker = Worker(MemoryBudget(1))
    worker.run(ignore_cancel, 1, Progress(), lambda pid: print(pid, flush=True))
