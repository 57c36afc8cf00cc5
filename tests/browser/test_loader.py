"""The loader in a stand-in for a host, which can lack whatever a test wants."""

import pytest
from playwright.sync_api import expect

from cruel_widget import CruelWidget
from cruel_widget.widgets.bundle import static_text
from scripts.live_notebook import Tab

HOST = """async ({ loader, bundle, state, manager, hasKernel }) => {
  class Jupyters {
    comm = { on_msg: (handler) => (window.handlerInUse = handler) };
    async _handle_comm_msg() { return "Jupyter's"; }
  }
  class Anywidgets extends Jupyters { async _handle_comm_msg() { throw new Error("too late"); } }
  class Subclass extends Anywidgets {}
  class Deaf { comm = {}; async _handle_comm_msg() { throw new Error("too late"); } }
  const giving = (own) => ({
    get_model: async (id) => (id === state._id ? own : { get: (name) => bundle[name] }),
  });
  const managers = { none: {}, subclass: giving(new Subclass()), deaf: giving(new Deaf()) };
  const listeners = [];
  const model = {
    widget_manager: managers[manager],
    get: (name) => state[name],
    on: (event, listener) => event === "msg:custom" && listeners.push(listener),
    off() {},
    send(text) {
      if (hasKernel && JSON.parse(text).bundleIsMissing) for (const each of listeners) each(bundle);
    },
  };
  const url = URL.createObjectURL(new Blob([loader], { type: "text/javascript" }));
  await (await import(url)).default.render({ model, el: document.body });
}"""


@pytest.fixture
def host(browser, tmp_path):
    (tmp_path / "host.html").write_text("<!doctype html><body>")
    tab, w = Tab(browser, (tmp_path / "host.html").as_uri()), CruelWidget(deal=1)

    def draw(manager, has_kernel=True):
        bundle = {"js": static_text("widget.js"), "css": static_text("widget.css")}
        given = {"loader": static_text("loader.js"), "bundle": bundle, "state": w.get_state()}
        tab.page.evaluate(HOST, {**given, "manager": manager, "hasKernel": has_kernel})
        return tab.page

    yield draw
    assert tab.errors == []
    tab.page.context.close()
    w.close()


def test_a_host_that_gives_no_models_gets_a_board(host):
    page = host("none")
    expect(page.locator("[data-pile] [data-card]")).to_have_count(48)
    expect(page.locator("body")).not_to_contain_text("waiting for Python")


def test_with_no_bundle_and_no_kernel_the_page_says_what_to_do(host):
    expect(host("none", has_kernel=False).locator("body")).to_contain_text("run its cell again")


def test_a_late_model_hears_through_jupyters_handler_however_deep_that_is(host):
    assert host("subclass").evaluate("handlerInUse({})") == "Jupyter's"


def test_a_model_that_cannot_hear_says_so(host):
    expect(host("deaf").locator(".cruel-message")).to_contain_text("again")
