"""Take the README's picture from a real JupyterLab: python -m scripts.screenshot"""

from scripts.environment import ROOT
from scripts.live_lab import Notebook, running_lab

CELL = """from cruel_widget import CruelWidget
w = CruelWidget(deal=1)
w.play("2H-F 9C-TC 8C-9C 2C-F redeal")
w"""


def main() -> None:
    with running_lab() as lab:
        notebook = Notebook(lab, viewport={"width": 1100, "height": 900}, device_scale_factor=1.5)
        output = notebook.show(CELL)
        card = notebook.value("w.position.legal_moves()[0].card")
        output.locator(f'[data-card="{card}"]').click()
        output.locator("[aria-selected=true]").wait_for()
        board = output.locator(".cruel-board").bounding_box()
        assert board
        # The room kept for long piles is cropped.
        board["height"] *= 0.66
        notebook.page.screenshot(path=ROOT / "docs/board.png", clip=board)


if __name__ == "__main__":
    main()
