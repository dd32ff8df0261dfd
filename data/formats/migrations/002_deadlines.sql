-- Unix times, for a Confirm that has yet to be brought to the GM. chase_at is null while there is no deadline.
ALTER TABLE buttons ADD COLUMN asked_at REAL;
ALTER TABLE buttons ADD COLUMN chase_at REAL;
CREATE INDEX buttons_by_chase_time ON buttons (chase_at) WHERE chase_at IS NOT NULL;
