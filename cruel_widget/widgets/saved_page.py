"""One HTML file with the page's own code, and every state that it can show."""

import json
from html import escape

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
<noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="cruel-saved-page">{data}</script>
<script type="module">{js}</script>
</html>
"""


def saved_page(title: str, page: SavedPage) -> str:
    """The file's text."""
    # With no "<" left in it, no comment can end the script.
    data = json.dumps(page, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    css, js = static_text("widget.css"), static_text("widget.js")
    return _PAGE.format(title=escape(title), css=css, data=data, js=js)
