-- This table loses its strokes. SQLite cannot drop that column, because of a comment beside it.
ALTER TABLE practices RENAME TO old_practices;
CREATE TABLE practices (
    user INTEGER PRIMARY KEY,
    expires REAL NOT NULL,
    hand BLOB NOT NULL -- Practice as JSON
);
INSERT INTO practices SELECT user, expires, hand FROM old_practices;

-- What is on the canvas of whoever is drawing now, a row for each mark. A mark belongs to a game or a practice.
CREATE TABLE marks (
    place INTEGER PRIMARY KEY, -- the order in which they were drawn
    game TEXT REFERENCES games ON DELETE CASCADE,
    practice INTEGER REFERENCES practices ON DELETE CASCADE,
    round INTEGER NOT NULL, -- or the practice's serial number
    id INTEGER NOT NULL,
    mark BLOB NOT NULL -- Mark, as JSON
);
CREATE INDEX marks_of_a_round ON marks (game, round, id);
CREATE INDEX marks_of_a_practice ON marks (practice) WHERE practice IS NOT NULL;

-- The marks that a sketch was drawn with, as a JSON list. NULL for an upload.
ALTER TABLE sketches ADD COLUMN marks BLOB;

-- Turning these strokes into marks takes pixel work, which bot/engine/sketches/old_drafts.py does at the start.
CREATE TABLE old_drafts (
    game TEXT REFERENCES games ON DELETE CASCADE,
    practice INTEGER REFERENCES practices ON DELETE CASCADE,
    round INTEGER NOT NULL,
    strokes BLOB NOT NULL,
    goes INTEGER NOT NULL -- whether the timer would have sent it
);
INSERT INTO old_drafts SELECT game, NULL, round, strokes, picture IS NOT NULL FROM drafts;
INSERT OR IGNORE INTO old_drafts -- a damaged hand has no serial number
SELECT NULL, user, json_extract(CAST(hand AS TEXT), '$.serial'), strokes, 0 FROM old_practices
WHERE strokes IS NOT NULL AND json_valid(CAST(hand AS TEXT));
DROP TABLE drafts;
DROP TABLE old_practices;
