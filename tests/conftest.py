import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=80)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--all-depths", action="store_true", help="count positions to all 12 reference depths"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The browser tests mostly wait, so they share one worker, and the rest run beside them.
    for item in items:
        item.add_marker(pytest.mark.xdist_group("lab" if "lab" in item.fixturenames else "plain"))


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
