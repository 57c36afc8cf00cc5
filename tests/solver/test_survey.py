import concurrent.futures
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from importlib import import_module

import loky
import pandas as pd
import pytest

from cruel_widget import CruelError, Position, solve, survey
from cruel_widget.surveys.many_deals import for_each_deal
from tests.reference import HARD_DEAL

DEALS = range(40, 60)


def test_records_are_in_order_and_match_solve(capsys):
    result = survey(DEALS)
    table = pd.DataFrame(result.records())
    assert list(table.deal) == list(DEALS)
    assert list(table.positions) == [solve(Position.deal(deal)).positions for deal in DEALS]
    assert result.counts == {"winnable": 19, "lost": 1, "unknown": 0}
    assert "20/20" in capsys.readouterr().err
    # The Wilson interval for 19 of 20.
    assert repr(result).splitlines()[1] == "Win rate 95.00% (95% interval: 76.39% to 99.11%)"


def test_an_undecided_deal_counts_both_ways():
    def interval(deal):
        return survey([1, 2, deal], "aisleriot", budget=5000, progress=False).interval

    assert interval(HARD_DEAL) == (interval(44)[0], interval(3)[1])
    assert interval(44)[1] < interval(3)[1] == pytest.approx(1)


def test_the_work_leaves_this_process():
    pids = for_each_deal(lambda deal: os.getpid(), range(1, 9), None, False)
    assert len(pids) == 8
    assert os.getpid() not in pids


def test_a_broken_executor_is_reported():
    with ThreadPoolExecutor(1, initializer=lambda: 1 / 0) as broken, pytest.raises(BrokenExecutor):
        survey(DEALS, executor=broken, progress=False)


def test_it_runs_in_a_pools_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(survey, [[1, 369]], {"progress": False}).win_rate == 0.5


def test_an_interrupt_leaves_no_process_behind(interrupt_after, tmp_path):
    started = tmp_path / "started"

    def endless(deal):
        started.touch()
        while True:
            pass

    def interrupt_the_work():
        while not started.exists():
            time.sleep(0.05)
        interrupt_after(0)

    before = multiprocessing.active_children()
    threading.Thread(target=interrupt_the_work, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as stop:
        for_each_deal(endless, range(1, 99), None, False)
    assert stop.value.partial == []
    assert set(multiprocessing.active_children()) <= set(before)


@pytest.mark.parametrize(
    ("cores", "limit", "workers"),
    [(8, None, 8), (8, "2.0", 2), (8, "0.5", 1), (3, "16", 3), (8, "0", 8), (8, "lots", 8)],
)
def test_it_starts_no_more_processes_than_a_hub_allows(monkeypatch, cores, limit, workers):
    started = []
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
    # Otherwise a real cgroup on this machine would count too.
    monkeypatch.setattr(os.path, "exists", lambda _: False)
    monkeypatch.delenv("CPU_LIMIT", raising=False)
    if limit:
        monkeypatch.setenv("CPU_LIMIT", limit)
    monkeypatch.setattr(loky, "ProcessPoolExecutor", lambda count, **_: started.append(count))
    survey([1], progress=False)
    assert started == [workers]


def test_it_runs_serially_where_there_are_no_processes(monkeypatch):
    def refuse(*_, **__):
        raise NotImplementedError("no semaphores here")

    expected = survey(DEALS, progress=False).records()
    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    assert survey(DEALS, progress=False).records() == expected


def test_it_runs_without_the_modules_that_pyodide_lacks():
    program = (
        "import sys; sys.modules.update(loky=None, _multiprocessing=None, _posixshmem=None)\n"
        "import cruel_widget; print(cruel_widget.survey([1, 369], progress=False).win_rate)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0.5\n"


def test_a_script_without_a_main_guard_still_finishes_under_spawn(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, cruel_widget\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "print(cruel_widget.survey(range(1, 6), progress=False).counts['winnable'])"
    )
    assert subprocess.check_output([sys.executable, script], text=True, timeout=60) == "5\n"


def test_only_a_few_batches_are_in_flight_and_an_early_interrupt_has_no_rate():
    class Interrupted(concurrent.futures.Executor):
        submitted = 0

        def submit(self, *_):
            self.submitted += 1
            future = concurrent.futures.Future()
            future.set_exception(KeyboardInterrupt())
            return future

    with pytest.raises(KeyboardInterrupt) as stop:
        survey(range(1, 10**7), executor=(executor := Interrupted()), progress=False)
    result = stop.value.partial
    assert executor.submitted <= max(64, 4 * os.cpu_count())
    assert repr(result) == "The survey of cruel was interrupted before any deal was finished."


def test_an_interrupt_keeps_what_is_done_and_leaves_the_executor_running(monkeypatch):
    def solve_until_interrupted(position, **options):
        if position == Position.deal(45):
            raise KeyboardInterrupt
        return solve(position, **options)

    monkeypatch.setattr(
        import_module("cruel_widget.surveys.survey"), "solve", solve_until_interrupted
    )
    with ThreadPoolExecutor(1) as executor:
        with pytest.raises(KeyboardInterrupt) as stop:
            survey(range(40, 140), executor=executor, progress=False)
        assert executor.submit(int, "7").result() == 7
    result, [said] = stop.value.partial, stop.value._render_traceback_()
    assert said.startswith(f"Stopped after {len(result.records())} of 100 deals.")
    assert (result.interrupted, "sys.last_value.partial" in said) == (True, True)
    assert "interrupted" in repr(result)
    assert 45 not in {record["deal"] for record in result.records()}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"deals": 1000}, "such as range"),
        ({"deals": range(1, 10**30)}, "at most 10,000,000"),
        ({"deals": []}, "no deals"),
        ({"deals": range(5)}, "deal"),
        ({"deals": [1], "rules": "kind"}, "names no rules"),
        ({"deals": [1], "budget": 0}, "budget must be"),
        ({"deals": [1], "executor": 4}, "executor must be"),
        ({"deals": [1], "executor": ThreadPoolExecutor}, "executor must be"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(CruelError, match=cause):
        survey(**arguments, progress=False)


INTERRUPTED_SURVEY = """
import _thread, concurrent.futures, multiprocessing, os, signal, time, cruel_widget
signal.signal(signal.SIGINT, signal.default_int_handler)
step = {step}

def interrupted_step(*arguments):
    {step} = step
    result = step(*arguments)
    # A new worker is then loading its modules.
    time.sleep(0.03)
    {interrupt}
    return result

{step} = interrupted_step
try:
    cruel_widget.survey(range(1, 30001), progress=False)
except KeyboardInterrupt as stop:
    print(stop.partial.interrupted)
print(multiprocessing.active_children(), signal.getsignal(signal.SIGINT).__name__)
"""
STEPS = {
    "as a worker starts": "multiprocessing.process.BaseProcess.start",
    "with the futures locked": "concurrent.futures._base._AcquireFutures.__enter__",
    "after a result": "concurrent.futures.Future.result",
}
INTERRUPTS = {"this process": "_thread.interrupt_main()"}
if os.name == "posix":
    INTERRUPTS["the workers too"] = "os.killpg(0, signal.SIGINT)"


@pytest.mark.parametrize("who", INTERRUPTS)
@pytest.mark.parametrize("when", STEPS)
def test_an_interrupted_survey_prints_no_traceback_and_ends_its_workers(when, who):
    text = INTERRUPTED_SURVEY.format(step=STEPS[when], interrupt=INTERRUPTS[who])
    program = [sys.executable, "-c", text]
    ran = subprocess.run(program, capture_output=True, text=True, start_new_session=True)
    assert (ran.stdout, ran.stderr) == ("True\n[] default_int_handler\n", "")


def test_it_runs_on_another_thread_than_the_main_one():
    with ThreadPoolExecutor(1) as beside:
        assert beside.submit(survey, [1, 369], progress=False).result().win_rate == 0.5


def test_a_callers_pool_still_hears_an_interrupt_after_a_survey():
    program = """
import concurrent.futures, signal, cruel_widget
signal.signal(signal.SIGINT, signal.default_int_handler)
with concurrent.futures.ProcessPoolExecutor(1) as pool:
    cruel_widget.survey(range(1, 5), executor=pool, progress=False)
    print(repr(pool.submit(signal.raise_signal, signal.SIGINT).exception()))
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert said == "KeyboardInterrupt()\n"
