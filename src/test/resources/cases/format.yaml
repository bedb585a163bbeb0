# Table format 3. Users' tables rest on these, so a change needs a new version and a migration.
- name: default keys, names and inferred types
  records:
    - key: k1
      value: '{"text":"a","whole":1,"huge":9007199254740993,"part":1.5,"flag":true,"list":[1],"mixed":[1,"a"],"a":{"b-c.d":2}}'
  keys: [timestamp, kafka_topic, kafka_partition, kafka_offset]
  types:
    timestamp: TIMESTAMP
    kafka_topic: SYMBOL
    kafka_partition: INT
    kafka_offset: LONG
    key: VARCHAR
    text: VARCHAR
    whole: DOUBLE
    huge: LONG
    part: DOUBLE
    flag: BOOLEAN
    list: DOUBLE[]
    mixed: VARCHAR
    a_b_c_d: DOUBLE
  rows: |
    {"timestamp":"2026-02-01T00:00:00.000000Z","kafka_topic":"$T","kafka_partition":0,"kafka_offset":0,"key":"k1","text":"a","whole":1,"huge":9007199254740993,"part":1.5,"flag":true,"list":[1],"mixed":"[1,\"a\"]","a_b_c_d":2}
- name: every metadata column
  config: {split.field: ., dedup.keys: "kafka_offset,kafka_index,kafka_timestamp,kafka_value,header_trace_id"}
  records:
    - {value: '[{"a":1}]', headers: {Trace-Id: "007"}}
  types: {kafka_index: INT, kafka_timestamp: TIMESTAMP, kafka_value: VARCHAR, header_trace_id: VARCHAR}
  rows: |
    {"a":1,"kafka_index":0,"kafka_timestamp":"2026-02-01T00:00:00.000000Z","kafka_value":"[{\"a\":1}]","header_trace_id":"007"}
- name: default keys under split.field
  config: {split.field: ., timestamp.field.name: at.utc}
  messages: |
    [{"at":{"utc":"2026-03-04"},"a":1}]
  keys: [at_utc, kafka_topic, kafka_partition, kafka_offset, kafka_timestamp, kafka_index]
  rows: |
    {"at_utc":"2026-03-04T00:00:00.000000Z","a":1,"kafka_index":0}
- name: Kafka's timestamp is a key where the first row has a time of its own
  messages: |
    {"timestamp":"2026-03-04","a":1}
    {"a":2}
  keys: [timestamp, kafka_topic, kafka_partition, kafka_offset, kafka_timestamp]
  rows: |
    {"a":2,"kafka_timestamp":"2026-02-01T00:00:00.001000Z"}
    {"a":1,"kafka_timestamp":"2026-02-01T00:00:00.000000Z"}
- name: a table of version 1 or 2 keeps its keys and gets no column
  sql:
    - CREATE TABLE $T (ts TIMESTAMP, a DOUBLE, kafka_topic SYMBOL, kafka_partition INT, kafka_offset LONG) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, kafka_topic, kafka_partition, kafka_offset)
    - INSERT INTO $T VALUES ('2026-03-04T00:00:00.000001Z', 1, '$T', 0, 0)
  config: {timestamp.field.name: ts}
  messages: |
    {"ts":"2026-03-04T00:00:00.000001100Z","a":1}
  keys: [ts, kafka_topic, kafka_partition, kafka_offset]
  types: {ts: TIMESTAMP, kafka_timestamp: null}
  rows: |
    {"a":1}
- name: a first value with nanoseconds makes a TIMESTAMP_NS, unless the column is declared
  config: {timestamp.field.name: ts, dedup.keys: id, timestamp.string.fields: "fine,coarse,far", columns: declared TIMESTAMP}
  messages: |
    {"ts":"2026-03-04T00:00:00Z"}
    {"ts":1772582400000001100,"id":1,"fine":"2026-03-04T00:00:00.0000001Z","coarse":"2026-03-04T00:00:00.000001000Z","far":"9999-12-31T23:59:59.9999999Z","declared":"2026-03-04T00:00:00.0000001Z"}
    {"ts":1772582400000001900,"id":1}
  types: {ts: TIMESTAMP_NS, fine: TIMESTAMP_NS, coarse: TIMESTAMP, far: TIMESTAMP, declared: TIMESTAMP}
  rejected: {0: [dedup.keys]}
  rows: |
    {"ts":"2026-03-04T00:00:00.000001100Z","id":1,"fine":"2026-03-04T00:00:00.000000100Z","coarse":"2026-03-04T00:00:00.000001Z","far":"9999-12-31T23:59:59.999999Z","declared":"2026-03-04T00:00:00.000000Z"}
    {"ts":"2026-03-04T00:00:00.000001900Z","id":1}
- name: a rejected record has no say in the time column, and later nanoseconds are warned of
  config: {timestamp.field.name: ts, dedup.keys: id, split.field: .}
  messages: |
    [{"ts":1772582400000001100,"id":1},{"ts":"soon","id":2}]
    {"ts":"2500-01-01","id":1}
    {"ts":1772582400000001900,"id":2}
  types: {ts: TIMESTAMP}
  rejected: {0: [soon]}
  logs: [declare ts TIMESTAMP_NS]
  rows: |
    {"ts":"2026-03-04T00:00:00.000001Z","id":2}
    {"ts":"2500-01-01T00:00:00.000000Z","id":1}
- name: the vendor's time column has no nanoseconds
  config: {defaults: vendor, timestamp.field.name: ts}
  messages: |
    {"ts":1772582400000001100,"a":1}
  order: [a, timestamp]
  rows: |
    {"timestamp":"2026-03-04T00:00:00.000001Z","a":1}
