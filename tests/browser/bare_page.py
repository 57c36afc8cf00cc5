"""A page without Jupyter, whose widgets live in the test's own process."""

import ast
import json
from pathlib import Path

from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.bundle import static_text
from scripts.live_notebook import Cells, Tab
from tests.widgets.conftest import FrontEnd

FILES = {"loader": "loader.js", "js": "widget.js", "css": "widget.css"}


class BarePage(Tab, Cells):
    """Has the methods of a `Notebook` that need no kernel. Boxes are laid out as one column."""

    def __init__(self, browser, **options):
        super().__init__(browser, Path(__file__).with_suffix(".html").as_uri(), **options)
        self._names, self._fronts, self._to_page = {}, {}, []
        self.page.expose_function("toPython", self._exchange)
        texts = {name: static_text(file) for name, file in FILES.items()}
        self.page.evaluate("texts => barePage.load(texts)", texts)

    def show(self, code):
        self.page.evaluate("barePage.clear()")
        *statements, last = ast.parse(code).body
        shown = []
        self._names["display"] = lambda *widgets: shown.extend(widgets)
        exec(ast.unparse(statements), self._names)
        shown.append((eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), self._names))
        states = [self._bridged(widget).get_state() for widget in _within(shown)]
        self.page.evaluate("states => barePage.show(states)", json.dumps(states))
        return self.page.locator("main")

    def run(self, code):
        self._catch_up()
        exec(code, self._names)
        self._catch_up()

    def value(self, expression):
        self._catch_up()
        return json.loads(json.dumps(eval(expression, self._names)))

    def close_widgets(self):
        """Leave nothing on show, and no name defined."""
        self.show("pass")
        while self._fronts:
            self._fronts.popitem()[1].widget.close()
        self._names.clear()

    def _catch_up(self):
        self.page.evaluate("barePage.exchange()")

    def _bridged(self, widget):
        self._fronts[widget._id] = FrontEnd(widget)
        widget.comm.send = lambda data, buffers=None: self._to_page.append((widget._id, data))
        return widget

    def _exchange(self, widget=None, text=None):
        if widget in self._fronts:
            self._fronts[widget].deliver({"method": "custom", "content": text})
        messages, self._to_page = self._to_page, []
        return json.dumps(messages)


def _within(shown):
    for each in shown:
        yield from (
            [each] if isinstance(each, BaseWidget) else _within(getattr(each, "children", []))
        )
