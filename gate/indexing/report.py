"""What a sync did."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SyncReport:
    added: int = 0
    changed: int = 0
    removed: int = 0
    unchanged: int = 0
    failures: tuple[str, ...] = ()  # each names a file and its cause
    warnings: tuple[str, ...] = ()

    def summary(self) -> str:
        counts = f"{self.added} added, {self.changed} changed, {self.removed} removed, {self.unchanged} unchanged"
        return f"Documents: {counts}" + (f", {len(self.failures)} failed." if self.failures else ".")
