-- One FILL value for each aggregate: a silent device keeps its last average and counts 0.
SELECT ts, device, avg(temperature) AS avg_temperature, count() AS readings
FROM sensor_reading
WHERE ts > dateadd('h', -6, now())
SAMPLE BY 5m FILL(PREV, 0) ALIGN TO CALENDAR
ORDER BY ts, device;
