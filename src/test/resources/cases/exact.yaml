# Kafka's timestamp of these records is 2026-02-01T00:00:00Z.
- name: brackets hold a zone, unless an offset came first
  config: {timestamp.field.name: ts}
  messages: |
    {"ts":"2026-01-15 07:00:00 (UTC+9)"}
    {"ts":"2026-01-15 07:00:00 GMT+0100 (Pacific Standard Time)"}
    {"ts":"2026-01-15 07:00:00 CST"}
    {"ts":"2026-01-15 07:00:00 (PST)"}
    {"ts":"2026-01-15 07:00:00 (plant time)"}
    {"ts":"2026-01-15 07:00:00 +0100 PM"}
    {"ts":"2026-01-15 19:00:00 AM"}
  rows: |
    {"ts":"2026-01-14T22:00:00.000000Z"}
    {"ts":"2026-01-15T06:00:00.000000Z"}
    {"ts":"2026-01-15T15:00:00.000000Z"}
  rejected: {2: [CST, timestamp.zone], 4: [plant time], 5: [PM], 6: [bad-time]}
- name: CST has one meaning only in RFC 1123
  config: {timestamp.field.name: ts, timestamp.string.format: "dd.MM.yyyy HH:mm z"}
  messages: |
    {"ts":"Thu, 15 Jan 2026 07:00:00 CST"}
    {"ts":"15 Jan 2026 08:00 cst"}
    {"ts":"Thu Jan 15 07:00:00 CST 2026"}
    {"ts":"15.01.2026 07:00 CST"}
    {"ts":"2026-01-15 07:00 (CST)"}
  rows: |
    {"ts":"2026-01-15T13:00:00.000000Z"}
    {"ts":"2026-01-15T14:00:00.000000Z"}
  rejected: {2: [timestamp.zone], 3: [timestamp.zone], 4: [timestamp.zone]}
- name: the home zone says which CST is meant
  config: {timestamp.field.name: ts, timestamp.zone: Asia/Shanghai}
  messages: |
    {"ts":"Thu Jan 15 08:00:00 CST 2026"}
    {"ts":"Thu, 15 Jan 2026 09:00:00 CST"}
  rows: |
    {"ts":"2026-01-15T00:00:00.000000Z"}
    {"ts":"2026-01-15T01:00:00.000000Z"}
- name: a pattern with no year takes the nearest
  config: {timestamp.field.name: ts, timestamp.string.format: "MMM d HH:mm"}
  messages: |
    {"ts":"Feb 29 10:00"}
    {"ts":"Dec 31 23:59"}
    {"ts":"Mar 1 00:00"}
  rows: |
    {"ts":"2024-02-29T10:00:00.000000Z"}
    {"ts":"2025-12-31T23:59:00.000000Z"}
    {"ts":"2026-03-01T00:00:00.000000Z"}
- name: a pattern with no date gives no row its time
  config: {timestamp.field.name: ts, timestamp.string.format: "HHmmss"}
  messages: |
    {"ts":"050607"}
    {"ts":150607}
    {"ts":"2026-01-01"}
  rows: |
    {"ts":"2026-01-01T00:00:00.000000Z"}
  rejected: {0: [has no date], 1: [has no date]}
- name: the repeated hour goes by a Kafka timestamp within half an hour
  config: {timestamp.field.name: ts, timestamp.zone: Europe/Berlin, timestamp.ambiguous: kafka}
  records:
    - {value: '{"ts":"2025-10-26 02:30:00"}', timestamp: "2025-10-26T00:00:00Z"}
    - {value: '{"ts":"2025-10-26 02:30:00"}', timestamp: "2025-10-26T02:00:00Z"}
    - {value: '{"ts":"2025-10-26 02:30:00"}', timestamp: "2025-10-26T02:00:01Z"}
    - {value: '{"ts":"2025-10-26 02:30:00"}', timestamp: "2025-10-25T23:59:59Z"}
  rows: |
    {"ts":"2025-10-26T00:30:00.000000Z"}
    {"ts":"2025-10-26T01:30:00.000000Z"}
  rejected: {2: [half an hour], 3: [half an hour]}
- name: implausible times, for one table
  config: {timestamp.field.name: ts, tables.$T.timestamp.max.ahead: 1d, timestamp.min: "2020-01-01"}
  messages: |
    {"ts":"2019-12-31T23:59:59Z"}
    {"ts":"2020-01-01"}
    {"ts":"2196-01-01"}
  rows: |
    {"ts":"2020-01-01T00:00:00.000000Z"}
  rejected: {0: [timestamp.min], 2: [timestamp.max.ahead]}
- name: no placeholder becomes false or zero
  config: {columns: "open BOOLEAN, level SHORT, tiny BYTE", null.values: "off,-1"}
  messages: |
    {"open":"off"}
    {"level":-1}
    {"tiny":"NaN"}
    {"open":true,"level":null}
  rows: |
    {"open":true,"level_null":true}
  rejected: {0: [has no NULL, rescue.column], 1: [has no NULL], 2: [has no NULL]}
  logs: [QuestDB stores 0]
- name: nothing to split
  config: {split.field: a, split.empty: skip}
  messages: |
    {"a":[]}
    {"a":null}
    {}
    {"a":7}
    {"a":[{"v":1}]}
  rows: |
    {"v":1,"kafka_index":0}
  rejected: {3: [split.field]}
- name: a time inside a text column
  config: {timestamp.field.name: meta.at.ts, columns: meta VARCHAR}
  messages: |
    {"meta":{"at":{"ts":1767225600}}}
  rows: |
    {"meta_at_ts":"2026-01-01T00:00:00.000000Z","meta":"{\"at\":{\"ts\":1767225600}}"}
- name: two backslashes are one only in a string
  only: raw
  config: {value.format: influx, table: $T}
  messages: |
    a\=b\\c,share=\\nas\"x note="a\\b" 1767225600
  rows: |
    {"measurement":"a\\=b\\\\c","share":"\\\\nas\\\"x","note":"a\\b","kafka_index":0}
- name: Debezium's infinities and its end of the day
  only: raw
  config: {value.format: json_envelope}
  records:
    - value: >-
        {"schema":{"fields":[{"field":"a","name":"io.debezium.time.MicroTimestamp"},{"field":"b","name":"io.debezium.time.Timestamp"},
        {"field":"c","name":"io.debezium.time.Date"},{"field":"d","name":"io.debezium.time.ZonedTimestamp"},
        {"field":"e","name":"io.debezium.time.NanoTimestamp"},{"field":"f","name":"io.debezium.time.IsoTime"}]},
        "payload":{"a":9223372036825200000,"b":-9223372036832400000,"c":-2147472692,"d":"-infinity","e":9223372036825200000,"f":"24:00:00Z"}}
  rows: |
    {"f":86400000000}
- name: a table for each day never reaches max.tables
  config: {timestamp.field.name: day, table: "${topic}_${value.day}", max.tables: 2}
  messages: |
    {"day":"2026-01-01"}
    {"day":"2026-01-02"}
    {"day":"2026-01-03"}
    {"day":"2026-01-04"}
  table: $T_2026-01-04
  rows: |
    {"day":"2026-01-04T00:00:00.000000Z"}
