"""A model folder: its manifest, its tokenizer and the names of its files."""

import json
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

from mdp_cli.calibration import Calibration
from mdp_cli.errors import ModelError, first_line
from mdp_cli.kinds import KINDS, WITH_PRONOUNS, Kind
from mdp_cli.tokenizer import Tokenizer

BUNDLE_FORMAT = 1

MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "weights.safetensors"
PARAMETERS = "parameters.json"


@dataclass(frozen=True)
class Manifest:
    kind: Kind
    name: str
    version: str
    layout: Any
    """An instance of the kind's `layout`."""
    files: dict[str, int]
    """Each file's size in bytes, which shows a cut-off copy without reading it."""
    provenance: dict[str, Any]
    """How the model was trained and how its export checked out. Only people read this."""
    discourse: bool = False
    """Whether the model finds connectives."""
    calibration: Calibration = field(default_factory=Calibration)
    """Of the nodes' confidence."""

    @property
    def title(self) -> str:
        """What results and training records call this model."""
        return f"{self.name} {self.version}"

    def write(self, folder: Path) -> None:
        record = {"format": BUNDLE_FORMAT, **asdict(self), "kind": self.kind.name}
        write_json(folder / MANIFEST, record)


def graph_file(graph: str) -> str:
    return f"{graph}.onnx"


def cuda_graph_file(graph: str) -> str:
    return f"{graph}.cuda.onnx"


def shipped_bundle() -> Path:
    return Path(str(files("mdp_models"))) / "en-zh"


def read_manifest(folder: Path) -> Manifest:
    """Read a bundle's manifest, and check that the files it lists are there and whole."""
    record = read_versioned(folder, MANIFEST, BUNDLE_FORMAT)
    kind = KINDS[record["kind"]]
    try:
        manifest = Manifest(
            WITH_PRONOUNS if graph_file("pronoun") in record["files"] else kind,
            record["name"],
            record["version"],
            kind.layout(**record["layout"]),
            dict(record["files"]),
            record["provenance"],
            bool(record.get("discourse")),
            Calibration(**record.get("calibration", {})),
        )
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder, MANIFEST, error) from error
    for name, size in manifest.files.items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise ModelError(f"{folder}: damaged model: {name} is missing or has the wrong size")
    return manifest


def read_versioned(folder: Path, name: str, newest: int) -> dict[str, Any]:
    """Read the JSON file that states a folder's format version and kind of model."""
    try:
        if not (folder / name).is_file():
            cause = f"it has no {name}" if folder.is_dir() else "no such folder"
            raise ModelError(f"{folder}: not a model: {cause}")
        record: dict[str, Any] = json.loads((folder / name).read_bytes())
        if record["format"] > newest:
            raise ModelError(f"{folder}: model format {record['format']} needs a newer mdp")
        if record["kind"] not in KINDS:
            raise ModelError(f"{folder}: a model of kind {record['kind']!r} needs a newer mdp")
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise damaged(folder, name, error) from error
    return record


def read_tokenizer(folder: Path, kind: Kind) -> Tokenizer:
    try:
        return kind.tokenizer((folder / TOKENIZER).read_bytes().decode())
    except Exception as error:  # tokenizers raises plain Exception.
        raise damaged(folder, TOKENIZER, error) from error


def write_json(path: Path, record: object) -> None:
    path.write_bytes(json.dumps(record, indent=1).encode() + b"\n")


def damaged(folder: Path, name: str, error: Exception) -> ModelError:
    cause = f"{error} is missing" if isinstance(error, KeyError) else first_line(error)
    return ModelError(f"{folder}: damaged model: {name}: {cause}")
