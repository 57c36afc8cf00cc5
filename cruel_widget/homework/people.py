"""What each person earned, and what needs the teacher's eye."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from cruel_widget.homework.layouts import Submitter, Submitters
from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.marks import Person, Total
from cruel_widget.homework.names import name_key, spellings
from cruel_widget.homework.plain_layout import Name, plain_owners

Who = Submitter | Name

_MOST_NAMED = 3


def people_of(files: list[MarkedFile], submitters: Submitters, out_of: int) -> tuple[Person, ...]:
    """Everyone who handed in anything. `out_of` serves those who have no file to mark."""
    owners = submitters | plain_owners([file for file in files if file.upload not in submitters])
    owned: dict[Who, list[MarkedFile]] = defaultdict(list)
    for file in files:
        if who := owners.get(file.upload):
            owned[who].append(file)
    comparison = _Comparison(owned)
    out_of = max([out_of, *(len(file.tasks) for file in files)])
    people = []
    for who, own in owned.items():
        best, id = max(own, key=_merit), who.id if isinstance(who, Submitter) else ""
        flags = [*_flags(who, own, best), *comparison.flags(who)]
        if submitters and not id:
            flags.append("no id in the path")
        elif id and all(submitters[file.upload].other_ids for file in own):
            flags.append(f"the id may be {' or '.join(submitters[best.upload].other_ids)} instead")
        total = Total(
            submitter=who.name,
            id=id,
            student=best.typed or ("" if isinstance(who, Submitter) else who.name),
            right=best.count("right"),
            out_of=len(best.tasks) or out_of,
            flags=tuple(flags),
            files=tuple(str(file.upload.path) for file in own if file.upload.is_work),
        )
        people.append(Person(total, best.outcomes if best.tasks else ()))
    return tuple(people)


def _merit(file: MarkedFile) -> tuple[int, ...]:
    is_marked, tried = bool(file.tasks), file.count("wrong")
    return file.count("right"), is_marked, -file.count("other task"), tried, file.is_read


def _flags(who: Who, files: list[MarkedFile], best: MarkedFile) -> Iterator[str]:
    answers = [file for file in files if file.is_answers]
    if not answers:
        has_notebook = any(file.upload.is_notebook for file in files)
        yield "only a notebook" if has_notebook else "no file of answers"
    if any(file.count("damaged") for file in answers):
        yield "a damaged file"
    if len(answers) > 1:
        yield "several files" if isinstance(who, Submitter) else "several files under one name"
    typed = {name_key(file.typed): file.typed for file in files if file.typed}
    if others := [name for key, name in typed.items() if key != name_key(best.typed)]:
        yield f"other typed names ({', '.join(others)})"
    if best.count("no tasks"):
        yield "no tasks for the typed name"
    if best.count("other task"):
        yield "other tasks than those that were set"


class _Comparison:
    """Finds work and names that two people share, without comparing every pair."""

    def __init__(self, owned: dict[Who, list[MarkedFile]]) -> None:
        self._owned, self._name_counts = owned, Counter(who.name for who in owned)
        marked = {file.tasks for files in owned.values() for file in files if file.tasks}
        self._has_same_tasks = len(marked) == 1
        self._having: dict[Hashable, dict[Who, None]] = defaultdict(dict)
        self._called: dict[str, dict[Who, None]] = defaultdict(dict)
        for who, files in owned.items():
            for each in (*self._works(files), *_typed_names(files)):
                self._having[each][who] = None
            if isinstance(who, Submitter):
                for spelling in spellings(who.name) | spellings(who.id):
                    self._called[spelling][who] = None

    def flags(self, who: Who) -> Iterator[str]:
        files = self._owned[who]
        if others := self._others(who, (self._having[work] for work in self._works(files))):
            yield f"the same work as another's ({others})"
        elif others := self._others(who, (self._having[name] for name in _typed_names(files))):
            yield f"the same typed name as another's ({others})"
        typed = (sorted(spellings(name)) for name in _typed_names(files))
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
            elif file.work and file.typed:
                yield file.work, name_key(file.typed)

    def _others(self, who: Who, groups: Iterable[dict[Who, None]]) -> str:
        firsts = (each for group in groups for each in islice(group, _MOST_NAMED + 2))
        others = [self._label(each) for each in dict.fromkeys(firsts) if each != who]
        return ", ".join(others[:_MOST_NAMED]) + (" and more" if others[_MOST_NAMED:] else "")

    def _label(self, who: Who) -> str:
        """Under blind marking everyone has one name, so the id is needed too."""
        is_shared = self._name_counts[who.name] > 1
        return f"{who.name} {who.id}" if is_shared and isinstance(who, Submitter) else who.name


def _typed_names(files: list[MarkedFile]) -> list[str]:
    return [name_key(file.typed) for file in files if file.typed]
