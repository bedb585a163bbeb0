- name: the field named like the time column, else Kafka
  messages: |
    {"timestamp":"2026-01-01T00:00:00Z","a":1}
    {"a":2}
  rows: |
    {"timestamp":"2026-01-01T00:00:00.000000Z","a":1}
    {"timestamp":"2026-02-01T00:00:00.001000Z","a":2}
- name: an existing table names the field
  sql: ["CREATE TABLE $T (seen TIMESTAMP, a LONG) TIMESTAMP(seen) PARTITION BY DAY WAL"]
  messages: |
    {"Seen":1767225600,"a":1}
  logs: [no DEDUP]
  rows: |
    {"seen":"2026-01-01T00:00:00.000000Z","a":1}
- name: a rejected record's time does not reach the next row
  config: {timestamp.field.name: ts, timestamp.missing: kafka, columns: a LONG}
  messages: |
    {"ts":"2020-01-01","a":"x"}
    {"a":2}
  rejected: {0: ['"x"']}
  rows: |
    {"ts":"2026-02-01T00:00:00.001000Z","a":2}
- name: composed fields make no columns
  config: {timestamp.field.name: "date,time", timestamp.string.format: yyyyMMddHHmmssSSS}
  messages: |
    {"date":"20260304","time":"050607123","a":1}
    {"date":"2026-03-05","time":"05:06:07","a":2}
    {"date":"20260304","a":3}
  rejected: {2: ['"time"']}
  rows: |
    {"timestamp":"2026-03-04T05:06:07.123000Z","a":1}
    {"timestamp":"2026-03-05T05:06:07.000000Z","a":2}
- name: Kafka's timestamp, and a field in its way
  config: {timestamp.kafka.native: true, timestamp.string.fields: made}
  messages: |
    {"made":"2026-03-04"}
    {"timestamp":"2026-03-04","a":1}
  rejected: {1: [time column, fields.rename]}
  types: {made: TIMESTAMP}
  rows: |
    {"timestamp":"2026-02-01T00:00:00.000000Z","made":"2026-03-04T00:00:00.000000Z"}
- name: arrival time has no DEDUP
  config: {timestamp.kafka.native: false}
  messages: |
    {"a":1}
  keys: []
  types: {kafka_offset: null}
  rows: |
    {"a":1}
- name: a time alone is no row
  config: {timestamp.field.name: ts, dedup.keys: none}
  messages: |
    {"ts":"2026-03-04"}
  rejected: {0: [no value to store]}
- name: joined numbers are no epoch, and joined text is
  config: {timestamp.field.name: "s,n"}
  messages: |
    {"s":1767225601,"n":500}
    {"s":"1767225601","n":"050"}
  rejected: {0: [leading zeros]}
  rows: |
    {"timestamp":"2026-01-01T00:00:01.050000Z"}
- name: a time object is flattened where no time is wanted
  config: {timestamp.field.name: ts}
  messages: |
    {"ts":{"nanos":5000,"seconds":"1767225601"},"took":{"seconds":3,"nanos":1}}
  rows: |
    {"ts":"2026-01-01T00:00:01.000005Z","took_seconds":3,"took_nanos":1}
