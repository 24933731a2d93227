"""The exception that ends a terminal command with a message and an exit code."""

BAD_USAGE = 2


class Failure(Exception):
    """The message is printed without a traceback. It should say how to fix the problem."""

    def __init__(self, sentence: str, code: int = 1) -> None:
        super().__init__(sentence)
        self.code = code
