# defaults=vendor. The tables are those that v0.23 of the vendor's connector made of the same messages.
- name: symbols come first and the time column last, with LONGs and no DEDUP
  config: {defaults: vendor, timestamp.field.name: ts, symbols: "s,z"}
  records:
    - {key: k, value: '{"a":1,"s":"x","ts":1767225600000}'}
    - value: '{"ts":1767225601000,"later":3.5}'
  types: {a: LONG, ts: null, kafka_offset: null}
  order: [s, key, a, timestamp, later]
  keys: []
  rows: |
    {"s":"x","key":"k","a":1,"timestamp":"2026-01-01T00:00:00.000000Z"}
    {"later":3.5,"timestamp":"2026-01-01T00:00:01.000000Z"}
- name: an epoch's unit goes by its magnitude, whatever year that gives
  config: {defaults: vendor, timestamp.field.name: ts}
  messages: |
    {"ts":0,"i":0}
    {"ts":1000,"i":1}
    {"ts":10000000000000,"i":2}
    {"ts":99999999999,"i":3}
    {"ts":9999999999,"i":4}
  rows: |
    {"i":0,"timestamp":"1970-01-01T00:00:00.000000Z"}
    {"i":1,"timestamp":"1970-01-01T00:16:40.000000Z"}
    {"i":2,"timestamp":"1970-04-26T17:46:40.000000Z"}
    {"i":3,"timestamp":"1973-03-03T09:46:39.999000Z"}
    {"i":4,"timestamp":"2286-11-20T17:46:39.000000Z"}
- name: with no time option, a row has its time of arrival
  config: {defaults: vendor}
  messages: |
    {"a":1}
  rows: |
    {"a":1}
  query: SELECT timestamp > dateadd('m', -10, now()) AS recent FROM $T
  result: |
    {"recent":true}
- name: so has a row without its time field, but not one with a null there
  config: {defaults: vendor, timestamp.field.name: ts}
  messages: |
    {"a":1}
    {"a":2,"ts":null}
  rejected: {1: ['"ts"']}
  rows: |
    {"a":1}
  query: SELECT timestamp > dateadd('m', -10, now()) AS recent FROM $T
  result: |
    {"recent":true}
- name: two of Debezium's times make a TIMESTAMP
  only: converter
  config: {defaults: vendor, value.converter.schemas.enable: true}
  records:
    - value: >-
        {"schema":{"type":"struct","fields":[
        {"field":"date","type":"int32","name":"io.debezium.time.Date"},
        {"field":"milli","type":"int64","name":"io.debezium.time.Timestamp"},
        {"field":"micro","type":"int64","name":"io.debezium.time.MicroTimestamp"},
        {"field":"nano","type":"int64","name":"io.debezium.time.NanoTimestamp"},
        {"field":"zoned","type":"string","name":"io.debezium.time.ZonedTimestamp"},
        {"field":"clock","type":"string","name":"io.debezium.time.ZonedTime"},
        {"field":"iso","type":"string","name":"io.debezium.time.IsoDate"}]},
        "payload":{"date":20454,"milli":1767225600123,"micro":1767225600123456,"nano":1767225600123456789,
        "zoned":"2026-01-01T00:00:00.123Z","clock":"10:15:30Z","iso":"2026-01-01Z"}}
  types: {date: TIMESTAMP, milli: LONG, micro: TIMESTAMP, nano: LONG, zoned: VARCHAR, clock: VARCHAR, iso: VARCHAR}
  rows: |
    {"date":"2026-01-01T00:00:00.000000Z","milli":1767225600123,"micro":"2026-01-01T00:00:00.123456Z","nano":1767225600123456789,"zoned":"2026-01-01T00:00:00.123Z","clock":"10:15:30Z","iso":"2026-01-01Z"}
# The rest is not the vendor's behaviour.
- name: options still win, and a row that DEDUP could not find again is rejected
  config: {defaults: vendor, timestamp.field.name: ts, dedup.keys: d, integers.as: double}
  messages: |
    {"ts":1767225600000,"d":"a","n":1}
    {"d":"b","n":1}
  types: {n: DOUBLE}
  keys: [timestamp, d]
  rejected: {1: ['"ts"']}
  rows: |
    {"d":"a","n":1}
- name: no loss is restored
  config: {defaults: vendor}
  messages: |
    {"t":1,"T":2}
    {"s":"🙂"}
  rejected: {0: [fields.rename]}
  rows: |
    {"s":"🙂"}
