"""The words that every other package speaks: visits, stays, local time and app identity."""

from foreapp.history.visit import Focus, History, Stay, Visit, continues, focus_changes, stays

__all__ = ["Focus", "History", "Stay", "Visit", "continues", "focus_changes", "stays"]
