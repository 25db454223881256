"""One finding."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool  # False only for what stops foreapp from working; a limit is ok, with advice
    detail: str
    advice: str = ""
