CREATE TABLE dailies (
    guild INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    daily BLOB NOT NULL -- bot.rules.model.daily.Daily, as JSON
);

CREATE TABLE daily_members (
    guild INTEGER NOT NULL REFERENCES dailies ON DELETE CASCADE,
    user INTEGER NOT NULL,
    person BLOB NOT NULL, -- bot.rules.model.views.Person, as JSON
    day INTEGER NOT NULL, -- of their latest visit
    visited REAL NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    summary BLOB, -- bot.rules.model.daily.Summary, as JSON, once that visit is over
    shared INTEGER NOT NULL DEFAULT 0, -- the last day whose result they posted
    listed INTEGER NOT NULL DEFAULT 1, -- 0 while they are blocked, banned or gone
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;
CREATE INDEX daily_members_by_visit ON daily_members (guild, visited);
CREATE INDEX daily_members_by_user ON daily_members (user);

CREATE TABLE daily_scores (
    guild INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user INTEGER NOT NULL,
    visits INTEGER NOT NULL,
    cards INTEGER NOT NULL,
    sender_points INTEGER NOT NULL,
    PRIMARY KEY (guild, season, user),
    FOREIGN KEY (guild, user) REFERENCES daily_members ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_scores_by_member ON daily_scores (guild, user);

-- The pool. A turn is named after its first sketch, whose row also holds what is true of the whole turn.
CREATE TABLE daily_sketches (
    id TEXT PRIMARY KEY,
    turn TEXT NOT NULL REFERENCES daily_sketches ON DELETE CASCADE,
    guild INTEGER NOT NULL,
    artist INTEGER NOT NULL,
    cards BLOB NOT NULL, -- its messages and its noise, as JSON
    sent REAL NOT NULL,
    receivers INTEGER NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0,
    held INTEGER NOT NULL DEFAULT 0,
    news INTEGER NOT NULL DEFAULT 0,
    news_read INTEGER NOT NULL DEFAULT 0,
    taken_by INTEGER,
    told INTEGER NOT NULL DEFAULT 0,
    fingerprints TEXT NOT NULL DEFAULT '[]',
    FOREIGN KEY (guild, artist) REFERENCES daily_members ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_sketches_in_line ON daily_sketches (guild, receivers, sent)
WHERE NOT closed AND NOT held AND NOT told AND taken_by IS NULL;
CREATE INDEX daily_sketches_by_turn ON daily_sketches (turn);
CREATE INDEX daily_sketches_by_artist ON daily_sketches (guild, artist);
CREATE INDEX daily_sketches_by_age ON daily_sketches (sent);

CREATE TABLE daily_pictures (
    sketch TEXT PRIMARY KEY REFERENCES daily_sketches ON DELETE CASCADE,
    drawn BLOB NOT NULL,
    received BLOB, -- NULL when it is the same picture
    marks BLOB
);

CREATE TABLE daily_receptions (
    sketch TEXT NOT NULL REFERENCES daily_sketches ON DELETE CASCADE,
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    began REAL NOT NULL,
    outcome TEXT, -- NULL while they are guessing
    guesses BLOB NOT NULL DEFAULT '[]', -- a list of bot.rules.model.state.Guessed, as JSON
    applauded INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (sketch, user),
    FOREIGN KEY (guild, user) REFERENCES daily_members ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_receptions_by_member ON daily_receptions (guild, user);
CREATE TRIGGER daily_receiver_comes AFTER INSERT ON daily_receptions
BEGIN UPDATE daily_sketches SET receivers = receivers + 1 WHERE id = NEW.sketch; END;
CREATE TRIGGER daily_receiver_goes AFTER DELETE ON daily_receptions
BEGIN UPDATE daily_sketches SET receivers = receivers - 1 WHERE id = OLD.sketch; END;
