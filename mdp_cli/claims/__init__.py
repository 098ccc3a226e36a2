"""Claims: what each speaker holds in each sentence, with what is needed to cite it."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Literal, TextIO

if TYPE_CHECKING:
    from mdp_cli.claims.claim import Claim

ClaimFormat = Literal["table", "json", "csv", "html"]

_WRITERS = {
    "table": ("table", "write"),
    "json": ("records", "write_json"),
    "csv": ("records", "write_csv"),
    "html": ("report", "write"),
}


def write_claims(
    batches: "Iterable[list[Claim]]", claim_format: ClaimFormat, stream: TextIO
) -> None:
    """Each batch is one document's claims. Writers get only those that have any."""
    # Each loads only its own libraries.
    module, function = _WRITERS[claim_format]
    write: Callable[[Iterable[list[Claim]], TextIO], None]
    write = getattr(import_module(f"{__package__}.{module}"), function)
    write(filter(None, batches), stream)
