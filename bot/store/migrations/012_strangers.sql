ALTER TABLE servers ADD COLUMN safeguards BLOB; -- bot.rules.model.safeguards.Safeguards, as JSON
