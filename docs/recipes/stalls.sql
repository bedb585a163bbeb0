-- A bucket with 0 rows is a stall. The two added rows keep the empty buckets at both ends:
-- with a FROM that is not a constant, QuestDB leaves out those after the last row.
SELECT ts, sum(n) AS readings
FROM ((
  SELECT ts, count() AS n FROM sensor_reading WHERE ts > dateadd('h', -6, now()) SAMPLE BY 10m
  UNION ALL SELECT dateadd('h', -6, now()), 0
  UNION ALL SELECT now(), 0
) ORDER BY ts) TIMESTAMP(ts)
SAMPLE BY 10m FILL(0);
