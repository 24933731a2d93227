// What a practice says. See words.js.

import { _ } from "./language.js";

export const practiceWords = {
  titles: {
    guessing: ({ computer }) => _("{computer} is guessing…", { computer }),
    through: ({ message }) => _("“{message}” got through!", { message }),
    missed: ({ message }) => _("“{message}” did not get through.", { message }),
    unseen: ({ computer }) => _("{computer} could not look just now, so this card does not count.", { computer }),
    shown: () => _("This is what the receivers would get."),
  },
  score: (score) => _("Score: {score}", { score }),
  lives: (lives) => _("Lives: {lives}", { lives }),
  best: (score) => _("Best practice run: {score}", { score }),
  newBest: _("That is your best yet!"),
  over: _("The run is over"),
  next: _("Next card"),
  again: _("Play again"),
  another: _("Another hand"),
};
