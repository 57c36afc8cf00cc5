"""The command's arguments, and its errors."""

import errno
import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import NoReturn, get_args

from cruel_widget import __version__
from cruel_widget.cli.lab import DEFAULT_FOLDER, copy_lessons, open_lab
from cruel_widget.cli.reports import report_marks, report_solution, report_survey, save_page
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.rules import NAMED
from cruel_widget.engine.text.cleaning import printable
from cruel_widget.homework.layouts import LAYOUTS
from cruel_widget.solver.budget import DEFAULT_BUDGET
from cruel_widget.tasks.questions import Level

_NAME = "cruel-widget"
_BAD_INPUT, _INTERRUPTED = 2, 130


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{_NAME}: {printable(' '.join(message.splitlines()))}\n")


def main(arguments: list[str] | None = None) -> None:
    """Run the command. Bad input ends it with one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Suit symbols are in few of the encodings that Windows gives a pipe.
        sys.stdout.reconfigure(encoding="utf-8")
    parser = _parser()
    try:
        _run(parser, sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except MemoryError:
        parser.error("there is not enough memory: try a smaller budget, or fewer deals")
    except CruelError as error:
        parser.error(str(error))
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):
            parser.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        # The reader has all that it wants, as `head` does. Python must not flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        parser.exit(_INTERRUPTED, f"{_NAME}: interrupted\n")


def _run(parser: ArgumentParser, arguments: list[str]) -> None:
    if arguments[:1] != ["lab"]:
        options = parser.parse_args(arguments)
        options.report(options)
        return
    if "--copy-only" in arguments:
        copy_lessons(Path(parser.parse_args(arguments).folder).expanduser())
        return
    # The folder must come first, or the value of one of JupyterLab's options could pass for it.
    if not arguments[1:] or arguments[1].startswith("-"):
        arguments = ["lab", DEFAULT_FOLDER, *arguments[1:]]
    options, for_jupyter = parser.parse_known_args(arguments)
    open_lab(Path(options.folder).expanduser(), for_jupyter)


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog=_NAME, description="Cruel solitaire: a course of notebooks, and a solver."
    )
    parser.add_argument("--version", action="version", version=f"{_NAME} {__version__}")
    commands = parser.add_subparsers(required=True, metavar="{lab,solve,survey,mark,html}")

    def command(name: str, summary: str, epilog: str | None = None) -> ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, allow_abbrev=False
        )

    lab = command("lab", "open the lessons in JupyterLab", "Further options go to JupyterLab.")
    where = f"where to copy them (default: {DEFAULT_FOLDER}); no file there is overwritten"
    lab.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, metavar="DIR", help=where)
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    solve = command("solve", "tell whether a deal or a position can be won")
    subject = 'a deal number, a position such as "KH QH / QS KS", a file, or - for standard input'
    solve.add_argument("subject", nargs="+", help=subject)
    solve.add_argument("--short", action="store_true", help="look for a shorter line")
    solve.add_argument("--shortest", action="store_true", help="look for the shortest line")
    solve.add_argument("--json", action="store_true", help="print JSON")
    solve.set_defaults(report=report_solution)

    survey = command("survey", "count the deals that can be won")
    survey.add_argument("deals", nargs="+", help="deal numbers or ranges, such as 1-1000")
    forms = survey.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print the summary and every deal")
    forms.add_argument("--csv", action="store_true", help="print a row for each deal")
    survey.set_defaults(report=report_survey)

    mark = command("mark", "mark the answers that students have handed in, and print CSV")
    # argparse would put the folder last, where --levels takes it for one more level.
    mark.usage = (
        "%(prog)s folder [--homework NAME [--quiz]] (--levels LEVEL [LEVEL ...] | --tasks FILE) "
        "[--layout NAME] [--totals] [--output FILE]"
    )
    mark.add_argument("folder", help="the zip from a course platform, a folder, or one file")
    mark.add_argument("--homework", metavar="NAME", help="the name that Homework was given")
    mark.add_argument("--quiz", action="store_true", help="the Homework has quiz=True")
    tasks = mark.add_mutually_exclusive_group(required=True)
    own = "the Homework's levels or, without one, those of Puzzle.generate(level, seed=name)"
    tasks.add_argument("--levels", nargs="+", choices=get_args(Level), help=own)
    tasks.add_argument("--tasks", metavar="FILE", help="a file that your own widget has saved")
    layouts = "how the paths name each student (default: the one that fits)"
    mark.add_argument("--layout", choices=LAYOUTS, help=layouts)
    mark.add_argument("--totals", action="store_true", help="give one row for each person")
    mark.add_argument("--output", metavar="FILE", help="write the CSV there, for a spreadsheet")
    mark.set_defaults(report=report_marks)

    html = command("html", "make a game file into one page that needs no Python")
    html.add_argument("game", help="a game file")
    html.add_argument("output", nargs="?", help="the page (default: the game's name with .html)")
    html.add_argument("--preview", action="store_true", help="show the next redeal too")
    html.set_defaults(report=save_page)

    for each in (solve, survey):
        each.add_argument(
            "--rules", help=f'{", ".join(NAMED)}; then options, as in "cruel, when-stuck"'
        )
        limit = "the most positions to look at for each (default: %(default)s)"
        each.add_argument("--budget", type=_number, default=DEFAULT_BUDGET, help=limit)
        fewest = "look for the win with the fewest redeals"
        each.add_argument("--fewest-redeals", action="store_true", help=fewest)
    return parser


def _number(text: str) -> float:
    try:
        number = float(text.replace(",", ""))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is no number") from None
    return int(number) if number.is_integer() else number
