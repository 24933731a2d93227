-- A game can have several live rounds, so a draft names its own. In version 1 that is the last one.
ALTER TABLE drafts RENAME TO drafts_by_game;
CREATE TABLE drafts (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    round INTEGER NOT NULL,
    strokes BLOB NOT NULL,
    picture BLOB,
    PRIMARY KEY (game, round)
);
INSERT INTO drafts
SELECT game, coalesce(json_extract(last, '$.turn') * 10 + json_extract(last, '$.number'), 0), strokes, picture
FROM (
    SELECT drafts_by_game.*, CASE
        WHEN json_valid(CAST(state AS TEXT)) THEN json_extract(CAST(state AS TEXT), '$.rounds[#-1]')
    END AS last
    FROM drafts_by_game JOIN games ON games.id = game
);
DROP TABLE drafts_by_game;

-- A practice holds its own cards, where it held the hand of a make-believe round.
DELETE FROM practices WHERE NOT json_valid(CAST(hand AS TEXT));
UPDATE practices SET hand = json_remove(
    json_set(
        CAST(hand AS TEXT),
        '$.name', json_extract(CAST(hand AS TEXT), '$.hand.round.illustrator[1]'),
        '$.message', json_extract(CAST(hand AS TEXT), '$.hand.messages[0]'),
        '$.noise', json_extract(CAST(hand AS TEXT), '$.hand.round.noise')
    ),
    '$.hand'
)
