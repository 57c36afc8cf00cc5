"""One HTML file with the page's own code, and every state that it can show."""

import json
import re
from html import escape
from typing import NamedTuple

from cruel_widget.widgets.bundle import static_text
from cruel_widget.widgets.protocol import SavedPage

# The policy keeps the page from asking for anything, wherever it is put.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{css}</style>
<body class="cruel-saved-page">
<article class="cruel-still">
<h1>{title}</h1>
<figure>{picture}
<figcaption>This is a still picture, since the page's script has not run. To go from step to
step, save the file and open it in a browser.</figcaption></figure>
<div>{lines}</div>
</article>
<script type="application/json" id="cruel-saved-page">{data}</script>
<script type="module">{js}</script>
</html>
"""


class Line(NamedTuple):
    """A move or a step, as a print and a page with no script show it."""

    name: str
    words: str
    depth: int = 0


def saved_page(title: str, page: SavedPage, picture: str, lines: list[Line]) -> str:
    """The file's text. The SVG `picture` and the `lines` show in a print, and with no script."""
    # With no "<" left in it, no comment can end the script.
    data = json.dumps(page, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    css, js = static_text("widget.css"), static_text("widget.js")
    # Only the live cards keep their data attributes, by which they are found.
    still = {
        "picture": re.sub(r"(?<=<g)(?: data-\w+=\"\w+\")+", "", picture),
        "lines": "\n".join(map(_as_html, lines)),
    }
    return _PAGE.format(title=escape(title), css=css, data=data, js=js, **still)


def _as_html(line: Line) -> str:
    indent = f' style="margin-left:{min(line.depth, 6) * 1.5:g}em"' if line.depth else ""
    words = escape(line.words).replace("\n", "<br>")
    return f"<p{indent}><b>{escape(line.name)}</b> {words}</p>"
