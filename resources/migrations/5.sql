-- The design, the simulation and the real cluster each have a change counter. A write raises those of the stores that it
-- changed, so another process reloads only those.
ALTER TABLE state RENAME COLUMN version TO design_version;
ALTER TABLE state ADD COLUMN simulation_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE state ADD COLUMN site_version INTEGER NOT NULL DEFAULT 0;

-- Null while the clock counts from zero. Once a capture has set it to Unix time, this is the last time that counted from zero.
ALTER TABLE state ADD COLUMN simulated_until INTEGER;

-- Earlier formats took any time from 1,000,000,000 on, which is in 2001, for Unix time.
UPDATE state SET simulation_version = design_version, site_version = design_version,
    simulated_until = CASE WHEN clock >= 1000000000 THEN 999999999 END;
