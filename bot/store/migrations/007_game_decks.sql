-- A game keeps the server's own decks as they were when its lobby opened.
CREATE TABLE game_decks (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    cards BLOB NOT NULL,
    PRIMARY KEY (game, name)
)
