"""Why an action is not taken. A refusal is no bug: the game is unchanged, and the player is told."""

from enum import Enum, auto


class Reason(Enum):
    # The table
    NO_GAME = auto()
    CHANNEL_BUSY = auto()
    GAME_OVER = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_FEW_CARDS = auto()
    TABLE_FULL = auto()
    PARTY_FULL = auto()
    TOO_MANY_FOR_TABLETOP = auto()
    IN_SHOW = auto()
    IN_PARTY_SHOW = auto()
    SHOW_OVER = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    NO_REMATCH = auto()
    PRACTICE_OVER = auto()
    # The daily
    NO_DAILY = auto()
    VISIT_OVER = auto()
    SHARED = auto()
    # Computer players
    NO_MODEL = auto()
    COMPUTERS_LANGUAGE = auto()
    TOO_FEW_DOODLES = auto()
    TOO_MANY_COMPUTERS = auto()
    NO_COMPUTER = auto()
    NO_PEOPLE = auto()
    # Who is asking
    NOT_DEALER = auto()
    NOT_SEATED = auto()
    NOT_IN_REMATCH = auto()
    ALREADY_SEATED = auto()
    ONLY_DEALING = auto()
    KICKED = auto()
    BARRED = auto()
    MAY_NOT_WRITE = auto()
    MAY_NOT_ATTACH = auto()
    CANVAS_ONLY = auto()
    NO_WAY_TO_DRAW = auto()
    NO_SUCH_PLAYER = auto()
    NO_HAND = auto()
    NOT_COUNTER = auto()
    NOT_ILLUSTRATOR = auto()
    NOT_YOUR_PICTURE = auto()
    SEVERAL_SHEETS = auto()
    NOT_RECEIVER = auto()
    KNOWS_THE_MESSAGE = auto()
    # The moment
    ROUND_OVER = auto()
    TOO_LATE = auto()
    PENCIL_TAKEN = auto()
    STILL_HUDDLING = auto()
    NO_HUDDLE = auto()
    ALREADY_SENT = auto()
    NO_TAKING_BACK = auto()
    TAKEN_BACK = auto()
    NO_SKETCH_YET = auto()
    NO_SUCH_SKETCH = auto()
    NOT_SHOWN_TO_YOU = auto()
    HIDDEN_FROM_YOU = auto()
    NOT_HELD = auto()
    NO_COPY = auto()
    OWN_SKETCH = auto()
    NOTHING_TO_VOID = auto()
    GAVE_UP = auto()
    DONE_GUESSING = auto()
    GUESS_FIRST = auto()
    NOTHING_TO_DO = auto()
    NOT_PLAYING = auto()
    NO_SWAP = auto()
    ALREADY_SEALED = auto()
    TOO_MANY_SEALED = auto()
    TYPING_OFF = auto()
    TYPED_IN_A_PAUSE = auto()
    COUNTING_OFF = auto()
    NOTHING_TO_COUNT = auto()
    NOTHING_TO_APPLAUD = auto()
    OWN_APPLAUSE = auto()
    BAD_TEXT = auto()
    UNFIT_WORDS = auto()
    REPEATED = auto()
    ALREADY_GUESSED = auto()
    # The machine
    TOO_FAST = auto()
    NOT_SAVED = auto()
    NOT_DOWNLOADED = auto()
    NOT_DELETED = auto()
    NOT_PASSED_ON = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.name)
        self.reason = reason


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
