- name: the last row with a key wins
  config: {timestamp.field.name: ts, dedup.keys: Device}
  messages: |
    {"ts":"2026-03-04","device":"a","v":1}
    {"ts":"2026-03-04","device":"a","v":2}
    {"ts":"2026-03-04","v":3}
  keys: [ts, device]
  rejected: {2: [dedup.keys]}
  rows: |
    {"device":"a","v":2}
- name: whole numbers as LONG
  config: {integers.as: long, doubles: "d*"}
  messages: |
    {"n":20,"d1":20}
    {"n":20.5}
  types: {n: LONG, d1: DOUBLE}
  rejected: {1: ["20.5", LONG]}
  rows: |
    {"n":20,"d1":20}
- name: an existing table keeps its types and gains columns
  sql: ["CREATE TABLE $T (ts TIMESTAMP, a INT) TIMESTAMP(ts) PARTITION BY DAY WAL"]
  config: {columns: "a VARCHAR, b SHORT"}
  messages: |
    {"a":"1","b":2,"c":3}
  types: {a: INT, b: SHORT, c: DOUBLE, kafka_offset: null}
  rows: |
    {"a":1,"b":2,"c":3}
- name: unknown fields ignored
  config: {unknown.fields: ignore, columns: a LONG, symbols: s}
  messages: |
    {"a":1,"s":"x","b":2}
  rows: |
    {"a":1,"s":"x"}
- name: unknown fields rejected
  config: {unknown.fields: reject, columns: a LONG}
  messages: |
    {"a":1,"b":2}
    {"a":3,"b":null}
  rejected: {0: ['"b"', unknown.fields]}
  rows: |
    {"a":3}
- name: a column that cannot be written
  sql: ["CREATE TABLE $T (ts TIMESTAMP, a BINARY) TIMESTAMP(ts) PARTITION BY DAY WAL"]
  messages: |
    {"a":"AA=="}
  rejected: {0: [cannot write]}
- name: templates
  config: {table: "${topic}-${value.meta.kind}.${header.env} ${key}${partition}"}
  records:
    - {value: '{"meta":{"kind":"Été😀"}}', headers: {env: dev}}
    - {value: '{"meta":{"kind":"a"}}'}
    - {value: '{"meta":{"kind":"../a"}}', headers: {env: dev}}
    - {value: '{"meta":{"kind":"ÉTÉ😀"}}', headers: {env: DEV}}
  table: "$T-Été😀.dev null0"
  rejected: {1: [header, env], 2: [refuses]}
  rows: |
    {"meta_kind":"Été😀"}
    {"meta_kind":"ÉTÉ😀"}
- name: a table is found in any letter case and script
  sql: ["CREATE TABLE \"$T_Été_İΣ\" (ts TIMESTAMP, a INT) TIMESTAMP(ts) PARTITION BY DAY WAL"]
  config: {table: $T_éTÉ_İΣ, auto.create: false}
  table: $T_Été_İΣ
  messages: |
    {"a":1}
  rows: |
    {"a":1}
- name: a missing table fails the task
  config: {auto.create: false}
  messages: |
    {"a":1}
  fails: [$T, auto.create]
- name: a missing table that a record named rejects it
  config: {auto.create: false, table: "${value.t}"}
  messages: |
    {"t":"nowhere"}
  rejected: {0: [nowhere, auto.create]}
- name: other keys fail the task
  sql: ["CREATE TABLE $T (ts TIMESTAMP, a SYMBOL) TIMESTAMP(ts) PARTITION BY DAY WAL"]
  config: {dedup.keys: a}
  messages: |
    {"a":"x"}
  fails: ['ALTER TABLE "$T" DEDUP ENABLE UPSERT KEYS("ts", "a")']
- name: keys that would merge split rows fail the task
  sql: ["CREATE TABLE $T (ts TIMESTAMP, kafka_offset LONG) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, kafka_offset)"]
  config: {split.field: .}
  messages: |
    [{"a":1},{"a":2}]
  fails: [kafka_index]
- name: a table without WAL fails the task
  sql: ["CREATE TABLE $T (ts TIMESTAMP, a LONG) TIMESTAMP(ts) PARTITION BY DAY BYPASS WAL"]
  messages: |
    {"a":1}
  fails: [SET TYPE WAL]
- name: a view fails the task
  sql:
    - "CREATE TABLE $T_base (ts TIMESTAMP, a LONG) TIMESTAMP(ts) PARTITION BY DAY WAL"
    - "CREATE MATERIALIZED VIEW $T AS (SELECT ts, sum(a) AS a FROM $T_base SAMPLE BY 1h) PARTITION BY DAY"
  messages: |
    {"a":1}
  fails: [is a view]
- name: without a dead letter queue, what came before is stored
  config: {errors.tolerance: none}
  messages: |
    {"a":1}
    {"a":"x"}
    {"a":3}
  fails: ["topic $T, partition 0, offset 1", '"x"', errors.deadletterqueue.topic.name]
  rows: |
    {"a":1}
- name: for each option the exact name wins, then the longer pattern
  config:
    table: $T.Eu.x
    timestamp.field.name: ts
    ttl: 12 MONTHS
    tables.*.integers.as: long
    tables.*.symbols: a
    tables.*.eu.*.symbols: b
    tables.*.eu.*.columns: c SHORT
    tables.$T.EU.X.columns: c INT
    tables.$T.EU.X.timestamp.kafka.native: true
    tables.$T.EU.X.ttl: ""
    tables.other.unknown.fields: reject
  messages: |
    {"a":"x","b":"y","c":1,"n":2}
  table: $T.Eu.x
  types: {a: VARCHAR, b: SYMBOL, c: INT, n: LONG}
  rows: |
    {"timestamp":"2026-02-01T00:00:00.000000Z","a":"x","b":"y","c":1,"n":2}
- name: a row needs a value for one of the table's own keys, or it would replace others
  sql: ["CREATE TABLE $T (ts TIMESTAMP, site SYMBOL, device SYMBOL, v DOUBLE) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, site, device)"]
  messages: |
    {"ts":"2026-03-04","site":"s","device":"a","v":1}
    {"ts":"2026-03-04","sensor":"b","v":2}
    {"ts":"2026-03-04","site":null,"device":null,"v":3}
    {"ts":"2026-03-05","site":"s","v":4}
  types: {sensor: null}
  rejected: {1: [missing-key, fields.rename], 2: [is null]}
  logs: ['no value for "device", a dedup key']
  rows: |
    {"site":"s","device":"a","v":1}
    {"site":"s","v":4}
- name: jq can give such rows a key
  sql: ["CREATE TABLE $T (ts TIMESTAMP, device SYMBOL, v DOUBLE) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, device)"]
  config: {value.jq: '.device //= "none"'}
  messages: |
    {"ts":"2026-03-04","v":1}
  rows: |
    {"device":"none","v":1}
