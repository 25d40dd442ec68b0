import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.core import worker_tasks as tasks
from workbench.core import CancelledError, DocumentError, Progress
from workbench.core.workers import MemoryBudget, Worker, WorkerLostError

PATIENCE = 120


@pytest.fixture(scope="module")
def worker():
    worker = Worker(MemoryBudget(100))
    yield worker
    worker.close()


def pid_of(worker):
    return worker.run(tasks.identify, 1, Progress())[0]


def test_jobs_run_in_one_other_process_within_the_budget(worker):
    pid, memory, cancelled = worker.run(tasks.identify, 500, Progress())
    assert (memory, cancelled) == (100, False)
    assert pid == pid_of(worker) != os.getpid()


def test_reports_arrive_in_order_before_the_result(worker):
    reports = []
    assert worker.run(tasks.count, 1, Progress(), reports.append) == "counted"
    assert reports == [0, 1, 2]


def test_a_cancelled_job_leaves_nothing_for_the_next(worker):
    before, progress, reports = pid_of(worker), Progress(), []
    with pytest.raises(CancelledError):
        worker.run(tasks.wait_for_cancel, 1, progress, lambda _: progress.cancel())
    assert worker.run(tasks.identify, 1, Progress(), reports.append)[:3] == (before, 1, False)
    assert reports == []


def test_errors_cross_over_and_the_process_lives_on(worker):
    before = pid_of(worker)
    with pytest.raises(DocumentError, match=r"a\.xsb: no luck"):
        worker.run(tasks.refuse, 1, Progress())
    with pytest.raises(WorkerLostError, match="out of memory"):
        worker.run(tasks.run_out_of_memory, 1, Progress())
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.run(tasks.have_a_bug, 1, Progress())
    assert pid_of(worker) == before


def test_a_dead_worker_ends_only_its_job(worker):
    before = pid_of(worker)
    with pytest.raises(WorkerLostError):
        worker.run(tasks.die, 100, Progress())
    assert worker.run(tasks.identify, 100, Progress())[0] != before


def test_neither_cancel_nor_close_waits_for_a_task_that_cannot_stop():
    worker, progress = Worker(MemoryBudget(1), background=True), Progress()
    with pytest.raises(CancelledError):
        worker.run(tasks.ignore_cancel, 1, progress, lambda _: progress.cancel())
    with ThreadPoolExecutor() as pool:
        queued = pool.submit(pid_of, worker)
        worker.close()
        assert isinstance(queued.exception(PATIENCE), CancelledError)


def test_a_job_waits_for_its_part_of_the_memory():
    budget, granted = MemoryBudget(100), threading.Event()

    def take(amount, progress):
        with budget.lease(amount, progress):
            granted.set()

    with ThreadPoolExecutor() as pool:
        with budget.lease(70, Progress()):
            patient, impatient = Progress(), Progress()
            waiting = pool.submit(take, 40, patient)
            leaving = pool.submit(take, 31, impatient)
            assert not granted.wait(0.05)
            impatient.cancel()
            assert isinstance(leaving.exception(PATIENCE), CancelledError)
        waiting.result(PATIENCE)
    assert granted.is_set()


def test_a_worker_dies_with_its_parent():
    script = "from tests.core.worker_tasks import be_a_parent; be_a_parent()"
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=root) as run:
        assert int(run.stdout.readline()) != run.pid
        run.kill()
        # The worker holds the same pipe, which therefore closes only when it has gone too.
        assert run.communicate(timeout=PATIENCE)[0] == b""
