"""Colours. The pilots' are mostly Okabe and Ito's, which colour-blind readers can tell apart."""

from dataclasses import dataclass

INK = "#1c2833"
GRID = "#e6ebef"
GOAL_COLOUR = "#ffe680"
PILOT_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#8c6d31")
TYPE_COLOURS = {"HO": "#c27800", "CR-GW": "#00875f", "CR-SO": "#a23f97", "OT-GW": "#7a5230", "OT-SO": "#46535f"}


def pilot_colour(index: int) -> str:
    return PILOT_COLOURS[index % len(PILOT_COLOURS)]


@dataclass(frozen=True)
class Theme:
    ink: str
    faint: str
    water: str
    grid: str
    land: str
    coast: str
    target: str  # a ship that own ship had an encounter with
    traffic: str  # any other ship
    good: str
    bad: str


PAPER = Theme(INK, "#5d6d7b", "#ffffff", GRID, "#eadfc3", "#b3a273", "#46535f", "#b6c0c9", "#17744f", "#c0271d")
NIGHT = Theme(
    "#eef5fa", "#8fb0c9", "#10344f", "#19425f", "#8a8061", "#bfb28a", "#ffc857", "#9db7cb", "#62dba5", "#ff7468"
)
