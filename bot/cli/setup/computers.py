"""Asks once whether the owner wants computer players."""

import asyncio

from bot.cli.advice import command
from bot.cli.setup.answers import Answers
from bot.cli.setup.terminal import confirm, heading, say
from bot.computer import download, packages, readiness


def ask_about_computers(answers: Answers) -> None:
    heading("Computer players")
    fetch = f"`{command('model')}`"
    if problem := asyncio.run(readiness.examine(answers.config.model_dir)):
        say(problem)
        return
    if readiness.is_ready(answers.config.model_dir):
        say("They are ready.")
        return
    if answers.config.computers is None:
        say(
            "A game takes three players. Computers can fill the seats: they draw, and guess from your "
            "drawings. They see with a free model from Hugging Face, a download of "
            f"{download.DOWNLOAD_MB} MB that then takes {download.DISK_MB} MB of disk. It runs on this "
            "computer, and sends no drawing anywhere."
        )
        answers.save(COMPUTERS="yes" if confirm("Download it?") else "no")
    if not answers.config.computers:
        say(f"They are off. To add them at any time, run {fetch} ({download.DOWNLOAD_MB} MB).")
        return
    if packages.can_install() and not readiness.installed():
        # Install them here, because a bot that runs as a service may be unable to write to the project.
        say("Installing the packages for computer players. This can take a minute.")
    try:
        packages.install()
    except download.DownloadFailed as error:
        say(str(error))
    else:
        say(
            f"The bot downloads the model when it starts, and games go on meanwhile. {fetch} does it at once."
        )
