"""One module for each "on the line" NOISE card. `bot.art.noise.effects` says what it must hold."""
