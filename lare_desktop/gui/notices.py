"""Passing messages, and questions that need a yes."""

from collections.abc import Callable

from PySide6.QtCore import Slot

from lare_desktop.core.text import printable
from lare_desktop.gui.view_model import ViewModel, shown

_GLANCE_MILLISECONDS = 2500  # to notice that there is a message
_MILLISECONDS_PER_LETTER = 60  # to read it, at 170 words a minute


class Notices(ViewModel):
    message = shown("")
    is_problem = shown(False)
    question = shown("")
    explanation = shown("")
    yes_label = shown("")

    def __init__(self) -> None:
        super().__init__()
        self._on_yes: Callable[[], object] | None = None
        self._expiry = self.timer(0, self.dismiss)

    def tell(self, message: str, *, problem: bool = False) -> None:
        self.is_problem, self.message = problem, printable(message)
        self._expiry.start(_GLANCE_MILLISECONDS + _MILLISECONDS_PER_LETTER * len(message))

    @Slot(str)
    def warn(self, message: str) -> None:
        self.tell(message, problem=True)

    @Slot()
    def dismiss(self) -> None:
        self.message = ""

    def ask(self, question: str, explanation: str, yes: str, action: Callable[[], object]) -> None:
        self._on_yes = action
        self.explanation, self.yes_label, self.question = explanation, yes, question

    @Slot(bool)
    def answer(self, yes: bool) -> None:
        action, self._on_yes, self.question = self._on_yes, None, ""
        if yes and action:
            action()
