CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- A game is here from its lobby until its album is delivered. All that hangs on it goes with it.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    guild INTEGER NOT NULL,
    events INTEGER NOT NULL, -- how many it has put in the outbox, so that no nonce is used twice
    updated REAL NOT NULL,
    state BLOB NOT NULL -- Game, as JSON
);

CREATE TABLE outbox (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event BLOB NOT NULL, -- Told, as JSON
    PRIMARY KEY (game, number)
);

-- Delivered posts that may have to be edited: to close their timer, or to take a sketch down.
CREATE TABLE posts (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    standing TEXT NOT NULL,
    event BLOB NOT NULL,
    PRIMARY KEY (game, number)
);

CREATE TABLE sketches (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    round INTEGER NOT NULL,
    drawn BLOB NOT NULL,
    received BLOB, -- NULL when it is the same picture
    PRIMARY KEY (game, round)
);

-- What is on the canvas of whoever is drawing now.
CREATE TABLE drafts (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    strokes BLOB NOT NULL,
    picture BLOB
);

CREATE TABLE practices (
    user INTEGER PRIMARY KEY,
    expires REAL NOT NULL,
    hand BLOB NOT NULL, -- Practice, as JSON
    strokes BLOB
);

CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    settings BLOB, -- Settings, as JSON
    removed REAL -- when the server removed the bot
);

CREATE TABLE decks (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    cards BLOB NOT NULL, -- a list of Message, as JSON
    PRIMARY KEY (guild, name)
);

-- The cards that a server has played lately, which are dealt last.
CREATE TABLE seen (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    message TEXT NOT NULL,
    played REAL NOT NULL,
    PRIMARY KEY (guild, message)
) WITHOUT ROWID;

CREATE TABLE results (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    ended REAL NOT NULL,
    won INTEGER NOT NULL,
    cards INTEGER NOT NULL,
    sender_points INTEGER NOT NULL,
    sketches INTEGER NOT NULL,
    sketches_received INTEGER NOT NULL,
    rounds_guessing INTEGER NOT NULL,
    rounds_right INTEGER NOT NULL,
    PRIMARY KEY (guild, user, game)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user);

-- The last game of each channel, for its Rematch button.
CREATE TABLE rematches (
    channel INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    ended REAL NOT NULL,
    plan TEXT NOT NULL -- Plan, as JSON
);
CREATE INDEX rematches_by_age ON rematches (ended);
