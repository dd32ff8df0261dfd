-- A head now lists those who were deleted while hidden. The head of an undo step lists those deleted before it.
CREATE TEMP TABLE deletions AS
    SELECT campaign_id, number, who.value AS id
    FROM journal, json_each(entry, '$.events') AS event, json_each(reshape(2, 'deletion', '', event.value)) AS who
    WHERE NOT undone AND instr(entry, 'deleted');
CREATE INDEX temp.deletions_by_campaign ON deletions (campaign_id);

UPDATE campaigns SET head = json_set(head, '$.deleted_hidden', json((
    SELECT json_group_array(d.id) FROM deletions d WHERE d.campaign_id = campaigns.id
))) WHERE id IN (SELECT campaign_id FROM deletions);
UPDATE replaced SET old = json_set(old, '$.deleted_hidden', json((
    SELECT json_group_array(d.id) FROM deletions d WHERE d.campaign_id = replaced.campaign_id AND number < entry
))) WHERE part = 'head' AND campaign_id IN (SELECT campaign_id FROM deletions);

DROP TABLE deletions;
