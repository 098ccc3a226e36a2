"""How large one document may be. Sizes are in bytes, after any gzip is undone."""

from mdp_cli.errors import InputError

_MEGABYTE = 1_000_000

TEXT_LIMIT = 20 * _MEGABYTE
# A PDF or DOCX also holds pictures, and a saved tree is many times the size of its text.
CONTAINER_LIMIT = 25 * TEXT_LIMIT


def byte_size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def too_large(limit: int) -> InputError:
    return InputError(
        f"it is over the limit of {limit // _MEGABYTE} MB for one document: "
        "divide it, or give one document a line with --input lines"
    )
