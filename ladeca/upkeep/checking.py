"""Looking a collection over. Each part is rebuilt from those that are checked before it."""

from ladeca.collection.collection import Collection
from ladeca.collection.originals import without_original
from ladeca.errors import DamageError, StorageError
from ladeca.progress import Progress, silent
from ladeca.upkeep import pictures, tables, words
from ladeca.upkeep.findings import Findings
from ladeca.wording import counted

STAGES = (
    tables.check_database,
    tables.check_search_index,
    pictures.check_thumbnails,
    pictures.check_descriptors,
    words.check_words,
    words.check_classifiers,
    words.renew_scores,
)


def check(art: Collection, progress: Progress = silent) -> Findings:
    """Find damage, and rebuild whatever can be derived from the rest or from the originals."""
    findings = Findings()
    try:
        for stage in STAGES:
            stage(art, findings, progress)
    except DamageError as error:
        findings.give_up(error)
        return findings
    except StorageError as error:
        findings.damage.append(f"The check could not finish. {error}")
        return findings
    if gone := without_original(art.database):
        findings.notes.append(
            f"{counted(gone, 'original')} cannot be found. Only the full-size view needs them. "
            "If they have moved, use “Find moved originals” in the app, or run: ladeca relink FOLDER"
        )
    if art.awaiting_network:
        findings.notes.append(f"The SigLIP model has yet to study {counted(art.awaiting_network, 'picture')}.")
    return findings
