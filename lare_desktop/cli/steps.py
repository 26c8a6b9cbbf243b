"""A progress bar for long jobs that go through one named step after another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def show_steps() -> Iterator[Callable[[str, int, int], None]]:
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeRemainingColumn,
    )

    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    shown: tuple[str, int] | None = None
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Starting", total=None)

        def report(step: str, done: int, total: int) -> None:
            nonlocal shown
            if console.is_terminal:
                if shown != (step, 0):
                    bar.reset(task, description=step)
                bar.update(task, completed=done, total=total)
                shown = step, 0
            elif total and shown != (now := (step, done * 10 // total)):  # a log gets ten lines
                console.print(f"{step}: {done}/{total}", markup=False, emoji=False, soft_wrap=True)
                shown = now

        yield report
