-- The filter keeps one device with a fast clock from hiding the lag.
SELECT max(ts) AS newest, datediff('s', max(ts), now()) AS seconds_behind
FROM sensor_reading
WHERE ts <= now();
