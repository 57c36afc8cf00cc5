"""Students' names, as they are typed, compared and put into a file's name."""

import hashlib
import re
import unicodedata

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import is_whole_text, quoted

MAX_NAME = 200
FILE_PREFIX = "cruel-answers"
_SLUG_LENGTH = 24


def checked_name(name: object, noun: str = "student") -> str:
    """The name, if a file can hold it."""
    if not isinstance(name, str) or len(name) > MAX_NAME or not is_whole_text(name):
        raise CruelError(f"{noun} must be a text of up to {MAX_NAME} letters, not {quoted(name)}")
    return name


def tidy(name: str) -> str:
    """Without spare spaces."""
    return " ".join(name.split())


def name_key(name: str) -> str:
    """The same for each way to type one name. It seeds homework, so it must never change."""
    visible = "".join(each for each in name if unicodedata.category(each) != "Cf")
    folded = unicodedata.normalize("NFKC", visible).casefold().replace("\u2019", "'")
    return tidy(unicodedata.normalize("NFKC", folded))


def spellings(name: str) -> set[str]:
    """The name's bare letters from each of its words on, so that "Lee, Ann" meets "Ann Lee"."""
    decomposed = unicodedata.normalize("NFKD", name_key(name))
    words = ["".join(filter(str.isalnum, word)) for word in re.split("[ ,]", decomposed)]
    return {"".join(words[n:] + words[:n]) for n in range(len(words))} - {""}


def file_name(*keys: str) -> str:
    """A name that is legal on every system. Its digest tells apart keys with the same words."""
    slugs = ("-".join(re.findall(r"\w+", key))[:_SLUG_LENGTH].strip("-") for key in keys)
    digest = hashlib.sha256("\n".join(keys).encode()).hexdigest()[:8]
    return "-".join(filter(None, [FILE_PREFIX, *slugs, digest])) + ".json"
