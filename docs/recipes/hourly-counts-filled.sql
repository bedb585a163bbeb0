SELECT ts, site, count() AS readings
FROM sensor_reading
WHERE ts > dateadd('d', -1, now())
SAMPLE BY 1h FILL(0) ALIGN TO CALENDAR
ORDER BY ts, site;
