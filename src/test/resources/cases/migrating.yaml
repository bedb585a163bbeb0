# The advice in docs/migrating.md.
- name: the vendor's layout for a new table
  config:
    dedup.keys: none
    integers.as: long
    fields.rename: "ts:timestamp"
    timestamp.field.name: timestamp
  messages: |
    {"ts":1772600767123,"n":20}
  types: {timestamp: TIMESTAMP, n: LONG, ts: null, kafka_offset: null}
  keys: []
  rows: |
    {"timestamp":"2026-03-04T05:06:07.123000Z","n":20}
- name: a table that the vendor's connector made is carried on, with DEDUP added
  sql:
    - CREATE TABLE $T (device SYMBOL, n LONG, timestamp TIMESTAMP) TIMESTAMP(timestamp) PARTITION BY DAY WAL
    - ALTER TABLE $T DEDUP ENABLE UPSERT KEYS(timestamp, device)
  config: {timestamp.field.name: ts, symbols: device, dedup.keys: device}
  messages: |
    {"ts":1772600767123,"device":"a","n":20}
    {"ts":1772600767123,"device":"a","n":21}
  types: {n: LONG, ts: null, kafka_offset: null}
  rows: |
    {"timestamp":"2026-03-04T05:06:07.123000Z","device":"a","n":21}
- name: one of two fields that differ in case is left out
  config: {fields.exclude: T}
  messages: |
    {"t":1,"T":2}
  rows: |
    {"t":1}
