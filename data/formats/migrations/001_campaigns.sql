CREATE TABLE campaigns (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    head          TEXT    NOT NULL,           -- JSON: name, clock, settings, GMs, channels
    entries       INTEGER NOT NULL DEFAULT 0, -- the number of the newest journal entry
    depth         INTEGER NOT NULL DEFAULT 0, -- actions done and not undone
    due_at        REAL,                       -- Unix time at which a running clock next has work
    board_channel INTEGER,
    board_message INTEGER,
    board_changes INTEGER NOT NULL DEFAULT 0  -- changes that the pinned board doesn't show yet
);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);
CREATE INDEX campaigns_by_due_time ON campaigns (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX campaigns_with_stale_boards ON campaigns (id) WHERE board_changes > 0;

CREATE TABLE channels (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON channels (campaign_id);

CREATE TABLE catalogues (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    entries     TEXT NOT NULL                 -- JSON
);

CREATE TABLE characters (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id          INTEGER NOT NULL,
    sheet       TEXT    NOT NULL,             -- JSON
    PRIMARY KEY (campaign_id, id)
) WITHOUT ROWID;

CREATE TABLE journal (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    depth       INTEGER,                      -- the action that it is undone with; null if it changed nothing
    undone      INTEGER NOT NULL DEFAULT 0,
    entry       TEXT    NOT NULL,             -- JSON: who, when, and the events
    PRIMARY KEY (campaign_id, number)
) WITHOUT ROWID;

-- What each of the last 100 actions replaced. A running clock's work joins the action before it.
CREATE TABLE replaced (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    depth       INTEGER NOT NULL,
    part        TEXT    NOT NULL,             -- 'head', 'catalogue' or a character's id
    entry       INTEGER NOT NULL,
    old         TEXT,                         -- JSON; null for a character that didn't exist
    PRIMARY KEY (campaign_id, depth, part)
) WITHOUT ROWID;

-- In the three tables below, `entry` is the journal entry whose undoing takes the row away.
CREATE TABLE buttons (
    token       TEXT    NOT NULL UNIQUE,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry       INTEGER NOT NULL,
    offer       TEXT    NOT NULL,             -- JSON
    question    TEXT                          -- JSON, for Confirm and Cancel
);
CREATE INDEX buttons_by_campaign ON buttons (campaign_id);

CREATE TABLE reminders (
    nonce       TEXT    NOT NULL UNIQUE,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry       INTEGER NOT NULL,
    notice      TEXT    NOT NULL,             -- JSON
    fell_due    REAL    NOT NULL,
    send_at     REAL    NOT NULL,
    failures    INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX reminders_by_campaign ON reminders (campaign_id);
CREATE INDEX reminders_by_time ON reminders (send_at);

-- Notices that wait for the day's digest or for the GM's next command.
CREATE TABLE held (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry       INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    notice      TEXT    NOT NULL              -- JSON
);
CREATE INDEX held_by_campaign ON held (campaign_id);
