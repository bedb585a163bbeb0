SELECT ts, device,
  round(avg(temperature), 2) AS avg_temperature,
  round(max(temperature) - min(temperature), 2) AS swing,
  count() AS readings
FROM sensor_reading
WHERE ts > dateadd('h', -6, now())
SAMPLE BY 5m
ORDER BY ts, device;
