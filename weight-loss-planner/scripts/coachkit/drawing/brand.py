"""The colours that make the card, the badges and the chart one family.

Text pairs with a contrast of 4.5:1 or more: INK, MUTED, TEAL and EMBER on PAPER, WHITE, MINT or
PEACH; WHITE, MIST and GOLD on DEEP; WHITE on TEAL or EMBER; DEEP on GOLD.
"""

PAPER = "#F6F2EA"  # The page.
WHITE = "#FFFFFF"  # Panels.
INK = "#14282B"
MUTED = "#4A5D60"
LINE = "#DDD8CC"
DEEP = "#0C3B3E"  # The hero panel.
TEAL = "#0B6B66"
MINT = "#DDF0EA"
MIST = "#BFE0DA"
GOLD = "#FFC857"
EMBER = "#B23F12"  # Protein, and whatever else asks for attention.
PEACH = "#FFE9DA"
