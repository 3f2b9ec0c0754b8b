"""One colour for each character, the same in every chart."""

from collections.abc import Sequence
from itertools import cycle

# The first six are Okabe and Ito's and the seventh is Paul Tol's indigo. Each later one is the colour
# furthest from those before it, for normal sight and the three kinds of colour blindness alike. So many
# colours are never easy to tell apart, so charts also name each character beside its mark.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#662200"),
    *("#553355", "#99BB66", "#AA5533", "#9988FF", "#445544", "#DDAAAA", "#992288", "#6655CC"),
    *("#995577", "#AA0044", "#999933", "#770022", "#669955", "#77CC88", "#774400", "#660066"),
)


def character_colours(names: Sequence[str]) -> dict[str, str]:
    """Give it all of the rules' characters in file order, so that a colour does not depend on who plays."""
    return dict(zip(dict.fromkeys(names), cycle(PALETTE)))
