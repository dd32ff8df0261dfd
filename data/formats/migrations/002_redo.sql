-- What the undos since a campaign's last change took away, the newest on top.
CREATE TABLE redo (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    depth       INTEGER NOT NULL,
    part        TEXT    NOT NULL,             -- as in `replaced`
    entry       INTEGER NOT NULL,             -- the first journal entry that was undone
    old         TEXT,
    PRIMARY KEY (campaign_id, depth, part)
) WITHOUT ROWID;
