- name: every Connect type
  only: converter
  config: {value.converter.schemas.enable: true}
  records:
    - value: >-
        {"schema":{"type":"struct","fields":[
        {"field":"i8","type":"int8"},{"field":"i16","type":"int16"},{"field":"i32","type":"int32"},{"field":"i64","type":"int64"},
        {"field":"f32","type":"float"},{"field":"f64","type":"double"},{"field":"b","type":"boolean"},
        {"field":"s","type":"string"},{"field":"bytes","type":"bytes"},
        {"field":"list","type":"array","items":{"type":"int32"}},
        {"field":"map","type":"map","keys":{"type":"int32"},"values":{"type":"string"}},
        {"field":"inner","type":"struct","fields":[{"field":"a","type":"int32"}]},
        {"field":"gone","type":"int32","optional":true,"default":5},
        {"field":"dec","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},
        {"field":"day","type":"int32","name":"org.apache.kafka.connect.data.Date"},
        {"field":"clock","type":"int32","name":"org.apache.kafka.connect.data.Time"},
        {"field":"at","type":"int64","name":"org.apache.kafka.connect.data.Timestamp"}]},
        "payload":{"i8":1,"i16":2,"i32":3,"i64":4,"f32":0.1,"f64":0.2,"b":true,"s":"x","bytes":"AAE=","list":[1,2],
        "map":[[7,"y"]],"inner":{"a":5},"gone":null,"dec":19.99,"day":-1,"clock":1000,"at":1000}}
  types: {i8: LONG, f32: DOUBLE, bytes: VARCHAR, dec: "DECIMAL(38,2)", day: TIMESTAMP, clock: LONG, gone: null}
  rows: |
    {"i8":1,"i16":2,"i32":3,"i64":4,"f32":0.1,"f64":0.2,"b":true,"s":"x","bytes":"AAE=","list":[1,2],"map_7":"y","inner_a":5,"dec":"19.99","day":"1969-12-31T00:00:00.000000Z","clock":1000,"at":"1970-01-01T00:00:01.000000Z"}
- name: a schema's unit beats the guess by magnitude
  only: converter
  config: {value.converter.schemas.enable: true, timestamp.field.name: at, columns: at TIMESTAMP_NS}
  records:
    - value: >-
        {"schema":{"type":"struct","fields":[{"field":"at","type":"int64","name":"io.debezium.time.NanoTimestamp"}]},
        "payload":{"at":1772600767}}
  rows: |
    {"at":"1970-01-01T00:00:01.772600767Z"}
- name: an envelope's logical types
  config: {value.format: json_envelope}
  only: raw
  records:
    - value: >-
        {"schema":{"type":"struct","fields":[{"field":"n","type":"int32"},
        {"field":"in","type":"struct","fields":[{"field":"day","type":"int32","name":"org.apache.kafka.connect.data.Date"}]},
        {"field":"a","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},
        {"field":"b","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},
        {"field":"c","type":"struct","name":"io.debezium.data.VariableScaleDecimal"},
        {"field":"at","type":"int64","name":"io.debezium.time.MicroTimestamp"}]},
        "payload":{"n":1,"in":{"day":1},"a":"B88=","b":1.5,"c":{"scale":1,"value":"Dw=="},"at":1000}}
  types: {n: DOUBLE, a: "DECIMAL(38,2)"}
  rows: |
    {"n":1,"in_day":"1970-01-02T00:00:00.000000Z","a":"19.99","b":"1.50","c":"1.50000000000000000000000000000000000000","at":"1970-01-01T00:00:00.001000Z"}
- name: unsigned Protobuf numbers and Debezium's structured times
  only: converter
  config: {value.converter.schemas.enable: true, columns: "big DECIMAL(20,0)"}
  records:
    - value: >-
        {"schema":{"type":"struct","fields":[
        {"field":"big","type":"int64","parameters":{"io.confluent.connect.protobuf.Type":"fixed64"}},
        {"field":"small","type":"int32","parameters":{"io.confluent.connect.protobuf.Type":"uint32"}},
        {"field":"signed","type":"int64","parameters":{"io.confluent.connect.protobuf.Type":"sint64"}},
        {"field":"at","type":"struct","name":"io.debezium.time.StructuredZonedTimestamp","fields":[
        {"field":"year","type":"int32"},{"field":"month","type":"int8"},{"field":"day","type":"int8"},{"field":"hour","type":"int8"},
        {"field":"nanos","type":"int32"},{"field":"offsetSeconds","type":"int32"}]},
        {"field":"end","type":"struct","name":"io.debezium.time.StructuredDate","fields":[{"field":"specialValue","type":"string"}]},
        {"field":"clock","type":"struct","name":"io.debezium.time.StructuredTime","fields":[{"field":"second","type":"int8"}]}]},
        "payload":{"big":-1,"small":-1,"signed":-1,"at":{"year":2026,"month":3,"day":4,"hour":6,"nanos":5000,"offsetSeconds":3600},
        "end":{"specialValue":"POSITIVE_INFINITY"},"clock":{"second":2}}}
  rows: |
    {"big":"18446744073709551615","small":4294967295,"signed":-1,"at":"2026-03-04T05:00:00.000005Z","clock":2000000}
