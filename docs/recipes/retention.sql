-- Keep the limit below the table's TTL. Without it, one late row makes the view
-- compute an old range again from rows that the table has already dropped.
ALTER MATERIALIZED VIEW sensor_5m SET REFRESH LIMIT 25 DAYS;

ALTER TABLE sensor_reading SET TTL 30 DAYS;
