ALTER TABLE servers ADD COLUMN safeguards BLOB; -- Safeguards, as JSON

-- A game for some days after its album, which can still be taken down.
CREATE TABLE finished (
    game TEXT PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    dealer INTEGER,
    ended REAL NOT NULL,
    album BLOB NOT NULL, -- this and the next are lists of Pictured, as JSON
    posts BLOB NOT NULL DEFAULT '[]',
    state TEXT -- what bot.rules.play.remains keeps of the game, as JSON
);
CREATE INDEX finished_by_age ON finished (ended);

CREATE TABLE dailies (
    guild INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    daily BLOB NOT NULL -- Daily, as JSON
);

CREATE TABLE daily_members (
    guild INTEGER NOT NULL REFERENCES dailies ON DELETE CASCADE,
    user INTEGER NOT NULL,
    person BLOB NOT NULL, -- Person, as JSON
    day INTEGER NOT NULL, -- of their latest visit
    visited REAL NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    summary BLOB, -- Summary, as JSON, once that visit is over
    shared INTEGER NOT NULL DEFAULT 0, -- the last day whose result they posted
    listed INTEGER NOT NULL DEFAULT 1, -- 0 while they are blocked, banned or gone
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;
CREATE INDEX daily_members_by_visit ON daily_members (guild, visited);
CREATE INDEX daily_members_by_user ON daily_members (user);
CREATE INDEX daily_members_unlisted ON daily_members (guild) WHERE NOT listed;

CREATE TABLE daily_scores (
    guild INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user INTEGER NOT NULL,
    visits INTEGER NOT NULL,
    cards INTEGER NOT NULL,
    sender_points INTEGER NOT NULL,
    points INTEGER AS (sender_points + 10 * cards), -- 10 is CARD_POINTS
    PRIMARY KEY (guild, season, user),
    FOREIGN KEY (guild, user) REFERENCES daily_members ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_scores_by_member ON daily_scores (guild, user);

-- How many members have each score, so that a member's place takes no longer to find on a large server.
CREATE TABLE daily_tallies (
    guild INTEGER NOT NULL REFERENCES dailies ON DELETE CASCADE,
    season INTEGER NOT NULL,
    points INTEGER NOT NULL,
    members INTEGER NOT NULL,
    PRIMARY KEY (guild, season, points)
) WITHOUT ROWID;
CREATE TRIGGER daily_score_comes AFTER INSERT ON daily_scores
BEGIN
    INSERT INTO daily_tallies VALUES (NEW.guild, NEW.season, NEW.points, 1)
    ON CONFLICT DO UPDATE SET members = members + 1;
END;
CREATE TRIGGER daily_score_changes AFTER UPDATE ON daily_scores WHEN NEW.points != OLD.points
BEGIN
    UPDATE daily_tallies SET members = members - 1 WHERE (guild, season, points) = (OLD.guild, OLD.season, OLD.points);
    INSERT INTO daily_tallies VALUES (NEW.guild, NEW.season, NEW.points, 1)
    ON CONFLICT DO UPDATE SET members = members + 1;
END;
CREATE TRIGGER daily_score_goes AFTER DELETE ON daily_scores
BEGIN
    UPDATE daily_tallies SET members = members - 1 WHERE (guild, season, points) = (OLD.guild, OLD.season, OLD.points);
END;
CREATE TRIGGER daily_tally_empties AFTER UPDATE ON daily_tallies WHEN NOT NEW.members
BEGIN DELETE FROM daily_tallies WHERE (guild, season, points) = (NEW.guild, NEW.season, NEW.points); END;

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
    guesses BLOB NOT NULL DEFAULT '[]', -- a list of Guessed, as JSON
    applauded INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (sketch, user),
    FOREIGN KEY (guild, user) REFERENCES daily_members ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_receptions_by_member ON daily_receptions (guild, user);
CREATE TRIGGER daily_receiver_comes AFTER INSERT ON daily_receptions
BEGIN UPDATE daily_sketches SET receivers = receivers + 1 WHERE id = NEW.sketch; END;
CREATE TRIGGER daily_receiver_goes AFTER DELETE ON daily_receptions
BEGIN UPDATE daily_sketches SET receivers = receivers - 1 WHERE id = OLD.sketch; END;

-- A report outlives its sketch, since it counts against its reporter if it is overruled.
CREATE TABLE daily_reports (
    guild INTEGER NOT NULL REFERENCES dailies ON DELETE CASCADE,
    sketch TEXT NOT NULL,
    user INTEGER NOT NULL, -- a negative fingerprint once they have had their data deleted
    person BLOB, -- Person, as JSON, until then
    made REAL NOT NULL,
    holds INTEGER NOT NULL,
    overruled REAL,
    PRIMARY KEY (guild, sketch, user)
) WITHOUT ROWID;
CREATE INDEX daily_reports_by_user ON daily_reports (user);

-- The sketches in the days' posts.
CREATE TABLE daily_shown (
    sketch TEXT PRIMARY KEY,
    first TEXT NOT NULL,
    guild INTEGER NOT NULL REFERENCES dailies ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    card TEXT NOT NULL,
    artist INTEGER,
    posted REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX daily_shown_by_post ON daily_shown (guild, message);

-- Each member's best practice run.
CREATE TABLE bests (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;
CREATE INDEX bests_by_user ON bests (user);

-- A stored practice becomes a game with one round, whose key is 11. Its id holds the serial number that
-- its buttons and its link carry. A damaged hand is dropped.
CREATE TEMP TABLE hands AS
SELECT user, expires, 'practice' || json_extract(hand, '$.serial') AS game,
    json_extract(hand, '$.serial') AS serial, coalesce(json_extract(hand, '$.guild'), 0) AS guild,
    json_extract(hand, '$.channel') AS channel, json_extract(hand, '$.name') AS name,
    json_extract(hand, '$.message') AS message, json_extract(hand, '$.noise') AS noise
FROM (SELECT user, expires, iif(json_valid(CAST(hand AS TEXT)), CAST(hand AS TEXT), '{}') AS hand FROM practices);
DELETE FROM hands WHERE game || channel || name || message IS NULL OR NOT json_valid(noise);
INSERT OR IGNORE INTO servers (guild) SELECT guild FROM hands WHERE guild;
INSERT OR IGNORE INTO games
SELECT game, guild, 0, expires - 1800, CAST(json_object(
    'id', game, 'guild', guild, 'channel', channel, 'seed', serial, 'canvas', json('true'),
    'settings', json_object('mode', 'practice', 'mix', 'all', 'cards_to_win', 1),
    'dealer', json_array(user, name, name), 'opener', user,
    'players', json_array(json_object('person', json_array(user, name, name), 'sheets', 1)),
    'messages', json_array(), 'noise', json_array(), 'phase', 'drawing', 'idle_until', expires,
    'rounds', json_array(json_object(
        'turn', 1, 'number', 1, 'senders', json_array(user), 'illustrator', user, 'receivers', json_array(user),
        'messages', json_array(json_array(message)), 'noise', json(noise), 'card', 'on your left',
        'finders', json_array(NULL)
    ))
) AS BLOB) FROM hands;

ALTER TABLE marks RENAME TO marks_11;
-- What is on the canvas of whoever is drawing now, a row for each mark.
CREATE TABLE marks (
    place INTEGER PRIMARY KEY, -- the order in which they were drawn
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    round INTEGER NOT NULL,
    id INTEGER NOT NULL,
    mark BLOB NOT NULL -- Mark, as JSON
);
INSERT INTO marks SELECT place, game, round, id, mark FROM marks_11 WHERE game IS NOT NULL;
INSERT INTO marks SELECT place, hands.game, 11, id, mark FROM marks_11 JOIN hands ON user = practice AND serial = round;
DROP TABLE marks_11;
CREATE INDEX marks_of_a_round ON marks (game, round, id);

ALTER TABLE old_drafts RENAME TO old_drafts_11;
-- Turning these strokes into marks takes pixel work, which bot/engine/sketches/old_drafts.py does at the start.
CREATE TABLE old_drafts (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    round INTEGER NOT NULL,
    strokes BLOB NOT NULL,
    goes INTEGER NOT NULL -- whether the timer would have sent it
);
INSERT INTO old_drafts SELECT game, round, strokes, goes FROM old_drafts_11 WHERE game IS NOT NULL;
INSERT INTO old_drafts SELECT hands.game, 11, strokes, goes FROM old_drafts_11 JOIN hands ON user = practice;
DROP TABLE old_drafts_11;
DROP TABLE hands;
DROP TABLE practices;

-- What the last screen of a game shows, for a short time after its end.
CREATE TABLE finales (
    game TEXT PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    ended REAL NOT NULL,
    rematch TEXT, -- the id of the game that followed it
    scores BLOB NOT NULL, -- ScoreCard, as JSON
    state BLOB -- Game, as JSON. NULL once its album is taken down
);

-- A sketch is kept for as long as either its game or its finale's state is, which no foreign key can say.
ALTER TABLE sketches RENAME TO old_sketches;
CREATE TABLE sketches (
    game TEXT NOT NULL,
    round INTEGER NOT NULL,
    drawn BLOB NOT NULL,
    received BLOB, -- NULL when it is the same picture
    marks BLOB, -- a JSON list of Mark. NULL for an upload
    PRIMARY KEY (game, round)
);
INSERT INTO sketches SELECT * FROM old_sketches;
DROP TABLE old_sketches;
CREATE TRIGGER sketches_go_with_their_game AFTER DELETE ON games
WHEN NOT EXISTS (SELECT 1 FROM finales WHERE game = old.id AND state IS NOT NULL)
BEGIN DELETE FROM sketches WHERE game = old.id; END;
CREATE TRIGGER sketches_go_with_their_finale AFTER DELETE ON finales
WHEN NOT EXISTS (SELECT 1 FROM games WHERE id = old.game)
BEGIN DELETE FROM sketches WHERE game = old.game; END;
CREATE TRIGGER sketches_go_with_their_album AFTER UPDATE OF state ON finales
WHEN new.state IS NULL AND NOT EXISTS (SELECT 1 FROM games WHERE id = old.game)
BEGIN DELETE FROM sketches WHERE game = old.game; END;
