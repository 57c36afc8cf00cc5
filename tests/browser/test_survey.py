import re

import pytest
from playwright.sync_api import expect

SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"


@pytest.mark.jupyterlab
@pytest.mark.usefixtures("spent_kernel")
def test_a_survey_under_spawn_shows_a_bar_and_is_stopped_by_the_stop_button(notebook):
    notebook.run(f"{SPAWN}; from cruel_widget import *")
    # A solve in the kernel itself would fail, so every result comes from a worker.
    notebook.run("import sys; sys.modules['cruel_widget.surveys.survey'].solve = None")
    notebook.page.evaluate(
        "code => { liveLab.runOnlyCell(code) }", "survey(range(1, 10**5)); went_on = True"
    )
    output = notebook.page.locator(".jp-Notebook .jp-OutputArea")
    expect(output.locator(".progress-bar")).to_be_attached(timeout=30_000)
    expect(output).to_contain_text(re.compile(r"\s[1-9]\d\d+/99999"), timeout=60_000)
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text(re.compile(r"Stopped after [\d,]+ of 99,999 deals"))
    assert not re.search("Traceback|Error", output.inner_text())
    assert 100 <= notebook.value("len(sys.last_value.partial.records())") < 99_999
    assert notebook.value("'went_on' in globals()") is False
