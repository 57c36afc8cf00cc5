import _thread
import gc
import signal
import threading

import pytest
from hypothesis import settings

from scripts.time_limit import time_limit

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=80)
settings.load_profile("seeded")
SLOWEST_FILES = {"test_lessons.py", "test_lesson.py", "test_limits.py", "test_faults.py"}


@pytest.fixture(scope="session")
def browser():
    # Imported here, so that the widgets' tests also run where there is no Playwright.
    from playwright.sync_api import expect

    from scripts.live_lab import running_browser

    expect.set_options(timeout=15_000)
    with running_browser() as browser:
        yield browser


@pytest.fixture(scope="module", autouse=True)
def short_garbage_collections():
    """Otherwise each collection would go through every position that earlier modules cached."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def interrupt_after():
    """A function that presses Ctrl+C after so many seconds."""
    # A shell's background job ignores Ctrl+C, and so does each Python that it starts.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda seconds: threading.Timer(seconds, _thread.interrupt_main).start()
    signal.signal(signal.SIGINT, earlier)


def pytest_addoption(parser):
    parser.addoption(
        "--all-depths", action="store_true", help="count positions to all 12 reference depths"
    )
    parser.addoption("--quick", action="store_true", help="leave out the tests that are slow")
    parser.addoption("--hosts", action="store_true", help="also run tests/hosts and the soak tests")


def pytest_ignore_collect(collection_path, config):
    is_unwanted = collection_path.name == "hosts" and not config.getoption("--hosts")
    is_slow = collection_path.name in ("browser", "test_lessons.py")
    return is_unwanted or (is_slow and config.getoption("--quick")) or None


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("--hosts"):
        terminalreporter.write_line("Soak tests, other hosts and fresh installs need --hosts.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--hosts"):
        items[:] = [item for item in items if not item.get_closest_marker("soak")]

    # Each file runs on one worker. The slow ones start first, so that the workers end together.
    def start(item):
        is_slow = item.path.parent.name == "hosts" or item.path.name in SLOWEST_FILES
        return not is_slow, item.path.parent.name != "browser"

    items.sort(key=start)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    marker = item.get_closest_marker("time_limit")
    with time_limit(item.name, minutes=marker.kwargs["minutes"] if marker else 10):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


def fail_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report
