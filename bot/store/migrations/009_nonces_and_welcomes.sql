-- A queued event's nonce gets a column. An event that had none may have been sent as "game-number".
ALTER TABLE outbox ADD COLUMN nonce TEXT NOT NULL DEFAULT '';
UPDATE outbox SET nonce = coalesce(
    CASE WHEN json_valid(CAST(event AS TEXT)) THEN json_extract(CAST(event AS TEXT), '$.nonce') END,
    game || '-' || number
);

-- A bot that has synced its commands is already on its servers, so it welcomes only those that add it later.
INSERT OR IGNORE INTO meta SELECT 'welcomes since', strftime('%s', 'now') FROM meta WHERE key = 'commands'
