-- A bucket with 0 rows is a stall. FROM and TO keep the empty buckets at both ends.
SELECT ts, count() AS readings
FROM sensor_reading
SAMPLE BY 10m FROM timestamp_floor('10m', dateadd('h', -6, now())) TO now() FILL(0);
