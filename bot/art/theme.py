"""The colours that every picture, post and page shares."""

MESSAGE = "#2F6FDE"
NOISE = "#E8590C"
RECEIVER = "#1F9D63"
INK = "#22223B"
PAPER = "#FFF8EC"
GOLD = "#F5B82E"
