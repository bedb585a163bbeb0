# By connector name: what to send to each file in connector-configs, and what to find afterwards.
sensors:
  messages: |
    {"ts":"2026-03-04T05:06:07.123456Z","device":"sensor-999","site":"sh-01","temperature":23.7,"humidity":41.2,"battery":1}
    {"ts":"2026-03-04T05:06:07.123456Z","device":"sensor-999","site":"sh-01","temperature":23.7,"humidity":41.2,"battery":1}
  query: sensor_reading WHERE device = 'sensor-999'
  rows: |
    {"ts":"2026-03-04T05:06:07.123456Z","device":"sensor-999","site":"sh-01","temperature":23.7,"humidity":41.2,"battery":1}
sensors-minimal:
  before: {file: docs/recipes/create-table.sql}
  messages: |
    {"ts":"2026-03-04T05:06:07.123456Z","device":"sensor-998","site":"sh-01","temperature":23.7,"humidity":41.2,"battery":0.87}
  query: sensor_reading WHERE device = 'sensor-998'
  rows: |
    {"ts":"2026-03-04T05:06:07.123456Z","device":"sensor-998","site":"sh-01","temperature":23.7,"humidity":41.2,"battery":0.87}
sensors-production:
  before: {file: docs/recipes/create-table.sql}
  messages: |
    {"ts":"2026-03-04T05:06:07Z","device":"sensor-997","temperature":"23.7"}
  query: SELECT temperature FROM sensor_reading WHERE device = 'sensor-997'
  rows: |
    {"temperature":23.7}
telegraf:
  messages: |
    {"fields":{"usage_idle":97,"usage_user":2.5},"name":"cpu","tags":{"host":"web-1"},"timestamp":1772600767}
    {"fields":{"used":1024},"name":"mem","tags":{"host":"web-1"},"timestamp":1772600767}
  query: SELECT cpu.timestamp, typeOf(cpu.tags_host) AS tag, fields_usage_user, fields_used FROM cpu JOIN mem ON (timestamp)
  rows: |
    {"timestamp":"2026-03-04T05:06:07.000000Z","tag":"SYMBOL","fields_usage_user":2.5,"fields_used":1024}
market-trades:
  messages: |
    {"e":"trade","E":1772600767124,"s":"BTCUSDT","t":12345,"p":"67000.10","q":"0.00150000","T":1772600767123,"m":true,"M":true}
  query: trades
  rows: |
    {"ts":"2026-03-04T05:06:07.123000Z","symbol":"BTCUSDT","trade_id":12345,"price":"67000.10000000","quantity":"0.00150000","buyer_is_maker":true}
market-order-book:
  messages: |
    {"ts":1772600767123,"symbol":"BTCUSDT","buy":[{"price":"9.5","size":2},{"price":"9.25","size":3}],"sell":[{"price":"10.5","size":1}]}
  query: SELECT bids[1][2] AS second_bid, asks[2][1] AS first_ask_size FROM order_book
  rows: |
    {"second_bid":9.25,"first_ask_size":1}
staging:
  messages: |
    {"timestamp":"whenever","user":{"name":"Zoë"},"items":[{"price":2.5}]}
  query: {file: docs/recipes/staging-extract.sql}
  rows: |
    {"name":"Zoë","first_price":2.5}
debezium:
  messages: {file: src/test/resources/debezium/orders.jsonl}
  query: SELECT __op, __deleted, id, status, total, note FROM orders
  rows: |
    {"__op":"c","__deleted":"false","id":1,"status":"new","total":"19.99","note":null}
    {"__op":"u","__deleted":"false","id":1,"status":"paid","total":"19.99","note":"thanks 😀"}
    {"__op":"d","__deleted":"true","id":1,"status":"paid","total":"19.99","note":"thanks 😀"}
telegraf-influx:
  messages: {producer: influxdb-client}
  query: SELECT timestamp, host, usage, cores, typeOf(cores) AS type, note FROM telegraf_cpu
  rows: |
    {"timestamp":"2026-03-04T05:06:07.123456789Z","host":"web 1,a=b","usage":97,"cores":8,"type":"LONG","note":"say \"hi\" \\o/"}
otel-metrics:
  messages: {producer: otel-metrics}
  query: SELECT metric, service, value, "count", attr_lane FROM otel_metrics ORDER BY metric
  rows: |
    {"metric":"heat","service":"till","value":21.5,"count":null,"attr_lane":null}
    {"metric":"sales","service":"till","value":3,"count":null,"attr_lane":"2"}
    {"metric":"wait","service":"till","value":0.25,"count":1,"attr_lane":null}
otel-logs:
  messages: {producer: otel-logs}
  query: SELECT ts, service, level, body, attr FROM otel_logs
  rows: |
    {"ts":"2026-03-04T05:06:07.123456789Z","service":"till","level":"WARN","body":"drawer open","attr":"{\"lane\":2}"}
    {"ts":"2026-03-04T05:06:08.123456789Z","service":"till","level":null,"body":"no time of its own","attr":"{}"}
fleet:
  messages: |
    {"type":"heartbeat","vehicle":"v1"}
    {"type":"position","ts":1772600767,"vehicle":"v1","lat":52.5,"lon":13.4}
    {"type":"engine","ts":1772600767,"vehicle":"v1","rpm":"N/A","coolant":"hot"}
    {"type":"alarm","raised_at":"2026-03-04 05:06:07","vehicle":"v1","code":17}
  query: SELECT lat, rpm, fleet_engine.rescued, code, raised_at FROM fleet_position JOIN fleet_engine ON (vehicle) JOIN fleet_alarm ON (vehicle)
  before: CREATE TABLE fleet_engine (ts TIMESTAMP, vehicle SYMBOL, rpm DOUBLE) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, vehicle)
  rows: |
    {"lat":52.5,"rpm":null,"rescued":"{\"coolant\":\"hot\"}","code":17,"raised_at":"2026-03-04T05:06:07.000000Z"}
mongodb:
  messages: |
    {"operationType":"insert","wallTime":{"$date":1772600767123},"documentKey":{"_id":{"$oid":"65e5"}},"fullDocument":{"_id":{"$oid":"65e5"},"status":"new","total":{"$numberDecimal":"19.99"},"created":{"$date":{"$numberLong":"1772600700000"}}}}
    {"operationType":"delete","wallTime":{"$date":"2026-03-04T06:00:00Z"},"documentKey":{"_id":{"$oid":"65e5"}}}
  query: SELECT ts, op, _id, total, created FROM order_changes
  rows: |
    {"ts":"2026-03-04T05:06:07.123000Z","op":"insert","_id":"65e5","total":"19.99","created":"2026-03-04T05:05:00.000000Z"}
    {"ts":"2026-03-04T06:00:00.000000Z","op":"delete","_id":"65e5","total":null,"created":null}
