"""The names in the history, for the shell to complete."""

import re
from collections.abc import Callable
from typing import Literal


def stored_names(table: Literal["apps", "devices"]) -> Callable[[object, object, str], list[str]]:
    def complete(context: object, parameter: object, typed: str) -> list[str]:
        from foreapp.store import names, open_store

        with open_store() as store:
            known = names.known(store, table)
        # bash puts a name on the command line unquoted, and an imported one could hold anything.
        harmless = filter(re.compile(r"\w[\w.+/-]*").fullmatch, known)
        return [name for name in harmless if name.lower().startswith(typed.lower())]

    return complete
