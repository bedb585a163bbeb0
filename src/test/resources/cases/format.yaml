# Table format 1. Users' tables rest on these, so a change needs a new version and a migration.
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
  keys: [at_utc, kafka_topic, kafka_partition, kafka_offset, kafka_index]
  rows: |
    {"at_utc":"2026-03-04T00:00:00.000000Z","a":1,"kafka_index":0}
