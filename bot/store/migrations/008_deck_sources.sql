-- The list that a deck was made from, kept for a day so that the reply's buttons can read it another way.
CREATE TABLE deck_sources (
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    id TEXT NOT NULL,
    added REAL NOT NULL,
    about BLOB NOT NULL, -- Source, as JSON
    data BLOB NOT NULL,
    PRIMARY KEY (guild, name),
    FOREIGN KEY (guild, name) REFERENCES decks ON DELETE CASCADE
)
