-- Kafka keeps each key's changes in order, also where their times are equal.
SELECT * FROM (
  SELECT *, row_number() OVER (PARTITION BY id ORDER BY cdc_time DESC, kafka_offset DESC) AS age
  FROM stock
)
WHERE age = 1 AND cdc_op != 'delete';
