import ipywidgets
import pytest
from traitlets import TraitError

from cruel_widget import CruelError

PILES = "KH QH JH / - / QS KS"
IMPOSSIBLE = [
    ("selected_card", "ZZ", "'ZZ' is not a card"),
    ("selected_card", 9, "9 is not a card"),
    ("selected_card", "2H", "2♥ cannot be selected: it is on its foundation"),
    ("selected_pile", 1, r"pile 2 \(index 1\) cannot be selected: it is empty"),
    ("selected_pile", 12, "they run from 0 to 11"),
    ("selected_pile", -1, "they run from 0 to 11"),
    ("selected_pile", True, "give a whole number"),
    ("selected_pile", "0", "give a whole number"),
]


def selection(w):
    return w.selected_card, w.selected_pile


@pytest.mark.parametrize("side", ["python", "front end"])
def test_card_and_pile_follow_each_other(board, side):
    w, front = board(PILES)
    for name, value, expected in [
        ("selected_card", "q♥", ("QH", 0)),
        ("selected_pile", 0, ("QH", 0)),
        ("selected_pile", 2, ("KS", 2)),
        ("selected_pile", None, (None, None)),
        ("selected_pile", 0, ("JH", 0)),
        ("selected_card", None, (None, None)),
    ]:
        if side == "python":
            setattr(w, name, value)
        else:
            front.write(**{name: value})
        assert selection(w) == expected
        assert (front.state["selected_card"], front.state["selected_pile"]) == expected
        assert front.snapshot["selected"] == expected[0]


def test_observers_and_the_front_end_never_see_half_a_change(board):
    w, front = board(deal=1)
    seen = []
    w.observe(
        lambda change: seen.append((change.name, *selection(w))),
        ["selected_card", "selected_pile", "position"],
    )
    w.selected_pile = 9
    w.play("9C-TC")
    assert seen == [
        ("selected_card", "9C", 9),
        ("selected_pile", "9C", 9),
        ("position", None, None),
        ("selected_card", None, None),
        ("selected_pile", None, None),
    ]
    assert [set(u) for u in front.updates] == [{"_snapshot", "selected_card", "selected_pile"}] * 2


@pytest.mark.parametrize(("name", "value", "message"), IMPOSSIBLE)
def test_an_impossible_value_raises_and_changes_nothing(board, name, value, message):
    w, front = board(PILES, selected_card="QH")
    with pytest.raises(CruelError, match=message) as refused:
        setattr(w, name, value)
    assert isinstance(refused.value, TraitError)
    assert (selection(w), front.updates) == (("QH", 0), [])


@pytest.mark.parametrize(
    "traits",
    [
        *({name: value} for name, value, _ in IMPOSSIBLE),
        {"selected_card": "KS", "selected_pile": 0},
        {"selected_card": None, "selected_pile": 2},
        {"size": "huge"},
        {"_snapshot": {"piles": []}},
    ],
)
def test_the_front_ends_impossible_values_are_repaired(board, traits):
    w, front = board(PILES, selected_card="QH")
    front.write(**traits)
    assert (selection(w), w.size) == (("QH", 0), "normal")
    assert front.state == w.get_state()


def test_links_inside_a_box(board):
    (w, _), (twin, _) = board(deal=1), board(deal=1)
    menu = ipywidgets.Dropdown(options=[("none", None), *((str(i), i) for i in range(12))])
    box = ipywidgets.VBox([w, menu])
    ipywidgets.link((w, "selected_pile"), (menu, "value"))
    ipywidgets.link((w, "selected_card"), (twin, "selected_card"))
    menu.value = 10
    assert selection(box.children[0]) == selection(twin) == ("2H", 10)
    twin.selected_card = "QC"
    assert (menu.value, w.selected_card) == (0, "QC")
    w.play("2H-F")
    assert (menu.value, twin.selected_card) == (None, None)
