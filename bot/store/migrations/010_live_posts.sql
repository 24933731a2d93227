-- What a game knows of its live posts moves into one object, `posts`. A damaged game is left as it is.
UPDATE games SET state = CAST(
    json_remove(
        json_set(
            CAST(state AS TEXT),
            '$.posts', json_object(
                'channel', coalesce(json_extract(CAST(state AS TEXT), '$.post'), 0),
                'reposted', coalesce(json_extract(CAST(state AS TEXT), '$.reposted'), 0),
                'holders', json(coalesce(json_extract(CAST(state AS TEXT), '$.holders'), '[]')),
                'drift', coalesce(json_extract(CAST(state AS TEXT), '$.drift'), 0.0)
            )
        ),
        '$.post', '$.reposted', '$.holders', '$.drift'
    ) AS BLOB
)
WHERE CASE WHEN json_valid(CAST(state AS TEXT)) THEN
    coalesce(json_type(CAST(state AS TEXT), '$.holders'), 'array') = 'array'
END;

-- Up to version 6, a tabletop game dealt its hands only once the timer ran. A game that was stopped just
-- before that gets 30 seconds more. Its waiting post then shows the wrong deadline, and correcting that
-- deals the hands.
UPDATE games SET state = CAST(
    json_set(
        CAST(state AS TEXT),
        '$.timer.length', json_extract(CAST(state AS TEXT), '$.timer.length') + 30,
        '$.timer.left', json_extract(CAST(state AS TEXT), '$.timer.left') + 30
    ) AS BLOB
)
WHERE CASE WHEN json_valid(CAST(state AS TEXT)) THEN
    json_extract(CAST(state AS TEXT), '$.phase') IN ('huddle', 'drawing')
    AND json_extract(CAST(state AS TEXT), '$.halt') IS NULL
    AND json_extract(CAST(state AS TEXT), '$.timer.deadline') IS NULL
    AND json_array_length(CAST(state AS TEXT), '$.posts.holders') = 0
END
