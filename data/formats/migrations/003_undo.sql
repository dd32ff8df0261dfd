-- An undo no longer deletes buttons and notices. They are out of play for as long as their entry is undone.
-- `used_by` is the entry of the press that used a button up, so undoing that press gives the button back.
ALTER TABLE buttons ADD COLUMN used_by INTEGER;

CREATE VIEW undone AS SELECT campaign_id, number, depth FROM journal WHERE undone AND part = 0;

CREATE VIEW live_buttons AS SELECT rowid AS position, * FROM buttons b
    WHERE NOT EXISTS (SELECT 1 FROM undone WHERE campaign_id = b.campaign_id AND number = b.entry)
    AND (used_by IS NULL OR EXISTS (SELECT 1 FROM undone WHERE campaign_id = b.campaign_id AND number = b.used_by));

CREATE VIEW live_reminders AS SELECT rowid AS position, * FROM reminders r
    WHERE NOT EXISTS (SELECT 1 FROM undone WHERE campaign_id = r.campaign_id AND number = r.entry);

CREATE VIEW live_held AS SELECT rowid AS position, * FROM held h
    WHERE NOT EXISTS (SELECT 1 FROM undone WHERE campaign_id = h.campaign_id AND number = h.entry);

-- When a step can no longer be redone, its notices will never be posted.
CREATE TRIGGER notices_go_with_their_redo AFTER DELETE ON redo WHEN old.part = 'head' BEGIN
    DELETE FROM reminders WHERE campaign_id = old.campaign_id AND EXISTS (
        SELECT 1 FROM undone WHERE campaign_id = old.campaign_id AND number = reminders.entry AND depth = old.depth
    );
    DELETE FROM held WHERE campaign_id = old.campaign_id AND EXISTS (
        SELECT 1 FROM undone WHERE campaign_id = old.campaign_id AND number = held.entry AND depth = old.depth
    );
END;
