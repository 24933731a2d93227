"""Read-only files that ship with the game: cards, doodles, fonts, word lists and translations."""
