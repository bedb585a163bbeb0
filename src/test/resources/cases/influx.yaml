- name: comments, CRLF, escapes and every kind of field
  only: raw
  config: {value.format: influx, table: $T}
  records:
    - value: "\uFEFF# note\r\nmy\\ room,a\\,b=c\\=d\\ e,empty= f=1,i=-2i,u=3u,b=T,s=\"q\\\"\\\\ \\d,\n\",nan=NaN,at=1772600767000000t 1772600767\r\n\n  other,a\\,b=温😀\n"
  types: {measurement: SYMBOL, a_b: SYMBOL, f: DOUBLE, i: LONG, u: LONG, at: TIMESTAMP, empty: null, nan: null}
  keys: [timestamp, kafka_topic, kafka_partition, kafka_offset, kafka_timestamp, kafka_index]
  rows: |
    {"timestamp":"2026-03-04T05:06:07.000000Z","measurement":"my room","a_b":"c=d e","f":1,"i":-2,"u":3,"b":true,"s":"q\"\\ \\d,\n","at":"2026-03-04T05:06:07.000000Z","kafka_index":0}
    {"timestamp":"2026-02-01T00:00:00.000000Z","measurement":"other","a_b":"温😀","kafka_index":1}
- name: a bad line rejects its whole record
  only: raw
  config: {value.format: influx, table: $T}
  records:
    - value: "m a=1\nm a=hot"
    - value: m a="open
    - value: m a=1 soon
    - value: m
    - value: m a=18446744073709551615u,a=1
    - value: '{"a":1}'
    - value: m timestamp=1
    - value: ",a=1 b=2"
    - value: m a=1 1 2
  rejected: {0: ['"a"', '"hot"'], 1: [quotes], 2: [soon], 3: [name=value], 4: ["18446744073709551615"], 5: [value.format=json], 6: [fields.rename], 7: [no measurement], 8: [more follows]}
- name: other options apply, and an existing time column takes the line's time
  only: raw
  sql: ['CREATE TABLE "$T_a_b_" (ts TIMESTAMP_NS, v LONG) TIMESTAMP(ts) PARTITION BY DAY WAL']
  config: {value.format: influx, table: "${topic}_${measurement}", timestamp.units: nanos, fields.rename: "value:v", fields.exclude: host}
  messages: |
    a/b.,host=x value=7 1001
  table: $T_a_b_
  rows: |
    {"ts":"1970-01-01T00:00:00.000001001Z","v":7}
- name: jq sees a line as an object
  only: raw
  config: {value.format: influx, table: "${topic}_${measurement}", value.jq: 'select(.measurement == "cpu") | .measurement = "load" | .timestamp += 1 | .half = .n / 2'}
  messages: |
    cpu,host=a n=3i 1772600767
    mem,host=a n=3i 1772600767
  table: $T_load
  types: {host: SYMBOL, n: LONG, measurement: null}
  rows: |
    {"timestamp":"2026-03-04T05:06:08.000000Z","host":"a","n":3,"half":1.5,"kafka_index":0}
