-- reshape(format, kind, rules, json) is data/formats/reshaping.py.
CREATE TEMP VIEW games AS SELECT id AS campaign_id, json_extract(head, '$.rules') AS rules FROM campaigns;

-- Settings leave the head, because each game has its own.
ALTER TABLE campaigns ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
UPDATE campaigns SET
    settings = reshape(2, 'settings', json_extract(head, '$.rules'), json_extract(head, '$.settings')),
    head = json_remove(head, '$.settings');
INSERT INTO replaced
    SELECT campaign_id, depth, 'settings', entry,
           reshape(2, 'settings', json_extract(old, '$.rules'), json_extract(old, '$.settings'))
    FROM replaced WHERE part = 'head';
UPDATE replaced SET old = json_remove(old, '$.settings') WHERE part = 'head';

UPDATE characters SET sheet = reshape(2, 'sheet', rules, sheet) FROM games WHERE games.campaign_id = characters.campaign_id;
UPDATE replaced SET old = reshape(2, 'sheet', rules, old) FROM games
    WHERE games.campaign_id = replaced.campaign_id AND part GLOB '[0-9]*';

-- A button with no row says that it is out of date.
DELETE FROM buttons WHERE question IS NOT NULL OR reshape(2, 'offer', '', offer) IS NULL;
UPDATE buttons SET offer = reshape(2, 'offer', '', offer);

DROP VIEW games;
