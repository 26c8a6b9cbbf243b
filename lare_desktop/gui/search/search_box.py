"""The search field: words, filter chips, an example picture, and what they add up to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal, Slot

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.core.geometry import Box
from lare_desktop.core.results import Result
from lare_desktop.core.text import fold, printable
from lare_desktop.gui import display
from lare_desktop.gui.grid.browser import Browser
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.processes.jobs import originals
from lare_desktop.gui.processes.processes import Processes
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.search.filter_panel import filter_icon
from lare_desktop.gui.search.request import SearchRequest
from lare_desktop.gui.settings.preferences import Preferences
from lare_desktop.gui.view_model import Record, ViewModel, shown
from lare_desktop.search.query.parsing import Query, new_filter, parse, unparse

if TYPE_CHECKING:
    from lare_desktop.search.query.suggestions import Suggestion

_TYPING_MILLISECONDS = 110  # too short to notice, yet a quick run of keys makes one search
_COMPLAINT_MILLISECONDS = 900  # a filter that is half typed is not yet wrong


class SearchBox(ViewModel):
    rewritten = Signal(str)  # the field must now hold this text
    typed = Signal()

    chips = shown(list[Record]())  # {kind, icon, value, negated}
    suggestions = shown(list[Record]())  # the same
    complaint = shown("")  # why a filter in the text cannot be used
    example_name = shown("")
    example_preview = shown("")  # empty while the example is being encoded
    by_date = shown(False)
    words = shown("")  # of the latest search

    def __init__(
        self, processes: Processes, browser: Browser, preferences: Preferences, notices: Notices
    ) -> None:
        super().__init__()
        self._processes, self._browser = processes, browser
        self._preferences, self._notices = preferences, notices
        self._text = ""
        self._filters: tuple[Filter, ...] = ()
        self._offered: list[Suggestion] = []
        self._example: bytes | None = None
        self._encode: Callable[[], tuple[bytes, bytes]] | None = None
        self._ask_soon = self.timer(_TYPING_MILLISECONDS, self._ask)
        self._complain_soon = self.timer(_COMPLAINT_MILLISECONDS, self._complain)

    @Slot(str, bool)
    def edit(self, text: str, at_end: bool = True) -> None:
        """A filter becomes a chip once a space follows it."""
        self.typed.emit()
        self._text, self.complaint = text, ""
        if at_end and text.endswith(" ") and (query := self._query()):
            self._adopt(query, " ")
        self._ask_soon.start()

    @Slot()
    def submit(self) -> None:
        if query := self._query():
            self._adopt(query)
            self._ask()
            self.remember()
        else:
            self._complain()

    @Slot()
    def remember(self) -> None:
        query = self._query()
        if query and query != Query() and not self._example:
            self._preferences.remember_search(unparse(query))

    @Slot(str)
    def search_for(self, text: str) -> None:
        self._filters = ()
        self._rewrite(text)
        self.submit()

    @Slot()
    def clear(self) -> None:
        self._forget_example()
        self.search_for("")

    @Slot(int)
    def remove_chip(self, index: int) -> None:
        self._use_filters(self._filters[:index] + self._filters[index + 1 :])

    @Slot()
    def remove_last(self) -> None:
        """Backspace at the start of the field."""
        if self._filters:
            self._use_filters(self._filters[:-1])
        else:
            self.remove_example()

    @Slot(str, str, result=str)
    def toggle_filter(self, kind: str, value: str) -> str:
        """Returns what is wrong with the value, if anything."""
        try:
            wanted = new_filter(kind, value.replace('"', "").strip())
        except UsageError as error:
            return str(error)
        others = tuple(
            each
            for each in self._filters
            if (each.kind, fold(each.value), each.negated) != (kind, fold(wanted.value), False)
        )
        if wanted.value:
            self._use_filters((*others, wanted) if others == self._filters else others)
        return ""

    @Slot()
    def clear_filters(self) -> None:
        self._use_filters(())

    @Slot(int)
    def accept_suggestion(self, index: int) -> None:
        self.search_for(self._offered[index].query)

    @Slot(bool)
    def sort_by_date(self, by_date: bool) -> None:
        self.by_date = by_date
        self._ask()

    def find_like_tile(self, tile: Result, box: Box | None = None) -> None:
        name = self.tr("This part") if box else display.file_name(tile.path)
        self._use_example(name, partial(originals.example_from_library, tile, box))

    def find_like_file(self, path: Path, name: str = "") -> None:
        encode = partial(originals.example_from_file, path)
        self._use_example(name or display.file_name(path), encode)

    def encode_example_again(self) -> None:
        """An example is of use only to the model that encoded it."""
        if self._encode:
            self._processes.originals.submit(
                self._encode, self._example_arrived, self._example_failed, "example"
            )

    @Slot()
    def remove_example(self) -> None:
        self._forget_example()
        self._ask()

    def _use_example(self, name: str, encode: Callable[[], tuple[bytes, bytes]]) -> None:
        self._forget_example()
        self._rewrite("")
        self._filters, self.chips = (), []
        self._encode, self.example_name = encode, name
        self.encode_example_again()

    def _example_arrived(self, example: tuple[bytes, bytes]) -> None:
        self._example, self.example_preview = example[0], display.image_url(example[1])
        self._ask()

    def _example_failed(self, problem: str) -> None:
        self._notices.warn(self.tr("Can’t search by that picture: {}").format(problem))
        self.remove_example()

    def _forget_example(self) -> None:
        self._processes.originals.cancel("example")
        self._example = self._encode = None
        self.example_name = self.example_preview = ""

    def _query(self) -> Query | None:
        """Chips and text together; None while a filter in the text is not valid."""
        try:
            typed = parse(self._text)
        except UsageError:
            return None
        return replace(typed, filters=tuple(dict.fromkeys(self._filters + typed.filters)))

    @Slot()
    def _complain(self) -> None:
        try:
            parse(self._text)
        except UsageError as error:
            self.complaint = printable(str(error))

    def _adopt(self, query: Query, ending: str = "") -> None:
        """Moves the filters that were typed out of the text and into chips."""
        self._filters, self.chips = query.filters, [_chip(each) for each in query.filters]
        if parse(self._text).filters:
            rest = unparse(replace(query, filters=()))
            self._rewrite(rest and rest + ending)

    def _rewrite(self, text: str) -> None:
        self._text, self.complaint = text, ""
        self.rewritten.emit(text)

    def _use_filters(self, filters: tuple[Filter, ...]) -> None:
        self._filters, self.chips = filters, [_chip(each) for each in filters]
        self._ask()

    @Slot()
    def _ask(self) -> None:
        self._ask_soon.stop()
        query = self._query()
        if query is None:
            self._complain_soon.start()
            return
        request = SearchRequest(query, self._example, self.by_date)
        if request == self._browser.request and not self._browser.can_go_back:
            return
        self.words = query.words
        self._browser.ask(request)
        self._processes.library.cancel("suggestions")
        self._offer([])
        if query.words:
            job = library_call("suggestions", query)
            self._processes.library.submit(job, self._offer, lambda _: None, "suggestions")

    def _offer(self, suggestions: "list[Suggestion]") -> None:
        self._offered = suggestions
        self.suggestions = [_chip(suggestion.filter) for suggestion in suggestions]


def _chip(condition: Filter) -> Record:
    return {**vars(condition), "icon": filter_icon(condition.kind)}
