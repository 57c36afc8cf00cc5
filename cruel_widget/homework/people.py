"""Whose each marked file is, what each person earned, and what needs the teacher's eye."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.marks import Person, Total
from cruel_widget.homework.names import name_key, spellings
from cruel_widget.homework.submissions import Submitter

Who = Submitter | str
"""A person, by the platform's path or else by the `name_key` of the name in the file."""

_MOST_NAMED = 3


def people_of(files: list[MarkedFile], task_count: int) -> tuple[Person, ...]:
    """Everyone who handed in anything. `task_count` serves those who have no file to mark."""
    owned = _by_owner(files)
    best = {who: max(own, key=_merit) for who, own in owned.items()}
    names = {who: who.name if isinstance(who, Submitter) else best[who].student for who in owned}
    comparison = _Comparison(owned, names)
    task_count = max([task_count, *(len(file.tasks) for file in files)])
    people = []
    for who, file in best.items():
        is_platforms = isinstance(who, Submitter)
        total = Total(
            submitter=names[who],
            id=who.id if isinstance(who, Submitter) else "",
            student=file.student if file.is_typed or not is_platforms else "",
            right=file.count("right"),
            out_of=len(file.tasks) or task_count,
            flags=(*_flags(owned[who], file, is_platforms), *comparison.flags(who)),
        )
        people.append(Person(total, file.outcomes if file.tasks else ()))
    return tuple(people)


def _merit(file: MarkedFile) -> tuple[int, ...]:
    is_marked, tried = bool(file.tasks), file.count("wrong")
    return file.count("right"), is_marked, -file.count("other task"), tried, file.is_answers


def _by_owner(files: list[MarkedFile]) -> dict[Who, list[MarkedFile]]:
    owned: dict[Who, list[MarkedFile]] = defaultdict(list)
    # Where no path says whose a notebook is, it goes with the answers that lie beside it.
    neighbours: dict[Hashable, set[Who]] = defaultdict(set)
    for file in sorted(files, key=lambda each: not each.is_answers):
        path = file.upload.path
        places = [name_key(path.stem), *([path.parent] if len(path.parts) > 1 else [])]
        who: Who = file.upload.submitter or name_key(file.student)
        if file.is_answers:
            for place in (*places, name_key(file.student)):
                neighbours[place].add(who)
        elif not file.upload.submitter:
            sole = (neighbours[place] for place in reversed(places) if len(neighbours[place]) == 1)
            [who] = next(sole, [who])
        owned[who].append(file)
    return dict(sorted(owned.items(), key=lambda item: min(f.upload.path.parts for f in item[1])))


def _flags(files: list[MarkedFile], best: MarkedFile, is_platforms: bool) -> Iterator[str]:
    answers = [file for file in files if file.is_answers]
    if not answers:
        has_notebook = any(file.upload.is_notebook for file in files)
        yield "only a notebook" if has_notebook else "no file of answers"
    if any(file.count("damaged") for file in answers):
        yield "a damaged file"
    if len(answers) > 1:
        yield "several files" if is_platforms else "several files under one name"
    if best.count("no tasks"):
        yield "no tasks for the typed name"
    if best.count("other task"):
        yield "other tasks than those that were set"


class _Comparison:
    """Finds work and names that two people share, without comparing every pair."""

    def __init__(self, owned: dict[Who, list[MarkedFile]], names: dict[Who, str]) -> None:
        self._owned, self._names = owned, names
        marked = {file.tasks for files in owned.values() for file in files if file.tasks}
        self._has_same_tasks = len(marked) == 1
        self._with_work: dict[Hashable, dict[Who, None]] = defaultdict(dict)
        self._called: dict[str, dict[Who, None]] = defaultdict(dict)
        for who, files in owned.items():
            for work in self._works(files):
                self._with_work[work][who] = None
            if isinstance(who, Submitter):
                for spelling in spellings(who.name) | spellings(who.id):
                    self._called[spelling][who] = None

    def flags(self, who: Who) -> Iterator[str]:
        files = self._owned[who]
        if others := self._others(who, (self._with_work[work] for work in self._works(files))):
            yield f"the same work as another's ({others})"
        typed = (sorted(spellings(file.student)) for file in files if file.is_typed)
        meant = ([self._called[spelling] for spelling in each] for each in typed)
        not_own = (
            group for groups in meant if not any(who in g for g in groups) for group in groups
        )
        if isinstance(who, Submitter) and (others := self._others(who, not_own)):
            yield f"a typed name that is another's ({others})"

    def _works(self, files: list[MarkedFile]) -> Iterator[Hashable]:
        for file in files:
            if file.work and not self._has_same_tasks:
                yield file.work
            # On the same tasks, right answers are all alike, so only the name can show a copy.
            elif file.work and file.is_typed:
                yield file.work, name_key(file.student)

    def _others(self, who: Who, groups: Iterable[dict[Who, None]]) -> str:
        firsts = (each for group in groups for each in islice(group, _MOST_NAMED + 2))
        others = [self._names[each] for each in dict.fromkeys(firsts) if each != who]
        return ", ".join(others[:_MOST_NAMED]) + (" and more" if others[_MOST_NAMED:] else "")
