"""Recipes: small TOML files of settings, which the command's flags override."""

import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any

from mdp_cli.bundle import read_manifest
from mdp_cli.errors import InputError, first_line
from mdp_cli.kinds import CONNECTIVES, ENCODE_ONCE, KINDS, Kind
from mdp_cli.paper.layouts import Reach
from mdp_training.settings import ConnectiveSettings, PaperSettings, Settings

RECIPE_FORMAT = 1
SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("recipes").glob("*.toml"))}


def read_recipe(name: str, **overrides: Any) -> Settings:
    """The settings of a shipped recipe, or of a file."""
    try:
        return _settings({**_values(name), **overrides})
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: {first_line(error)}") from error


def recipe_of_bundle(folder: Path, **overrides: Any) -> Settings:
    """The recipe of a bundle's kind, reading text as that bundle does."""
    manifest = read_manifest(folder)
    layout = {name: getattr(manifest.layout, name) for name in _types(manifest.kind.layout)}
    return read_recipe(manifest.kind.name, **{**layout, **overrides})


def _values(name: str) -> dict[str, Any]:
    path = SHIPPED.get(name, Path(name))
    if not path.exists():
        raise InputError(f"no such file, and not one of the recipes {', '.join(SHIPPED)}")
    values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    version = values.pop("format", RECIPE_FORMAT)
    if version != RECIPE_FORMAT:
        raise InputError(f"recipe format {version!r} needs a newer mdp")
    if "base" not in values:
        return values
    base = str(values.pop("base"))
    if base not in SHIPPED:
        raise InputError(f"base must be one of {', '.join(SHIPPED)}")
    return {**_values(base), **values}


def _settings(values: dict[str, Any]) -> Settings:
    kind = KINDS.get(str(values.get("kind")))
    if kind is None:
        raise InputError(f"it needs a base, or a kind: {', '.join(KINDS)}")
    if kind is ENCODE_ONCE:
        _check(values, _types(Settings), kind)
        return Settings(**values)
    record = ConnectiveSettings if kind is CONNECTIVES else PaperSettings
    layout_types = _types(kind.layout)
    _check(values, {**_types(record), **layout_types}, kind)
    layout = {name: values.pop(name) for name in layout_types}
    kind.layout(**layout)  # It refuses bad values now, before anything is downloaded.
    return record(**values, layout=layout)


def _types(record: Any) -> dict[str, Any]:
    """The type of each field of a dataclass that a recipe states."""
    return {
        field.name: field.type
        for field in fields(record)
        if field.default is MISSING and field.name != "layout"
    }


def _check(values: Mapping[str, Any], types: Mapping[str, Any], kind: Kind) -> None:
    for name in values:
        if name not in types:
            raise InputError(f"{name} is not a setting of {kind.name}")
    for name, wanted in types.items():
        if name not in values:
            raise InputError(f"the setting {name} is missing")
        found = type(values[name])
        fits, description = {
            str: (found is str, "text"),
            int: (found is int, "a whole number"),
            float: (found in (int, float), "a number"),
            Reach: (found is int or values[name] == "all", 'a whole number or "all"'),
        }[wanted]
        if not fits:
            raise InputError(f"{name} must be {description}")
