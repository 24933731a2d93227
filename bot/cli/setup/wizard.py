"""The order of the questions, and what is said before and after them."""

from bot.cli.advice import HOW_TO_ADD, command
from bot.cli.setup.answers import UNFINISHED, Answers
from bot.cli.setup.application import ask_to_edit_application
from bot.cli.setup.bot_token import ask_for_token
from bot.cli.setup.canvas import ask_about_canvas
from bot.cli.setup.computers import ask_about_computers
from bot.cli.setup.terminal import heading, on_screen, say
from bot.client import invite_link
from bot.config import ENV_FILE
from bot.failure import BAD_USAGE, Failure


def set_up(*, then_start: bool) -> bool:
    """Ask all the questions. Return False if the owner has no token and wants the demo."""
    stopped = f"\nSet-up stopped. Your answers so far are kept, and `{command('setup')}` starts it again."
    with on_screen():
        try:
            return _ask_everything(then_start=then_start)
        except KeyboardInterrupt:
            print(stopped)
            raise
        except EOFError:
            raise Failure(stopped, BAD_USAGE) from None


def _ask_everything(*, then_start: bool) -> bool:
    say(
        "Setting up VisLang. Type each answer and press Enter. Enter alone takes the answer in [brackets], "
        "and Ctrl+C stops."
    )
    answers = Answers()
    login = ask_for_token(answers)
    if login is None:
        return False
    ask_to_edit_application(login)
    ask_about_canvas(answers)
    ask_about_computers(answers)
    UNFINISHED.unlink(missing_ok=True)
    heading("Ready")
    say(f"Your answers are in {ENV_FILE.resolve()}. Keep it secret. `{command('setup')}` changes them.")
    if then_start:
        # The bot prints the link once it is connected. Added before that, it would not greet the server.
        say("The bot starts now, and is online while this window stays open. Its invite link follows.")
    else:
        say(f"Start the bot with `{command()}`, or restart it if it is running.")
        say(HOW_TO_ADD)
        print(f"  {invite_link(login.info.id)}")
    return True
