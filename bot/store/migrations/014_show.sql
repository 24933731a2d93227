-- What the last screen of a game shows, for a short time after its end.
CREATE TABLE finales (
    game TEXT PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    ended REAL NOT NULL,
    rematch TEXT, -- the id of the game that followed it
    scores BLOB NOT NULL, -- bot.rules.model.views.ScoreCard, as JSON
    state BLOB -- bot.rules.model.state.Game, as JSON. NULL once its album is taken down
);

-- A sketch is kept for as long as either its game or its finale's state is, which no foreign key can say.
ALTER TABLE sketches RENAME TO old_sketches;
CREATE TABLE sketches (
    game TEXT NOT NULL,
    round INTEGER NOT NULL,
    drawn BLOB NOT NULL,
    received BLOB, -- NULL when it is the same picture
    marks BLOB, -- a JSON list of bot.rules.model.marks.Mark. NULL for an upload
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
