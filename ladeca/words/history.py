"""The steps by which a word came to be, in the user's words."""

from typing import NamedTuple

from ladeca.wording import counted, listed
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.word import Word


class Step(NamedTuple):
    number: int
    time: str
    """In ISO form, with the time zone."""
    summary: str
    current: bool


def summary_of(before: AnyWord | None, after: AnyWord) -> str:
    """What a step changed."""
    if isinstance(after, Compound):
        same = isinstance(before, Compound) and before.expression == after.expression
        changes = [] if same else [f"defined as {after.expression}"]
    elif isinstance(before, Word):
        changes = _lesson_changes(before, after)
    elif rule := after.lesson.rule:
        changes = [f"formed from the catalogue's field “{rule.field}”"]
    else:
        seeds = after.lesson.seeds[0]
        origins = [f"{counted(len(seeds), 'picture')} that LadeCA chose"] * bool(seeds)
        origins += [counted(len(after.positives), "example")] * bool(after.positives)
        changes = ["formed from " + listed(origins + [f"the phrase “{after.phrase}”"] * bool(after.phrase))]
    if before and before.description != after.description:
        changes.append("description changed")
    if before and after.chosen_representative not in (None, before.chosen_representative):
        changes.append("representative chosen")
    text = ", ".join(changes) or "learned again"
    return text[0].upper() + text[1:]


def _lesson_changes(before: Word, after: Word) -> list[str]:
    counts = {
        "added": set(after.positives) - set(before.positives),
        "ruled out": set(after.negatives) - set(before.negatives),
        "marked as unsure": set(after.unsure) - set(before.unsure),
        "no longer judged": _judged(before) - _judged(after),
    }
    changes = [f"{counted(len(ids), 'picture')} {what}" for what, ids in counts.items() if ids]
    if confirmed := set(after.lesson.checked).difference(before.lesson.checked, *counts.values()):
        changes.append(f"{counted(len(confirmed), 'mark')} confirmed")
    if before.phrase != after.phrase:
        changes.append(f"phrase “{after.phrase}”" if after.phrase else "phrase removed")
    for group in sorted(before.groups ^ after.groups):
        changes.append(f"{group} functions {'on' if group in after.groups else 'off'}")
    for name in sorted(set(before.extras) ^ set(after.extras)):
        changes.append(f"{name.partition('@')[0].replace('_', ' ')} {'on' if name in after.extras else 'off'}")
    if before.deviation.widen != after.deviation.widen:
        changes.append("widened" if after.deviation.widen > before.deviation.widen else "narrowed")
    changes += ["weights changed"] * (before.deviation.weights != after.deviation.weights)
    return changes + ["note changed"] * (before.notes != after.notes)


def _judged(word: Word) -> set[str]:
    return {*word.positives, *word.negatives, *word.unsure}
