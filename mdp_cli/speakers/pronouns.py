"""The English personal pronouns."""

# A model's pronoun head has learned this order.
SERIES = (
    ("he", "him", "his", "himself"),
    ("she", "her", "hers", "herself"),
    ("they", "them", "their", "theirs", "themselves"),
    ("it", "its", "itself"),
    ("i", "me", "my", "mine", "myself"),
    ("you", "your", "yours", "yourself"),
    ("we", "us", "our", "ours", "ourselves"),
)
NO_PRONOUN, HE, SHE, THEY, IT = range(5)

_NUMBERS = {pronoun: number for number, series in enumerate(SERIES, 1) for pronoun in series}


def series_of(word: str) -> int:
    return NO_PRONOUN if word in ("US", "IT") else _NUMBERS.get(word.lower(), NO_PRONOUN)


def is_third_person(word: str) -> bool:
    return HE <= series_of(word) <= IT
