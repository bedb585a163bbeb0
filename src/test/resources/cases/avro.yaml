# Messages are in Avro's JSON encoding, and Apache Avro's writer makes their bytes.
- name: every plain type
  only: raw
  config:
    value.format: avro
    avro.schema: >-
      {"type":"record","name":"R","fields":[
      {"name":"nothing","type":"null"},{"name":"b","type":"boolean"},{"name":"i","type":"int"},{"name":"l","type":"long"},
      {"name":"f","type":"float"},{"name":"d","type":"double"},{"name":"s","type":"string"},{"name":"raw","type":"bytes"},
      {"name":"two","type":{"type":"fixed","name":"Two","size":2}},
      {"name":"e","type":{"type":"enum","name":"E","symbols":["OFF","ON"]}},{"name":"again","type":"E"},
      {"name":"list","type":{"type":"array","items":"double"}},{"name":"map","type":{"type":"map","values":"int"}},
      {"name":"link","type":{"type":"record","name":"Link","fields":[{"name":"n","type":"int"},{"name":"next","type":["null","Link"]}]}}]}
  messages: |
    {"nothing":null,"b":true,"i":-2147483648,"l":9223372036854775807,"f":0.1,"d":0.2,"s":"温😀\ufffd","raw":"\u0000\u00ff","two":"ab","e":"ON","again":"OFF","list":[1.5,2],"map":{"k":1},"link":{"n":1,"next":{"Link":{"n":2,"next":null}}}}
  types: {nothing: null, b: BOOLEAN, i: LONG, l: LONG, f: DOUBLE, s: VARCHAR, raw: VARCHAR, e: SYMBOL, list: "DOUBLE[]"}
  rows: |
    {"b":true,"i":-2147483648,"l":9223372036854775807,"f":0.1,"d":0.2,"s":"温😀\ufffd","raw":"AP8=","two":"YWI=","e":"ON","again":"OFF","list":[1.5,2],"map_k":1,"link_n":1,"link_next_n":2,"kafka_index":0}
- name: decimals, UUIDs and durations
  only: raw
  config:
    value.format: avro
    avro.schema: >-
      {"type":"record","name":"R","fields":[
      {"name":"price","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}},
      {"name":"debt","type":{"type":"fixed","name":"D","size":9,"logicalType":"decimal","precision":20}},
      {"name":"any","type":{"type":"bytes","logicalType":"big-decimal"}},
      {"name":"id","type":{"type":"string","logicalType":"uuid"}},
      {"name":"id16","type":{"type":"fixed","name":"U","size":16,"logicalType":"uuid"}},
      {"name":"span","type":{"type":"fixed","name":"S","size":12,"logicalType":"duration"}},
      {"name":"other","type":{"type":"string","logicalType":"of-our-own"}}]}
  messages: |
    {"price":"\u0007\u00cf","debt":"\u00ff\u0000\u0000\u0000\u0000\u0000\u0000\u0000\u0000","any":"\u0004\u0007\u00cf\u0006","id":"6f1c7a52-0b1e-4c3a-9d2e-5a7b8c9d0e1f","id16":"0123456789abcdef","span":"\u0001\u0000\u0000\u0000\u0002\u0000\u0000\u0000\u00ff\u00ff\u00ff\u00ff","other":"x"}
  types: {price: "DECIMAL(9,2)", debt: "DECIMAL(20,0)", any: "DECIMAL(76,38)", id: UUID, id16: UUID, other: VARCHAR}
  rows: |
    {"price":"19.99","debt":"-18446744073709551616","any":"1.99900000000000000000000000000000000000","id":"6f1c7a52-0b1e-4c3a-9d2e-5a7b8c9d0e1f","id16":"30313233-3435-3637-3839-616263646566","span_months":1,"span_days":2,"span_millis":4294967295,"other":"x","kafka_index":0}
- name: times have their schema's unit, however small the number
  only: raw
  config:
    value.format: avro
    timestamp.field.name: ts
    timestamp.zone: Asia/Tokyo
    avro.schema: >-
      {"type":"record","name":"R","fields":[
      {"name":"ts","type":{"type":"long","logicalType":"timestamp-nanos"}},
      {"name":"day","type":{"type":"int","logicalType":"date"}},
      {"name":"clock_ms","type":{"type":"int","logicalType":"time-millis"}},
      {"name":"clock_us","type":{"type":"long","logicalType":"time-micros"}},
      {"name":"ms","type":{"type":"long","logicalType":"timestamp-millis"}},
      {"name":"us","type":{"type":"long","logicalType":"timestamp-micros"}},
      {"name":"ns","type":{"type":"long","logicalType":"timestamp-nanos"}}]}
  messages: |
    {"ts":1767225600000000000,"day":-1,"clock_ms":1000,"clock_us":1000001,"ms":-1,"us":1,"ns":1000}
    {"ts":1767225600000000001,"day":20454,"clock_ms":0,"clock_us":0,"ms":1767225600001,"us":1767225600000001,"ns":-1}
  types: {ts: TIMESTAMP_NS, day: TIMESTAMP, clock_ms: LONG, ms: TIMESTAMP, us: TIMESTAMP, ns: TIMESTAMP_NS}
  rows: |
    {"ts":"2026-01-01T00:00:00.000000000Z","day":"1969-12-31T00:00:00.000000Z","clock_ms":1000,"clock_us":1000001,"ms":"1969-12-31T23:59:59.999000Z","us":"1970-01-01T00:00:00.000001Z","ns":"1970-01-01T00:00:00.000001000Z","kafka_index":0}
    {"ts":"2026-01-01T00:00:00.000000001Z","day":"2026-01-01T00:00:00.000000Z","clock_ms":0,"clock_us":0,"ms":"2026-01-01T00:00:00.001000Z","us":"2026-01-01T00:00:00.000001Z","ns":"1969-12-31T23:59:59.999999999Z","kafka_index":0}
- name: a local timestamp is in timestamp.zone, also after jq
  only: raw
  config:
    value.format: avro
    value.jq: "with_entries(.)"
    timestamp.field.name: ts
    timestamp.zone: Europe/Paris
    timestamp.string.format: dd/MM/yyyy
    avro.schema: >-
      {"type":"record","name":"R","fields":[
      {"name":"ts","type":{"type":"long","logicalType":"local-timestamp-millis"}},
      {"name":"us","type":{"type":"long","logicalType":"local-timestamp-micros"}},
      {"name":"ns","type":{"type":"long","logicalType":"local-timestamp-nanos"}},
      {"name":"e","type":{"type":"enum","name":"E","symbols":["ON"]}}]}
  messages: |
    {"ts":1767225600000,"us":1782864000000001,"ns":1767225600000000000,"e":"ON"}
    {"ts":1792895400000,"us":0,"ns":0,"e":"ON"}
  rejected: {1: [show that time twice]}
  types: {ts: TIMESTAMP, us: TIMESTAMP, ns: TIMESTAMP_NS, e: SYMBOL}
  rows: |
    {"ts":"2025-12-31T23:00:00.000000Z","us":"2026-06-30T22:00:00.000001Z","ns":"2025-12-31T23:00:00.000000000Z","e":"ON","kafka_index":0}
- name: a union with null is one column, and any other has one for each branch
  only: raw
  config:
    value.format: avro
    avro.schema: >-
      {"type":"record","name":"R","fields":[
      {"name":"n","type":["long","null"],"default":5},{"name":"ok","type":["null","boolean"]},
      {"name":"v","type":["null","double","string",{"type":"record","name":"a.Range","fields":[{"name":"to","type":"int"}]}]}]}
  messages: |
    {"n":null,"ok":null,"v":{"double":1.5}}
    {"n":{"long":1},"ok":{"boolean":true},"v":{"string":"high"}}
    {"n":null,"ok":{"boolean":true},"v":{"a.Range":{"to":3}}}
  types: {n: LONG, v: null, v_double: DOUBLE, v_string: VARCHAR}
  rows: |
    {"ok_null":true,"v_double":1.5,"kafka_index":0}
    {"n":1,"ok":true,"v_string":"high","kafka_index":0}
    {"ok":true,"v_Range_to":3,"kafka_index":0}
- name: an array of records is split
  only: raw
  config:
    value.format: avro
    split.field: .
    avro.schema: '{"type":"array","items":{"type":"record","name":"R","fields":[{"name":"n","type":"int"}]}}'
  messages: |
    [{"n":1},{"n":2}]
  rows: |
    {"n":1,"kafka_index":0}
    {"n":2,"kafka_index":1}
