"""The fixed words of the edges format, for its reader and its writer."""

from mdp_cli.document import AUTHOR, NULL, STRENGTHS, Conceiver, Event
from mdp_cli.umr_labels import UMR_LABELS

HEADER = "filename:<doc id="
EDGE_LIST = "EDGE_LIST"
ROOT_ADDRESSES = {AUTHOR: "-3_-3_-3", NULL: "-5_-5_-5"}
FIRST_EDGE = (ROOT_ADDRESSES[AUTHOR], "Conceiver", "-1_-1_-1", "Depend-on")
TYPES = {Event.type: "Event", Conceiver.type: "Conceiver"}
LABELS = dict(zip(STRENGTHS, ("pos", "pp", "pn", "neg_neut", "neg_prt", "neg"), strict=True))

ROOTS_BY_ADDRESS = {address: root for root, address in ROOT_ADDRESSES.items()}
STRENGTHS_BY_LABEL = {label: key for names in (LABELS, UMR_LABELS) for key, label in names.items()}
