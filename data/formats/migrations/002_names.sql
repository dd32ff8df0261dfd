-- Everything that holds a name, in the order in which a name is kept: the present first, and the visible first.
CREATE TEMP TABLE named (place INTEGER PRIMARY KEY, campaign_id, depth, part, value);
INSERT INTO named (campaign_id, depth, part, value)
    SELECT * FROM (
        SELECT id AS campaign_id, NULL AS depth, 'head' AS part, head AS value FROM campaigns
        UNION ALL SELECT campaign_id, NULL, 'catalogue', entries FROM catalogues
        UNION ALL SELECT campaign_id, NULL, id, sheet FROM characters
        UNION ALL SELECT campaign_id, depth, part, old FROM replaced
            WHERE old IS NOT NULL AND (part IN ('head', 'catalogue') OR part GLOB '[0-9]*')
    ) ORDER BY campaign_id, depth DESC NULLS FIRST, json_extract(value, '$.hidden') NULLS FIRST, part;

CREATE TEMP TABLE renamed AS
    SELECT named.campaign_id, depth, part, json_extract(change.value, '$[1]') AS new
    FROM (
        SELECT reshape(2, 'names', '', json_group_array(
            json_array(place, iif(part GLOB '[0-9]*', 'sheet', part), json(value))
        )) AS changes FROM named GROUP BY campaign_id
    ), json_each(changes) AS change
    JOIN named ON place = json_extract(change.value, '$[0]');

UPDATE campaigns SET head = new FROM renamed r WHERE r.depth IS NULL AND part = 'head' AND campaign_id = id;
UPDATE catalogues SET entries = new FROM renamed r
    WHERE depth IS NULL AND part = 'catalogue' AND r.campaign_id = catalogues.campaign_id;
UPDATE characters SET sheet = new FROM renamed r
    WHERE depth IS NULL AND part = id AND r.campaign_id = characters.campaign_id;
UPDATE replaced SET old = new FROM renamed r
    WHERE (r.campaign_id, r.depth, r.part) = (replaced.campaign_id, replaced.depth, replaced.part);

DROP TABLE renamed;
DROP TABLE named;
