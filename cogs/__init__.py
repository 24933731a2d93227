"""The Discord side: commands, listeners and buttons mapped onto the engine."""
