SELECT
  json_extract(kafka_value, '.user.name') AS name,
  json_extract(kafka_value, '.items[0].price')::DOUBLE AS first_price
FROM events_staging;
