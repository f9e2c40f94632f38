"""Colours. The pilots' are Okabe and Ito's, which colour-blind readers can tell apart."""

INK = "#1c2833"
GRID = "#e6ebef"
PILOT_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#8c6d31")


def pilot_colour(index: int) -> str:
    return PILOT_COLOURS[index % len(PILOT_COLOURS)]
