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
