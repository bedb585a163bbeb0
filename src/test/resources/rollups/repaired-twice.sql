-- What release 90e7da1 ran for rollups --apply, and then for --repair after each of two UPDATEs.
CREATE TABLE IF NOT EXISTS "$T_rollups" (ts TIMESTAMP, definition VARCHAR) TIMESTAMP(ts) PARTITION BY YEAR WAL;
INSERT INTO "$T_rollups" VALUES (now(), '{"every":["1h","1d","1M"],"keep":{},"by":null,"columns":["v","n","price"],"zone":"Europe/Berlin"}');
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1h" AS (
  SELECT "ts", "pump",
    count() AS samples,
    min("v") AS "v_min",
    max("v") AS "v_max",
    sum("v") AS "v_sum",
    count("v") AS "v_count",
    sum("v")::DOUBLE / count("v") AS "v_avg",
    last("v") AS "v_last",
    min("n") AS "n_min",
    max("n") AS "n_max",
    sum("n"::DECIMAL(38,0)) AS "n_sum",
    count("n") AS "n_count",
    sum("n"::DECIMAL(38,0))::DOUBLE / count("n") AS "n_avg",
    last("n") AS "n_last",
    min("price") AS "price_min",
    max("price") AS "price_max",
    sum("price") AS "price_sum",
    count("price") AS "price_count",
    sum("price")::DOUBLE / count("price") AS "price_avg",
    last("price") AS "price_last"
  FROM "$T"
  SAMPLE BY 1h
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1h_all" AS (SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last" FROM "$T_1h");
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1d" AS (
  SELECT "ts", "pump",
    sum(samples) AS samples,
    min("v_min") AS "v_min",
    max("v_max") AS "v_max",
    sum("v_sum") AS "v_sum",
    sum("v_count") AS "v_count",
    sum("v_sum")::DOUBLE / sum("v_count") AS "v_avg",
    last("v_last") AS "v_last",
    min("n_min") AS "n_min",
    max("n_max") AS "n_max",
    sum("n_sum") AS "n_sum",
    sum("n_count") AS "n_count",
    sum("n_sum")::DOUBLE / sum("n_count") AS "n_avg",
    last("n_last") AS "n_last",
    min("price_min") AS "price_min",
    max("price_max") AS "price_max",
    sum("price_sum") AS "price_sum",
    sum("price_count") AS "price_count",
    sum("price_sum")::DOUBLE / sum("price_count") AS "price_avg",
    last("price_last") AS "price_last"
  FROM "$T_1h"
  SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1d_all" AS (SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last" FROM "$T_1d");
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1mo" AS (
  SELECT "ts", "pump",
    sum(samples) AS samples,
    min("v_min") AS "v_min",
    max("v_max") AS "v_max",
    sum("v_sum") AS "v_sum",
    sum("v_count") AS "v_count",
    sum("v_sum")::DOUBLE / sum("v_count") AS "v_avg",
    last("v_last") AS "v_last",
    min("n_min") AS "n_min",
    max("n_max") AS "n_max",
    sum("n_sum") AS "n_sum",
    sum("n_count") AS "n_count",
    sum("n_sum")::DOUBLE / sum("n_count") AS "n_avg",
    last("n_last") AS "n_last",
    min("price_min") AS "price_min",
    max("price_max") AS "price_max",
    sum("price_sum") AS "price_sum",
    sum("price_count") AS "price_count",
    sum("price_sum")::DOUBLE / sum("price_count") AS "price_avg",
    last("price_last") AS "price_last"
  FROM "$T_1d"
  SAMPLE BY 1M ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1mo_all" AS (SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last" FROM "$T_1mo");
ALTER MATERIALIZED VIEW "$T_1h" SET REFRESH LIMIT 119 HOURS;
ALTER TABLE "$T" SET TTL 5 DAYS;
UPDATE $T SET order_id = 2;
CREATE TABLE "$T_1h_saved_1" AS (SELECT * FROM "$T_1h") TIMESTAMP("ts") PARTITION BY MONTH WAL;
CREATE TABLE "$T_1d_saved_1" AS (SELECT * FROM "$T_1d") TIMESTAMP("ts") PARTITION BY MONTH WAL;
CREATE TABLE "$T_1mo_saved_1" AS (SELECT * FROM "$T_1mo") TIMESTAMP("ts") PARTITION BY MONTH WAL;
DROP MATERIALIZED VIEW IF EXISTS "$T_1mo";
DROP MATERIALIZED VIEW IF EXISTS "$T_1d";
DROP MATERIALIZED VIEW IF EXISTS "$T_1h";
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1h" AS (
  SELECT "ts", "pump",
    count() AS samples,
    min("v") AS "v_min",
    max("v") AS "v_max",
    sum("v") AS "v_sum",
    count("v") AS "v_count",
    sum("v")::DOUBLE / count("v") AS "v_avg",
    last("v") AS "v_last",
    min("n") AS "n_min",
    max("n") AS "n_max",
    sum("n"::DECIMAL(38,0)) AS "n_sum",
    count("n") AS "n_count",
    sum("n"::DECIMAL(38,0))::DOUBLE / count("n") AS "n_avg",
    last("n") AS "n_last",
    min("price") AS "price_min",
    max("price") AS "price_max",
    sum("price") AS "price_sum",
    count("price") AS "price_count",
    sum("price")::DOUBLE / count("price") AS "price_avg",
    last("price") AS "price_last"
  FROM "$T"
  SAMPLE BY 1h
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1h_all" AS (
  WITH buckets AS (
    SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 1 AS source_rank FROM "$T_1h_saved_1"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 2 AS source_rank FROM "$T_1h"
  ), ranked AS (
    SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
    FROM (SELECT "ts" AS bucket, source_rank, sum(samples) AS total FROM buckets)
  )
  SELECT b."ts", b."pump", b."samples", b."v_min", b."v_max", b."v_sum", b."v_count", b."v_avg", b."v_last", b."n_min", b."n_max", b."n_sum", b."n_count", b."n_avg", b."n_last", b."price_min", b."price_max", b."price_sum", b."price_count", b."price_avg", b."price_last"
  FROM buckets b JOIN (ranked WHERE place = 1) r ON b."ts" = r.bucket AND b.source_rank = r.source_rank
  ORDER BY "ts"
);
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1d" AS (
  SELECT "ts", "pump",
    sum(samples) AS samples,
    min("v_min") AS "v_min",
    max("v_max") AS "v_max",
    sum("v_sum") AS "v_sum",
    sum("v_count") AS "v_count",
    sum("v_sum")::DOUBLE / sum("v_count") AS "v_avg",
    last("v_last") AS "v_last",
    min("n_min") AS "n_min",
    max("n_max") AS "n_max",
    sum("n_sum") AS "n_sum",
    sum("n_count") AS "n_count",
    sum("n_sum")::DOUBLE / sum("n_count") AS "n_avg",
    last("n_last") AS "n_last",
    min("price_min") AS "price_min",
    max("price_max") AS "price_max",
    sum("price_sum") AS "price_sum",
    sum("price_count") AS "price_count",
    sum("price_sum")::DOUBLE / sum("price_count") AS "price_avg",
    last("price_last") AS "price_last"
  FROM "$T_1h"
  SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1d_all" AS (
  WITH buckets AS (
    SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 1 AS source_rank FROM "$T_1d_saved_1"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 2 AS source_rank FROM "$T_1d"
  ), ranked AS (
    SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
    FROM (SELECT "ts" AS bucket, source_rank, sum(samples) AS total FROM buckets)
  )
  SELECT b."ts", b."pump", b."samples", b."v_min", b."v_max", b."v_sum", b."v_count", b."v_avg", b."v_last", b."n_min", b."n_max", b."n_sum", b."n_count", b."n_avg", b."n_last", b."price_min", b."price_max", b."price_sum", b."price_count", b."price_avg", b."price_last"
  FROM buckets b JOIN (ranked WHERE place = 1) r ON b."ts" = r.bucket AND b.source_rank = r.source_rank
  ORDER BY "ts"
);
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1mo" AS (
  SELECT "ts", "pump",
    sum(samples) AS samples,
    min("v_min") AS "v_min",
    max("v_max") AS "v_max",
    sum("v_sum") AS "v_sum",
    sum("v_count") AS "v_count",
    sum("v_sum")::DOUBLE / sum("v_count") AS "v_avg",
    last("v_last") AS "v_last",
    min("n_min") AS "n_min",
    max("n_max") AS "n_max",
    sum("n_sum") AS "n_sum",
    sum("n_count") AS "n_count",
    sum("n_sum")::DOUBLE / sum("n_count") AS "n_avg",
    last("n_last") AS "n_last",
    min("price_min") AS "price_min",
    max("price_max") AS "price_max",
    sum("price_sum") AS "price_sum",
    sum("price_count") AS "price_count",
    sum("price_sum")::DOUBLE / sum("price_count") AS "price_avg",
    last("price_last") AS "price_last"
  FROM "$T_1d"
  SAMPLE BY 1M ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1mo_all" AS (
  WITH buckets AS (
    SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 1 AS source_rank FROM "$T_1mo_saved_1"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 2 AS source_rank FROM "$T_1mo"
  ), ranked AS (
    SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
    FROM (SELECT "ts" AS bucket, source_rank, sum(samples) AS total FROM buckets)
  )
  SELECT b."ts", b."pump", b."samples", b."v_min", b."v_max", b."v_sum", b."v_count", b."v_avg", b."v_last", b."n_min", b."n_max", b."n_sum", b."n_count", b."n_avg", b."n_last", b."price_min", b."price_max", b."price_sum", b."price_count", b."price_avg", b."price_last"
  FROM buckets b JOIN (ranked WHERE place = 1) r ON b."ts" = r.bucket AND b.source_rank = r.source_rank
  ORDER BY "ts"
);
ALTER MATERIALIZED VIEW "$T_1h" SET REFRESH LIMIT 119 HOURS;
UPDATE $T SET order_id = 3;
CREATE TABLE "$T_1h_saved_2" AS (SELECT * FROM "$T_1h") TIMESTAMP("ts") PARTITION BY MONTH WAL;
CREATE TABLE "$T_1d_saved_2" AS (SELECT * FROM "$T_1d") TIMESTAMP("ts") PARTITION BY MONTH WAL;
CREATE TABLE "$T_1mo_saved_2" AS (SELECT * FROM "$T_1mo") TIMESTAMP("ts") PARTITION BY MONTH WAL;
DROP MATERIALIZED VIEW IF EXISTS "$T_1mo";
DROP MATERIALIZED VIEW IF EXISTS "$T_1d";
DROP MATERIALIZED VIEW IF EXISTS "$T_1h";
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1h" AS (
  SELECT "ts", "pump",
    count() AS samples,
    min("v") AS "v_min",
    max("v") AS "v_max",
    sum("v") AS "v_sum",
    count("v") AS "v_count",
    sum("v")::DOUBLE / count("v") AS "v_avg",
    last("v") AS "v_last",
    min("n") AS "n_min",
    max("n") AS "n_max",
    sum("n"::DECIMAL(38,0)) AS "n_sum",
    count("n") AS "n_count",
    sum("n"::DECIMAL(38,0))::DOUBLE / count("n") AS "n_avg",
    last("n") AS "n_last",
    min("price") AS "price_min",
    max("price") AS "price_max",
    sum("price") AS "price_sum",
    count("price") AS "price_count",
    sum("price")::DOUBLE / count("price") AS "price_avg",
    last("price") AS "price_last"
  FROM "$T"
  SAMPLE BY 1h
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1h_all" AS (
  WITH buckets AS (
    SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 1 AS source_rank FROM "$T_1h_saved_1"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 2 AS source_rank FROM "$T_1h_saved_2"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 3 AS source_rank FROM "$T_1h"
  ), ranked AS (
    SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
    FROM (SELECT "ts" AS bucket, source_rank, sum(samples) AS total FROM buckets)
  )
  SELECT b."ts", b."pump", b."samples", b."v_min", b."v_max", b."v_sum", b."v_count", b."v_avg", b."v_last", b."n_min", b."n_max", b."n_sum", b."n_count", b."n_avg", b."n_last", b."price_min", b."price_max", b."price_sum", b."price_count", b."price_avg", b."price_last"
  FROM buckets b JOIN (ranked WHERE place = 1) r ON b."ts" = r.bucket AND b.source_rank = r.source_rank
  ORDER BY "ts"
);
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1d" AS (
  SELECT "ts", "pump",
    sum(samples) AS samples,
    min("v_min") AS "v_min",
    max("v_max") AS "v_max",
    sum("v_sum") AS "v_sum",
    sum("v_count") AS "v_count",
    sum("v_sum")::DOUBLE / sum("v_count") AS "v_avg",
    last("v_last") AS "v_last",
    min("n_min") AS "n_min",
    max("n_max") AS "n_max",
    sum("n_sum") AS "n_sum",
    sum("n_count") AS "n_count",
    sum("n_sum")::DOUBLE / sum("n_count") AS "n_avg",
    last("n_last") AS "n_last",
    min("price_min") AS "price_min",
    max("price_max") AS "price_max",
    sum("price_sum") AS "price_sum",
    sum("price_count") AS "price_count",
    sum("price_sum")::DOUBLE / sum("price_count") AS "price_avg",
    last("price_last") AS "price_last"
  FROM "$T_1h"
  SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1d_all" AS (
  WITH buckets AS (
    SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 1 AS source_rank FROM "$T_1d_saved_1"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 2 AS source_rank FROM "$T_1d_saved_2"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 3 AS source_rank FROM "$T_1d"
  ), ranked AS (
    SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
    FROM (SELECT "ts" AS bucket, source_rank, sum(samples) AS total FROM buckets)
  )
  SELECT b."ts", b."pump", b."samples", b."v_min", b."v_max", b."v_sum", b."v_count", b."v_avg", b."v_last", b."n_min", b."n_max", b."n_sum", b."n_count", b."n_avg", b."n_last", b."price_min", b."price_max", b."price_sum", b."price_count", b."price_avg", b."price_last"
  FROM buckets b JOIN (ranked WHERE place = 1) r ON b."ts" = r.bucket AND b.source_rank = r.source_rank
  ORDER BY "ts"
);
CREATE MATERIALIZED VIEW IF NOT EXISTS "$T_1mo" AS (
  SELECT "ts", "pump",
    sum(samples) AS samples,
    min("v_min") AS "v_min",
    max("v_max") AS "v_max",
    sum("v_sum") AS "v_sum",
    sum("v_count") AS "v_count",
    sum("v_sum")::DOUBLE / sum("v_count") AS "v_avg",
    last("v_last") AS "v_last",
    min("n_min") AS "n_min",
    max("n_max") AS "n_max",
    sum("n_sum") AS "n_sum",
    sum("n_count") AS "n_count",
    sum("n_sum")::DOUBLE / sum("n_count") AS "n_avg",
    last("n_last") AS "n_last",
    min("price_min") AS "price_min",
    max("price_max") AS "price_max",
    sum("price_sum") AS "price_sum",
    sum("price_count") AS "price_count",
    sum("price_sum")::DOUBLE / sum("price_count") AS "price_avg",
    last("price_last") AS "price_last"
  FROM "$T_1d"
  SAMPLE BY 1M ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'
) PARTITION BY MONTH;
CREATE OR REPLACE VIEW "$T_1mo_all" AS (
  WITH buckets AS (
    SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 1 AS source_rank FROM "$T_1mo_saved_1"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 2 AS source_rank FROM "$T_1mo_saved_2"
    UNION ALL SELECT "ts", "pump", "samples", "v_min", "v_max", "v_sum", "v_count", "v_avg", "v_last", "n_min", "n_max", "n_sum", "n_count", "n_avg", "n_last", "price_min", "price_max", "price_sum", "price_count", "price_avg", "price_last", 3 AS source_rank FROM "$T_1mo"
  ), ranked AS (
    SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
    FROM (SELECT "ts" AS bucket, source_rank, sum(samples) AS total FROM buckets)
  )
  SELECT b."ts", b."pump", b."samples", b."v_min", b."v_max", b."v_sum", b."v_count", b."v_avg", b."v_last", b."n_min", b."n_max", b."n_sum", b."n_count", b."n_avg", b."n_last", b."price_min", b."price_max", b."price_sum", b."price_count", b."price_avg", b."price_last"
  FROM buckets b JOIN (ranked WHERE place = 1) r ON b."ts" = r.bucket AND b.source_rank = r.source_rank
  ORDER BY "ts"
);
ALTER MATERIALIZED VIEW "$T_1h" SET REFRESH LIMIT 119 HOURS;
