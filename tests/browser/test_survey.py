import re

import pytest
from playwright.sync_api import expect

SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"


@pytest.mark.jupyterlab
@pytest.mark.usefixtures("spent_kernel")
def test_a_survey_under_spawn_shows_a_bar_and_survives_the_stop_button(notebook):
    notebook.run(f"{SPAWN}; from cruel_widget import *")
    # A solve in the kernel itself would fail, so every result comes from a worker.
    notebook.run("import sys; sys.modules['cruel_widget.surveys.survey'].solve = None")
    notebook.page.evaluate(
        "code => { liveLab.runOnlyCell(code) }", "s = survey(range(1, 10**5)); s"
    )
    output = notebook.page.locator(".jp-Notebook .jp-OutputArea")
    expect(output.locator(".progress-bar")).to_be_attached(timeout=30_000)
    expect(output).to_contain_text(re.compile(r"\s[1-9]\d\d+/99999"), timeout=60_000)
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("then interrupted")
    assert not re.search("Traceback|Error", output.inner_text())
    assert 100 <= notebook.value("len(s.records())") < 99_999
