"""How long jobs tell their caller where they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage in the user's words, the steps done and the steps in all (0 while that is unknown).

It may raise to stop the job. What the job has finished is kept.
"""


def silent(stage: str, done: int, total: int) -> None:
    """Show no progress."""
