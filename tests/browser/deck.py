"""A deck of slides from the documented command, with reveal.js served from node_modules."""

import re
import subprocess
import sys
from pathlib import Path

from scripts.environment import ROOT

PAGE = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
COMMAND = re.search(r"^jupyter (nbconvert --to=slides .*) \S+$", PAGE, re.M)[1].split()
LOCAL = {r"reveal\.js@[^/]*/(.*)": "reveal.js", r"require\.js/.*/require": "requirejs/require.js"}
# The deck calls MathJax after each slide, and these lessons have no formula for it.
NO_MATHJAX = "window.MathJax = {Hub: {getAllJax() {}, Config() {}, Queue() {}}}"


def serve(route):
    url = route.request.url
    for pattern, folder in LOCAL.items():
        if found := re.search(pattern, url):
            return route.fulfill(path=Path(ROOT, "node_modules", folder, *found.groups()))
    return route.abort()


def open_deck(browser, notebook):
    subprocess.run([sys.executable, "-m", *COMMAND, notebook], cwd=notebook.parent, check=True)
    page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.route(re.compile("^https?:"), serve)
    page.add_init_script(NO_MATHJAX)
    page.goto(notebook.with_suffix(".slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    return page
