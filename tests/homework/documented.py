"""The code of docs/homework.md, as it stands there."""

import re

from scripts.environment import ROOT

PAGE = (ROOT / "docs/homework.md").read_text(encoding="utf-8")
STUDENTS_CELL, TEACHERS_CELL, THE_JOIN, MOODLES_JOIN, EXPORT_CELL, OTTERS_TEST = re.findall(
    r"```python\n(.*?)```", PAGE, re.S
)
