- name: the default words are NULL but in text
  config: {columns: "n LONG, at TIMESTAMP,  list DOUBLE[]"}
  messages: |
    {"n":" n/a ","at":"0000-00-00 00:00:00.000","list":[1,"-"],"note":"N/A"}
    {"n":"Unavailable","at":"None","note":"null"}
  rows: |
    {"list":[1,null],"note":"N/A"}
    {"note":"null"}
- name: a listed number is NULL in any spelling, and the list replaces the default
  config: {null.values: "-999", timestamp.field.name: ts, timestamp.missing: kafka}
  messages: |
    {"ts":-999,"a":-999,"n":0}
    {"a":1.5}
    {"a":"-999.0","n":2}
    {"a":-999.0,"n":3}
    {"a":"N/A"}
  rejected: {4: [null.values]}
  rows: |
    {"n":0}
    {"a":1.5}
    {"n":2}
    {"n":3}
- name: rescue keeps paths and values, but no time or key
  config: {rescue.column: Rescued, timestamp.field.name: ts, dedup.keys: id, columns: "id LONG, a_b INT, c DOUBLE"}
  messages: |
    {"ts":"2026-03-04","id":1,"a":{"b":1.5},"c":["x"],"d":1}
    {"ts":"soon","id":2}
    {"ts":"2026-03-05","id":"x"}
    {"ts":"2026-03-06","id":3,"c":"x","rescued":"mine"}
  rejected: {1: [bad-time], 2: [dedup key], 3: [rescue.column, fields.rename]}
  rows: |
    {"id":1,"d":1,"Rescued":"{\"a.b\":1.5,\"c\":[\"x\"]}"}
- name: a rescue column of another type fails the task
  sql: ["CREATE TABLE $T (ts TIMESTAMP, r LONG) TIMESTAMP(ts) PARTITION BY DAY WAL"]
  config: {rescue.column: r}
  messages: |
    {"a":1}
  fails: [rescue.column, VARCHAR]
