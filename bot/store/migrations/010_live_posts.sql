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
END
