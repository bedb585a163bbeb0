- name: an explicit null is marked where the type has none, in any place of the row's shape
  config: {columns: "b BYTE, s SHORT, i INT", symbols: "*_null"}
  messages: |
    {"n":1,"o":{"ok":true},"b":1,"s":1,"i":1}
    {"n":2,"o":{"ok":true},"b":1,"s":1,"i":1}
    {"n":3,"o":{"ok":null},"b":null,"s":"","i":null}
    {"n":4,"o":{"ok":null},"b":0,"s":0}
    {"n":5,"o":null}
  types: {o_ok_null: BOOLEAN, b_null: BOOLEAN, s_null: BOOLEAN, i_null: null, o_null: null}
  rows: |
    {"n":1,"o_ok":true,"b":1,"s":1,"i":1}
    {"n":2,"o_ok":true,"b":1,"s":1,"i":1}
    {"n":3,"o_ok_null":true,"b_null":true,"s_null":true}
    {"n":4,"o_ok_null":true,"b":0,"s":0}
    {"n":5}
- name: a null is marked once, and not where another field gives its column a value
  config: {split.field: items, columns: "ok BOOLEAN"}
  messages: |
    {"ok":null,"items":[{"n":1,"ok":true},{"n":2,"ok":null},{"n":3}]}
    {"ok":true,"items":[{"n":4,"ok":null}]}
  rows: |
    {"n":1,"ok":true,"kafka_index":0}
    {"n":2,"ok_null":true,"kafka_index":1}
    {"n":3,"ok_null":true,"kafka_index":2}
    {"n":4,"ok":true,"kafka_index":0}
- name: a null marker is an unknown field like any other, and can be excluded
  config: {columns: "a BOOLEAN, b BOOLEAN, c BOOLEAN, c_null BOOLEAN", unknown.fields: reject, fields.exclude: b_null}
  messages: |
    {"a":null}
    {"b":null,"c":null}
  types: {a_null: null, b_null: null}
  rejected: {0: ['Field "a" is null', a_null, unknown.fields]}
  rows: |
    {"c_null":true}
- name: a schema marks a null boolean that comes before its column
  only: converter
  config: {value.converter.schemas.enable: "true", defaults: vendor, timestamp.kafka.native: "true"}
  messages: |
    {"schema":{"type":"struct","fields":[{"field":"ok","type":"boolean","optional":true}]},"payload":{"ok":null}}
    {"schema":{"type":"struct","fields":[{"field":"ok","type":"boolean","optional":true}]},"payload":{"ok":false}}
  rows: |
    {"ok_null":true}
    {"ok":false}
- name: so does a raw envelope
  only: raw
  config: {value.format: json_envelope}
  messages: |
    {"schema":{"type":"struct","fields":[{"field":"ok","type":"boolean","optional":true}]},"payload":{"ok":null}}
  rows: |
    {"ok_null":true}
- name: NOT NULL takes no kind of empty value, and nothing is rescued from it
  config:
    columns: "kwh decimal(12,3) not  null, m SYMBOL CAPACITY 8 NOT NULL, ok BOOLEAN NOT NULL, timestamp TIMESTAMP NOT NULL"
    rescue.column: rescued
  messages: |
    {"kwh":1.5,"m":"a","ok":false}
    {"wh":1500,"m":"a","ok":false}
    {"kwh":null,"m":"a","ok":false}
    {"kwh":"N/A","m":"a","ok":false}
    {"kwh":"","m":"a","ok":false}
    {"kwh":"high","m":"a","ok":false}
    {"kwh":1.5,"ok":false}
    {"kwh":1.5,"m":"a","ok":null}
  types: {wh: null, ok_null: null}
  rejected: {1: [missing-value, kwh], 2: [is null], 3: [N/A], 4: [NOT NULL], 5: [NOT NULL], 6: ['"m"'], 7: ['"ok"']}
  rows: |
    {"kwh":"1.500","m":"a","ok":false}
- name: NOT NULL holds for a column that the table has, and for a header
  sql: ["CREATE TABLE $T (timestamp TIMESTAMP, Kwh DOUBLE) TIMESTAMP(timestamp) PARTITION BY DAY WAL"]
  config: {columns: "kwh DOUBLE NOT NULL, header_site VARCHAR NOT NULL"}
  records:
    - {value: '{"kwh":1}', headers: {site: a}}
    - {value: '{"wh":1}', headers: {site: a}}
    - {value: '{"kwh":1}'}
  rejected: {1: [Kwh], 2: [header_site]}
  rows: |
    {"Kwh":1,"header_site":"a"}
- name: through jq, a boolean's null lends its type to no other null
  only: raw
  config: {value.format: json_envelope, value.jq: "select(.ok == null) | . + {n: 1}"}
  messages: |
    {"schema":{"type":"struct","fields":[{"field":"ok","type":"boolean"},{"field":"note","type":"string"}]},"payload":{"ok":null,"note":null}}
  types: {note_null: null}
  rows: |
    {"n":1,"ok_null":true,"kafka_index":0}
