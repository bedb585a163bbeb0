- name: Debezium's placeholder is no data in any type, whatever null.values says
  config: {null.values: offline, fields.exclude: secret, columns: "a VARCHAR NOT NULL"}
  messages: |
    {"id":1,"a":"x","b":"AA==","c":"00","d":[1],"e":["x"],"f":["x"],"g":{"k":"v"},"h":"{}","n":1,"ok":true}
    {"id":1,"a":"x","b":"AA==","c":"00","d":[1],"e":["x"],"f":["x"],"g":{"k":"v"},"h":"{}","n":1,"ok":true}
    {"id":1,"a":"__debezium_unavailable_value","b":"X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==","c":"5f5f646562657a69756d5f756e617661696c61626c655f76616c7565","d":[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101],"e":["__debezium_unavailable_value"],"f":["b68a35a7-17ad-35b3-af2a-ae46edb4545a"],"g":{"__debezium_unavailable_value":"__debezium_unavailable_value"},"h":"{\"__debezium_unavailable_value\":\"__debezium_unavailable_value\"}","n":"__debezium_unavailable_value","ok":"__debezium_unavailable_value","secret":"__debezium_unavailable_value","new":"__debezium_unavailable_value"}
    {"id":2,"a":"__debezium_unavailable_values","d":[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117]}
  types: {new: null}
  rows: |
    {"id":1,"a":"x","b":"AA==","c":"00","d":[1],"e":"[\"x\"]","f":"[\"x\"]","g_k":"v","h":"{}","n":1,"ok":true}
    {"id":1,"a":"x","b":"AA==","c":"00","d":[1],"e":"[\"x\"]","f":"[\"x\"]","g_k":"v","h":"{}","n":1,"ok":true}
    {"id":1,"ok_null":true,"cdc_unchanged":"a,b,c,d,e,f,g,h,n,new,ok"}
    {"id":2,"a":"__debezium_unavailable_values","d":[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117]}
- name: nor in a Struct
  only: converter
  config: {value.converter.schemas.enable: "true"}
  messages: |
    {"schema":{"type":"struct","fields":[{"field":"raw","type":"bytes"},{"field":"amount","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},{"field":"at","type":"string","name":"io.debezium.time.ZonedTime"},{"field":"ints","type":"array","items":{"type":"int32"}}]},"payload":{"raw":"X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==","amount":"X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==","at":"__debezium_unavailable_value","ints":[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101]}}
  rows: |
    {"cdc_unchanged":"amount,at,ints,raw"}
- name: nor in an envelope that goes through jq
  only: raw
  config: {value.format: json_envelope, value.jq: "with_entries(.)"}
  messages: |
    {"schema":{"type":"struct","fields":[{"field":"raw","type":"bytes"},{"field":"amount","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},{"field":"at","type":"string","name":"io.debezium.time.ZonedTime"},{"field":"ints","type":"array","items":{"type":"int32"}}]},"payload":{"raw":"X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==","amount":"X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==","at":"__debezium_unavailable_value","ints":[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101]}}
  rows: |
    {"cdc_unchanged":"amount,at,ints,raw","kafka_index":0}
- name: a tombstone is a row of its key, whatever the options ask of a value
  config:
    tombstones: row
    include.key: "false"
    key.prefix: ""
    value.jq: "{rows: [.after]}"
    split.field: rows
    timestamp.field.name: ts
    dedup.keys: id
    columns: qty LONG NOT NULL, kafka_value VARCHAR
  records:
    - {key: {id: 1}}
    - {key: {id: 1}, value: "null"}
    - {}
    - {key: {other: 1}}
  rejected: {3: [dedup.keys]}
  rows: |
    {"ts":"2026-02-01T00:00:00.000000Z","id":1,"kafka_deleted":true}
