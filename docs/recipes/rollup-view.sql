CREATE MATERIALIZED VIEW sensor_5m AS (
  SELECT ts, device,
    avg(temperature) AS avg_temperature,
    max(temperature) - min(temperature) AS swing,
    count() AS readings
  FROM sensor_reading
  SAMPLE BY 5m
) PARTITION BY MONTH TTL 5 YEARS;
