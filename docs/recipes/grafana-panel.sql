SELECT ts AS time, device, avg(temperature) AS avg_temperature
FROM sensor_reading
WHERE $__timeFilter(ts)
SAMPLE BY $__sampleByInterval
ORDER BY time;
