"""What a check has found, in sentences for the user."""

from dataclasses import dataclass, field

from ladeca.errors import DamageError


@dataclass
class Findings:
    damage: list[str] = field(default_factory=list)
    """What could not be rebuilt, and what to do about it."""
    repaired: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def give_up(self, error: DamageError) -> None:
        self.damage.append(f"{error.what} If this is a copy, copy the whole folder again. If not, go back to a backup.")

    def summary(self) -> list[str]:
        sound = "All the damage is repaired." if self.repaired else "No damage found."
        return [
            "Some damage could not be repaired." if self.damage else sound,
            *self.damage,
            *self.repaired,
            *self.notes,
        ]
