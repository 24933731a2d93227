ALTER TABLE servers ADD COLUMN safeguards BLOB; -- bot.rules.model.safeguards.Safeguards, as JSON

-- A game for some days after its album, which can still be taken down.
CREATE TABLE finished (
    game TEXT PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    dealer INTEGER,
    ended REAL NOT NULL,
    album BLOB NOT NULL, -- this and the next are lists of bot.store.finished.Pictured, as JSON
    posts BLOB NOT NULL DEFAULT '[]',
    state TEXT -- what bot.rules.play.remains keeps of the game, as JSON
);
CREATE INDEX finished_by_age ON finished (ended);
