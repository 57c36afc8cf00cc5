import pytest

from cruel_widget import CruelWidget, Position
from scripts.live_lab import running_lab
from scripts.live_notebook import write_notebook
from tests.browser.board import READ_PILES
from tests.hosts.webkit import DOWN, UP, running_webkit
from tests.reference import A_DOZEN

RIGHT_ARROW = "\ue014"


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with running_webkit(tmp_path_factory.mktemp("webkit")) as webkit:
        yield webkit


@pytest.fixture(scope="module")
def show(webkit):
    with running_lab(browser=None) as lab:

        def show(widget):
            name = f"{widget.partition('(')[0]}.ipynb"
            write_notebook(lab.folder / name, f"from cruel_widget import *; {widget}")
            webkit.command("/url", url=lab.address_of(name))
            kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            webkit.wait_for(f"{kernel}?.connectionStatus === 'connected'")
            # The status stays "unknown" if the page missed the kernel's first one, so ask again.
            webkit.run(f"{kernel}.requestKernelInfo()")
            webkit.wait_for(f"{kernel}.status === 'idle'")
            webkit.run("jupyterapp.commands.execute('notebook:run-all-cells')")
            webkit.wait_for("document.querySelector('.cruel-widget [data-card]')")
            webkit.wait_for("!document.getElementById('jupyterlab-splash')")

        yield show


def expect_deal_1_after(webkit, moves):
    piles = "/".join(map(",".join, Position.deal(1).play(moves).piles))
    webkit.wait_for(
        f"({READ_PILES})(document.querySelector('.cruel-widget')).join('/') === '{piles}'"
    )


def test_a_board_takes_clicks_drags_and_keys(webkit, show):
    show("CruelWidget(deal=1)")
    webkit.click('[data-card="2H"]')
    webkit.click('[data-foundation="H"]')
    expect_deal_1_after(webkit, "2H-F")
    webkit.point('[data-card="9C"]', DOWN, '[data-foundation="S"]', '[data-card="TC"]', UP)
    expect_deal_1_after(webkit, "2H-F 9C-TC")
    webkit.press("r")
    expect_deal_1_after(webkit, "2H-F 9C-TC redeal")
    webkit.press("uu")
    expect_deal_1_after(webkit, "2H-F")


def test_a_slow_motion_steps(webkit, show):
    show(f"RedealWidget({A_DOZEN!r})")
    webkit.click('.cruel-widget [title="Forward"]')
    webkit.wait_for("document.querySelector('.cruel-widget input[type=range]').value === '1'")
    webkit.press(RIGHT_ARROW)
    webkit.wait_for("document.querySelector('.cruel-widget input[type=range]').value === '2'")


def test_a_saved_page_steps(webkit, tmp_path):
    w = CruelWidget(deal=1)
    w.play("2H-F 9C-TC redeal")
    w.restart()
    w.save_html(tmp_path / "game.html")
    webkit.command("/url", url=(tmp_path / "game.html").as_uri())
    webkit.wait_for("document.querySelector('.cruel-widget')")
    expect_deal_1_after(webkit, [])
    webkit.click('.cruel-widget [title="Forward"]')
    expect_deal_1_after(webkit, "2H-F")
    webkit.press(RIGHT_ARROW * 2)
    expect_deal_1_after(webkit, "2H-F 9C-TC redeal")
