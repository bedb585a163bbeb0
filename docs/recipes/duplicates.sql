-- No rows is the healthy answer.
SELECT * FROM (
  SELECT ts, device, count() AS copies
  FROM sensor_reading
  WHERE ts > dateadd('d', -1, now())
) WHERE copies > 1;
