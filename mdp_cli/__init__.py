"""Who claims what, and how surely: modal dependency parsing for English and Chinese."""

import os
from typing import TYPE_CHECKING

from mdp_cli.document import AUTHOR, NULL, Conceiver, Connective, Document, Event, Node
from mdp_cli.errors import DeviceError, InputError, MdpError, ModelError
from mdp_cli.umr_labels import UMR_LABELS
from mdp_cli.version import VERSION as __version__

# Unless this is set before it loads, onnxruntime stores a device id and reports usage to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from mdp_cli.parser import Parser
else:

    def __getattr__(name: str) -> type:
        # On first use, so that `mdp --help` loads neither onnxruntime nor tokenizers.
        if name == "Parser":
            from mdp_cli.parser import Parser

            return Parser
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AUTHOR",
    "NULL",
    "UMR_LABELS",
    "Conceiver",
    "Connective",
    "DeviceError",
    "Document",
    "Event",
    "InputError",
    "MdpError",
    "ModelError",
    "Node",
    "Parser",
    "__version__",
]
