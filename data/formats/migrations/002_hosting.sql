-- Reminders that share a digest are posted as one message, with it as the nonce. Null waits to join one.
ALTER TABLE reminders ADD COLUMN digest TEXT;
UPDATE reminders SET digest = nonce WHERE rowid IN (SELECT min(rowid) FROM reminders GROUP BY campaign_id);
-- Who asked for a test reminder.
ALTER TABLE reminders ADD COLUMN caller INTEGER;

ALTER TABLE campaigns ADD COLUMN board_at REAL NOT NULL DEFAULT 0; -- Unix time before which it isn't edited
ALTER TABLE campaigns ADD COLUMN board_failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN board_shows TEXT NOT NULL DEFAULT ''; -- a hash of what was last drawn
ALTER TABLE campaigns ADD COLUMN board_lapses REAL; -- Unix time at which a running clock alone makes it untrue
CREATE INDEX campaigns_by_board_lapse ON campaigns (board_lapses) WHERE board_lapses IS NOT NULL;

-- Boards that are no longer kept current, until Discord has deleted them.
CREATE TABLE old_boards (
    message   INTEGER PRIMARY KEY,
    channel   INTEGER NOT NULL,
    delete_at REAL    NOT NULL DEFAULT 0,
    failures  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX old_boards_by_time ON old_boards (delete_at);

CREATE TRIGGER board_goes_with_its_campaign AFTER DELETE ON campaigns WHEN old.board_message IS NOT NULL BEGIN
    INSERT OR IGNORE INTO old_boards (message, channel) VALUES (old.board_message, old.board_channel);
END;

-- The servers that Medbay has been removed from.
CREATE TABLE removals (
    guild_id INTEGER PRIMARY KEY,
    at       REAL NOT NULL
);

-- Each display name that a campaign has known someone by. The last row is the present one.
CREATE TABLE people (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user        INTEGER NOT NULL,
    name        TEXT    NOT NULL
);
CREATE INDEX people_by_campaign ON people (campaign_id, user);

INSERT INTO people
    SELECT campaign_id, json_extract(entry, '$.user') AS user, json_extract(entry, '$.name') AS name FROM journal
    WHERE user IS NOT NULL AND name IS NOT NULL GROUP BY campaign_id, user, name ORDER BY max(number);

CREATE TRIGGER whoever_acts_is_known AFTER INSERT ON journal BEGIN
    INSERT INTO people
        SELECT new.campaign_id, actor.user, actor.name
        FROM (SELECT json_extract(new.entry, '$.user') AS user, json_extract(new.entry, '$.name') AS name) AS actor
        WHERE actor.user IS NOT NULL AND actor.name IS NOT NULL AND actor.name IS NOT (
            SELECT name FROM people WHERE campaign_id = new.campaign_id AND user = actor.user ORDER BY rowid DESC LIMIT 1
        );
END;
