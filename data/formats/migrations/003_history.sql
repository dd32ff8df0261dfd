-- data/formats/format_3.py fills the two new tables from the old ones, which it then drops.
DROP TRIGGER whoever_acts_is_known;
ALTER TABLE journal RENAME TO old_journal;
ALTER TABLE people RENAME TO old_people;

CREATE TABLE journal (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    part        INTEGER NOT NULL,             -- from 0: a long entry takes several rows
    depth       INTEGER,                      -- the step that it is undone with; null if it is in none
    undone      INTEGER NOT NULL,
    entry       TEXT    NOT NULL,             -- JSON: who, when, and the events
    PRIMARY KEY (campaign_id, number, part)
) WITHOUT ROWID;

-- The only place that holds a person's display name. Everything else has their id.
CREATE TABLE people (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user        INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    PRIMARY KEY (campaign_id, user)
) WITHOUT ROWID;

-- A Confirm for an undo had a name in its terms. It now says that it is out of date.
DELETE FROM buttons WHERE json_extract(question, '$.command') = '/undo';

-- Has a row from an erasure until the file has been rebuilt without it. See Store.empty_the_log.
CREATE TABLE rebuild_wanted (id INTEGER PRIMARY KEY);
CREATE TRIGGER deleting_a_campaign_is_an_erasure AFTER DELETE ON campaigns BEGIN
    INSERT OR IGNORE INTO rebuild_wanted VALUES (1);
END;
