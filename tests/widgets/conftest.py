import json
from functools import partial
from itertools import count
from unittest.mock import Mock

import pytest
from ipykernel.kernelbase import Kernel

from cruel_widget import CruelWidget


class FrontEnd:
    """Stands at the browser's end of a widget's comm."""

    def __init__(self, widget):
        self.widget = widget
        self.state = widget.get_state()
        self.updates = []
        self.progress = []
        self._ids = count()
        widget.comm.send = self._receive
        if getattr(widget.comm, "kernel", True) is None:
            # ipywidgets 7 sends nothing through a comm that has no kernel.
            widget.comm.kernel = Mock(Kernel, comm_manager=Mock())

    def _receive(self, data, buffers=None):
        if data["method"] == "update":
            self.updates.append(data["state"])
            self.state.update(data["state"])
        elif data["method"] == "custom" and "heard" not in data["content"]:
            self.progress.append(data["content"])

    def deliver(self, data):
        self.widget._handle_msg({"content": {"data": data}, "buffers": []})

    def post(self, message):
        self.deliver({"method": "custom", "content": json.dumps(message)})

    def send(self, do, **fields):
        envelope = {key: self.snapshot[key] for key in ("game", "question") if key in self.snapshot}
        envelope["id"] = f"view:{next(self._ids)}"
        self.post({**envelope, "do": do, **fields})
        assert self.snapshot["lastCommand"] == envelope["id"]

    def search(self):
        """Ask for one slice of the search, if there is one to ask for."""
        if self.solver["nextSlice"] is None:
            return False
        number = max(each["nextSlice"] for each in [self.solver, *self.progress[-1:]])
        self.post({"do": "search", "slice": number})
        assert not self.notice.startswith("Python raised"), "or settle() would never end"
        return True

    def settle(self):
        while self.search():
            pass

    def ask(self, request):
        self.send(request)
        self.settle()

    def tap(self, card, held=None):
        self.send("tap", target={"kind": "card", "card": card}, held=held)

    def write(self, **traits):
        self.state.update(traits)
        self.deliver({"method": "update", "state": traits})

    @property
    def snapshot(self):
        return json.loads(self.state["_snapshot"])

    @property
    def solver(self):
        return self.snapshot["solver"]

    def play_back(self):
        """Keep the time, as the page does, until the playback ends."""
        while playback := self.snapshot["playback"]:
            self.send("play_on", moveCount=playback["moveCount"])

    @property
    def marks(self):
        return {
            f"{mark['card']}-{mark['onto'] or 'F'}" if mark["card"] else "redeal": mark["kind"]
            for mark in self.solver["marks"]
        }

    @property
    def notice(self):
        return self.snapshot["notice"]["text"]


@pytest.fixture
def make():
    """Makes a widget of a given class, and gives it with its front end."""
    made = []

    def make(kind, *args, **kwargs):
        made.append(kind(*args, **kwargs))
        return made[-1], FrontEnd(made[-1])

    yield make
    for widget in made:
        # A page's choice of size would otherwise stay for the next test's widgets.
        widget.set_state({"size": "normal"})
        widget.close()


@pytest.fixture
def board(make):
    return partial(make, CruelWidget)
