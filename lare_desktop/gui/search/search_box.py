"""The search field: words, filter chips, an example picture, and what they add up to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
from lare_desktop.gui.search.chips import filter_chip, reading_chip
from lare_desktop.gui.search.request import SearchRequest
from lare_desktop.gui.settings.preferences import Preferences
from lare_desktop.gui.view_model import Record, ViewModel, shown
from lare_desktop.search.query.filters.base import typeable
from lare_desktop.search.query.parsing import Query, Reading, new_filter, unparse

if TYPE_CHECKING:
    from lare_desktop.search.query.suggestions import Suggestion

_TYPING_MILLISECONDS = 110  # too short to notice, yet a quick run of keys makes one search
_COMPLAINT_MILLISECONDS = 900  # a filter that is half typed is not yet wrong


class SearchBox(ViewModel):
    rewritten = Signal(str)  # the field must now hold this text
    typed = Signal()
    refused = Signal()  # Enter was pressed on a text that cannot be used

    chips = shown(list[Record]())  # {kind, icon, value, negated}
    suggestions = shown(list[Record]())  # the same
    readings = shown(list[Record]())  # the same, for plain words that were read as a condition
    reading = shown(False)  # the text is on its way to the library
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
        self._readings: list[Reading] = []
        self._problem = ""
        self._example: bytes | None = None
        self._encode: Callable[[], tuple[bytes, bytes]] | None = None
        self._ask_soon = self.timer(_TYPING_MILLISECONDS, self._ask)
        self._complain_soon = self.timer(_COMPLAINT_MILLISECONDS, self._complain)

    @Slot(str, bool)
    def edit(self, text: str, at_end: bool = True) -> None:
        """Filters become chips on Enter, or after a closing quote: `place:san ` may go on."""
        self.typed.emit()
        self._stop_reading()
        self._text, self.complaint = text, ""
        if at_end and text.endswith('" '):
            self._read(partial(self._adopt, ending=" "))
        else:
            self._ask_soon.start()

    @Slot()
    def submit(self) -> None:
        def accept(typed: Query) -> None:
            self._adopt(typed)
            self.remember()

        def refuse(problem: str) -> None:
            self.complaint = printable(problem)
            self.refused.emit()

        self._read(accept, refuse)

    @Slot()
    def remember(self) -> None:
        request = self._browser.request
        if request.query != Query() and not request.example:
            self._preferences.remember_search(unparse(request.query))

    @Slot(str)
    def search_for(self, text: str) -> None:
        self._set_filters(())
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
            wanted = new_filter(kind, typeable(value))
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

    @Slot(int)
    def undo_reading(self, index: int) -> None:
        self._rewrite(self._readings[index].undo)
        self._ask()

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
        self._stop_reading()
        self._rewrite("")
        self._set_filters(())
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

    def _read(
        self, use: Callable[[Query], None], refuse: Callable[[str], None] | None = None
    ) -> None:
        """Only the library can read the text, since that takes its names of folders and places."""

        def answered(then: Callable[[Any], None], answer: object) -> None:
            self.reading = False
            then(answer)

        self._stop_reading()
        if not self._text.strip():
            use(Query())
            return
        self.reading = True
        done, failed = partial(answered, use), partial(answered, refuse or self._complain_later)
        self._processes.library.submit(library_call("understand", self._text), done, failed, "text")

    def _stop_reading(self) -> None:
        self._ask_soon.stop()
        self._complain_soon.stop()
        self._processes.library.cancel("text")
        self.reading = False

    def _complain_later(self, problem: str) -> None:
        self._problem = problem
        self._complain_soon.start()

    @Slot()
    def _complain(self) -> None:
        self.complaint = printable(self._problem)

    def _adopt(self, typed: Query, ending: str = "") -> None:
        """If any filter was spelt out, moves the filters out of the text and into chips."""
        if set(typed.filters) - {it for reading in typed.readings for it in reading.filters}:
            self._set_filters(self._filters + typed.filters)
            typed = replace(typed, filters=(), readings=())
            rest = unparse(typed)
            self._rewrite(rest and rest + ending)
        self._search(typed)

    def _rewrite(self, text: str) -> None:
        self._text, self.complaint = text, ""
        self.rewritten.emit(text)

    def _set_filters(self, filters: tuple[Filter, ...]) -> None:
        self._filters = tuple(dict.fromkeys(filters))
        self.chips = [filter_chip(each) for each in self._filters]

    def _use_filters(self, filters: tuple[Filter, ...]) -> None:
        self._set_filters(filters)
        self._ask()

    @Slot()
    def _ask(self) -> None:
        self._read(self._search)

    def _search(self, typed: Query) -> None:
        self._readings = [it for it in typed.readings if it.filters or it.negatives]
        self.readings = [reading_chip(each) for each in self._readings]
        query = replace(typed, filters=tuple(dict.fromkeys(self._filters + typed.filters)))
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
        self.suggestions = [filter_chip(suggestion.filter) for suggestion in suggestions]
