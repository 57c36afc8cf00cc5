"""The baseline: the least that an anywidget can do in answer to a click."""

from anywidget import AnyWidget
from traitlets import Int


class Echo(AnyWidget):
    """A button that sends a message, and shows the count that Python sends back."""

    _esm = """
    export default { render({ model, el }) {
        el.innerHTML = '<button class="echo">0</button>';
        el.firstChild.onclick = () => model.send({});
        model.on("change:count", () => { el.firstChild.textContent = model.get("count"); });
    } };
    """
    count = Int(0).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda *_: self.set_trait("count", self.count + 1))
