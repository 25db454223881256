"""Reading, first writing and changing the settings file."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from foreapp import paths
from foreapp.errors import ForeappError
from foreapp.locks import exclusive
from foreapp.settings.act import ActSettings
from foreapp.settings.insight import InsightSettings
from foreapp.settings.privacy import PrivacySettings
from foreapp.settings.record import RecordSettings
from foreapp.settings.section import Section


class Settings(Section, frozen=True):
    record: RecordSettings = msgspec.field(default_factory=RecordSettings)
    privacy: PrivacySettings = msgspec.field(default_factory=PrivacySettings)
    act: ActSettings = msgspec.field(default_factory=ActSettings)
    insight: InsightSettings = msgspec.field(default_factory=InsightSettings)


def load_settings() -> Settings:
    """The user's settings. The first call writes the file, with every default commented out."""
    path = paths.settings_file()
    if not path.exists():
        _write(path, template())
    return _parse(path, _read(path))


def change_setting(section: str, key: str, value: Any) -> Settings:
    """Set one value, keeping the file's comments. A value that is not valid changes nothing."""
    import tomlkit

    path = paths.settings_file()
    with exclusive(path.with_suffix(".lock")):
        load_settings()
        document = tomlkit.parse(_read(path))
        document.setdefault(section, tomlkit.table())[key] = msgspec.to_builtins(value)
        text = document.as_string()
        settings = _parse(path, text)
        _write(path, text)
    return settings


def template() -> str:
    lines = ["# foreapp's settings. To change one, remove its leading # and edit the value."]
    for section in msgspec.structs.fields(Settings):
        lines += ["", f"# {section.type.__doc__}", f"[{section.name}]"]
        defaults = section.type()
        for field in msgspec.structs.fields(section.type):
            # JSON spells these defaults as TOML does, and spares the recorder loading tomlkit.
            default = msgspec.json.encode(getattr(defaults, field.name)).decode()
            comment = field.type.__metadata__[0].description.splitlines()
            lines += ["", *(f"## {line}" for line in comment), f"# {field.name} = {default}"]
    return "\n".join(lines) + "\n"


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ForeappError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def _write(path: Path, text: str) -> None:
    with paths.replacing(path) as file:
        file.write(text.encode())


def _parse(path: Path, text: str) -> Settings:
    try:
        return msgspec.convert(tomllib.loads(text), Settings)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        written = text.split("\n")[int(line[1]) - 1] if line else text.rstrip().split("\n")[-1]
        raise ForeappError(f"{path}: {error}: {written.strip()}") from None
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        keys = re.findall(r"\.(\w+)", place) + re.findall(r"unknown field `(.+)`", cause)
        cause = re.sub(r"Object contains unknown field.*", "no such setting", cause)
        raise ForeappError(
            f"{path}, line {_line_of(keys, text)}: {'.'.join(keys)}: {cause}"
        ) from None


def _line_of(keys: list[str], text: str) -> int:
    """Where a nested key is written: no TOML library keeps line numbers."""
    at = 0
    for key in keys:
        written = re.compile(rf"^[^#\n]*?\b{re.escape(key)}[\"']?\s*[=.\]]", re.MULTILINE)
        if match := written.search(text, at):
            at = match.start()
    return text.count("\n", 0, at) + 1
