"""Make the docs' pictures, from a real JupyterLab: python -m scripts.pictures"""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from cruel_widget import draw, explain_redeal
from cruel_widget.display.picture import Picture
from scripts.environment import ROOT
from scripts.live_lab import Lab, running_browser, running_lab
from scripts.live_notebook import Notebook

DOZEN = "KH JS QD / JC KS QH KD JH / - / QS KC / JD QC"
BOARD = """from cruel_widget import CruelWidget
w = CruelWidget(deal=1)
w.play("2H-F 9C-TC 8C-9C 2C-F redeal")
w"""
SLOW_MOTION = f"""from cruel_widget import RedealWidget
w = RedealWidget({DOZEN!r}, selected_card="KD")
w"""

# Each animation is held and wound on by hand, so the frames are even on any machine.
HOLD_ANIMATIONS = """(root) => {
    const hold = () => {
        for (const animation of root.getAnimations({ subtree: true })) animation.pause();
        requestAnimationFrame(hold);
    };
    hold();
}"""
WIND_ON = """async (root, time) => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    for (const animation of root.getAnimations({ subtree: true })) animation.currentTime = time;
}"""
FRAME_MS, FLIGHT_FRAMES, REST_MS = 70, 8, 1200


def redeal_figure() -> Picture:
    return draw(explain_redeal(DOZEN), highlight="KD", arrows={"KD": "3 + 1 = 4"})


def photograph_board(lab: Lab) -> None:
    notebook = Notebook(lab, viewport={"width": 1100, "height": 900}, device_scale_factor=1.5)
    output = notebook.show(BOARD)
    card = notebook.value("w.position.legal_moves()[0].card")
    output.locator(f'[data-card="{card}"]').click()
    output.locator("[aria-selected=true]").wait_for()
    output.locator(".cruel-board").screenshot(path=ROOT / "docs/board.png")


def film_redeal(lab: Lab) -> None:
    notebook = Notebook(lab, viewport={"width": 900, "height": 900})
    widget = notebook.show(SLOW_MOTION).locator(".cruel-slow-motion")
    widget.evaluate(HOLD_ANIMATIONS)
    frames, durations = [], []
    for step in range(notebook.value("w.last_step") + 1):
        notebook.run(f"w.step = {step}")
        expect(widget.get_by_role("slider")).to_have_value(str(step))
        flight = [FRAME_MS * frame for frame in range(FLIGHT_FRAMES if step else 0)]
        for time in [*flight, REST_MS]:
            widget.evaluate(WIND_ON, time)
            frames.append(Image.open(BytesIO(widget.screenshot())).convert("RGB"))
            durations.append(REST_MS if time == REST_MS else FRAME_MS)
    durations[-1] *= 3
    # With one palette, a frame stores only the pixels that changed.
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        ROOT / "docs/redeal.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


def main() -> None:
    redeal_figure().save(ROOT / "docs/redeal.svg")
    with running_browser() as browser, running_lab(browser) as lab:
        photograph_board(lab)
        film_redeal(lab)


if __name__ == "__main__":
    main()
