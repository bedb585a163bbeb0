-- For value.jq=sparkplug, table=sparkplug and columns=alias LONG, unsigned DECIMAL(20,0), quality LONG, text VARCHAR
WITH metrics AS (
  SELECT *, coalesce(alias::varchar, name) AS id FROM sparkplug
), joined AS (
  SELECT m.timestamp, m.node, m.text, m.quality,
    coalesce(m.name, b.name) AS name,
    CASE
      WHEN m.unsigned IS NULL THEN m.value
      WHEN b.datatype LIKE 'Int%' AND m.unsigned >= 9223372036854775808m
        THEN (m.unsigned - 18446744073709551616m)::double
      WHEN b.datatype IS NOT NULL THEN m.unsigned::double
    END AS number,
    CASE b.datatype WHEN 'Int8' THEN 128.0 WHEN 'Int16' THEN 32768.0 WHEN 'Int32' THEN 2147483648.0 END AS half
  FROM metrics m
  ASOF JOIN (metrics WHERE message_type IN ('NBIRTH', 'DBIRTH')) b ON (node, id)
  WHERE m.message_type IN ('NBIRTH', 'DBIRTH', 'NDATA', 'DDATA')
)
SELECT timestamp, node, name,
  CASE WHEN number >= half THEN (number + half) % (2 * half) - half ELSE number END AS value,
  text, quality
FROM joined;
