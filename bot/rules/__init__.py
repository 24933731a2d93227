"""The game as pure functions on frozen data. Time and chance are inputs."""
