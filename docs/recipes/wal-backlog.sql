SELECT name, suspended, sequencerTxn - writerTxn AS transactions_behind, errorMessage
FROM wal_tables()
WHERE name = 'sensor_reading';
