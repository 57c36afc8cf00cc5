from functools import cache

import pytest

from cruel_widget import Homework

_made_once = cache(Homework.tasks)


@pytest.fixture
def tasks_made_once(monkeypatch):
    """Making a name's tasks is most of the time that marking takes, and classes share names."""
    monkeypatch.setattr(Homework, "tasks", lambda self, name: list(_made_once(self, name)))
