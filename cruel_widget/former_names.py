"""Keeps the module paths of earlier releases working, for imports and for pickles."""

import sys
from importlib import import_module
from types import ModuleType

# A module has all the names of the one that replaced it. "module:name" adds a name to that.
FORMER_NAMES = {
    "course.answers": "course.values",
    "display.marks": "display.annotations",
    "display.marks:Marks": "display.annotations:Annotations",
    "solver.analysis:Row": "solver.analysis:MoveResult",
    "solver.relatives": "solver.move_generator",
    "solver.survey:Row": "solver.survey:DealResult",
    "teaching.answers": "homework.answers_file",
    "teaching.answers:Task": "homework.answers_file:SavedTask",
    "teaching.answers:tasks_in": "tasks.task:tasks_in",
    "teaching.feedback": "tasks.feedback",
    "teaching.generated": "tasks.generated",
    "teaching.goals": "tasks.goals",
    "teaching.goals:NoLine": "tasks.goal_search:NoLine",
    "teaching.goals:reaching": "tasks.goal_search:reaching",
    "teaching.hints": "tasks.hints",
    "teaching.homework": "homework.marking",
    "teaching.homework:Row": "homework.marks:Mark",
    "teaching.marking": "tasks.quiz_answers",
    "teaching.marking:mark": "tasks.quiz_answers:check_answer",
    "teaching.puzzle": "tasks.puzzle",
    "teaching.questions": "tasks.questions",
}


def keep_former_names() -> None:
    """Make each former name stand for the present one."""
    for former, present in FORMER_NAMES.items():
        old_module, _, old_name = f"{__package__}.{former}".partition(":")
        new_module, _, new_name = f"{__package__}.{present}".partition(":")
        source = import_module(new_module)
        if old_name:
            setattr(import_module(old_module), old_name, getattr(source, new_name))
            continue
        module = sys.modules[old_module] = ModuleType(old_module)
        vars(module).update(item for item in vars(source).items() if not item[0].startswith("__"))
        package, _, child = old_module.rpartition(".")
        setattr(import_module(package), child, module)
