- name: nulls and empty containers make no column
  messages: |
    {"a":1,"b":null,"c":[],"d":{},"e":{"f":null}}
  types: {b: null, c: null, d: null, e: null, e_f: null}
  rows: |
    {"a":1}
- name: arrays
  messages: |
    {"deep":[[[1,2]],[[3,null]]],"ragged":[[1],[2,3]],"words":["a","😀"],"objects":[{"a":1}],"flags":[true]}
  types: {deep: "DOUBLE[][][]", ragged: VARCHAR}
  rows: |
    {"deep":[[[1,2]],[[3,null]]],"ragged":"[[1],[2,3]]","words":"[\"a\",\"😀\"]","objects":"[{\"a\":1}]","flags":"[true]"}
- name: skip.unsupported.types
  config: {skip.unsupported.types: true}
  messages: |
    {"a":[1],"words":["a"]}
  rows: |
    {"a":[1]}
- name: emoji beside arrays and decimals, and in names
  config: {symbols: "mood", columns: "px DECIMAL(8,2)"}
  messages: |
    {"mood":"😀 x","🌡 t":1.5,"温度":2,"v":[1,10],"px":"1.10"}
  rows: |
    {"mood":"😀 x","🌡 t":1.5,"温度":2,"v":[1,10],"px":"1.10"}
- name: names stay names
  messages: |
    {"a b":1,"c=d":2,"select":3,"x\" DOUBLE); DROP TABLE y;--":4,"p/q%":5,"line\nbreak":6}
  rows: |
    {"a b":1,"c=d":2,"select":3,"x_ DOUBLE_; DROP TABLE y;__":4,"p_q_":5,"line_break":6}
- name: letter case does not make a second column
  config: {symbols: SITE}
  messages: |
    {"Temp":1,"site":"a","État":1}
    {"TEMP":2,"Site":"b","éTAT":2}
  types: {site: SYMBOL}
  rows: |
    {"Temp":1,"site":"a","État":1}
    {"Temp":2,"site":"b","État":2}
- name: collisions and long names leave nothing behind
  messages: |
    {"t":1,"T":2}
    {"a":{"b":1},"a_b":2}
    {"ok":1,"名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名":1}
  rejected: {0: ['"t"', '"T"', fields.rename], 1: ['"a.b"', '"a_b"'], 2: [longer, fields.rename]}
- name: a rejected record adds no column
  messages: |
    {"a":1}
    {"a":"x","b":2}
    {"a":3}
  rejected: {1: ['"a"', '"x"', DOUBLE, null.values, rescue.column]}
  types: {b: null}
  rows: |
    {"a":1}
    {"a":3}
- name: renames come first, and wildcards match paths
  config:
    fields.rename: "T:trade_time,meta.id:id"
    fields.exclude: "debug,meta.x*"
    symbols: "tags.*,id"
    timestamp.field.name: trade_time
  messages: |
    {"t":1,"T":"2026-03-04","debug":{"a":1},"Debug":2,"meta":{"id":7,"x1":1,"y":2},"tags":{"dc":"fra"}}
  types: {id: SYMBOL, tags_dc: SYMBOL}
  rows: |
    {"trade_time":"2026-03-04T00:00:00.000000Z","t":1,"Debug":2,"id":"7","meta_y":2,"tags_dc":"fra"}
- name: exclusions hold inside JSON text
  config: {columns: user VARCHAR, fields.exclude: user.password}
  messages: |
    {"user":{"name":"a","password":"b"}}
  rows: |
    {"user":"{\"name\":\"a\"}"}
- name: keys, prefixes and primitives
  config: {key.prefix: k, value.prefix: v}
  records:
    - {key: {id: 1}, value: '{"a":2}'}
    - {key: x, value: '3'}
  rows: |
    {"k_id":1,"v_a":2}
    {"k":"x","v":3}
- name: a key that collides
  records:
    - {key: x, value: '{"key":"y"}'}
  rejected: {0: [key.prefix]}
- name: tombstones are skipped
  config: {include.key: false}
  records:
    - {key: x}
    - {key: x, value: 'null'}
    - {key: x, value: ' '}
    - {key: x, value: '{"a":1}'}
  rows: |
    {"a":1}
- name: a byte order mark and Windows line ends
  records:
    - value: "\uFEFF{\r\n  \"a\": 1\r\n}\r\n"
  rows: |
    {"a":1}
- name: a split message is stored whole or rejected whole
  config: {split.field: data.items, columns: "n LONG"}
  messages: |
    {"site":"a","data":{"items":[{"n":1},{"n":2}]}}
    {"site":"b","data":{"items":[{"n":3},{"n":"x"}]}}
    {"site":"c","data":{"items":[]}}
    {"site":"d"}
  rejected: {1: ['"x"'], 2: [split.field, value.jq], 3: [split.field, missing]}
  rows: |
    {"site":"a","n":1,"kafka_index":0}
    {"site":"a","n":2,"kafka_index":1}
- name: a field of both a message and its element names the way out
  config: {split.field: items, timestamp.field.name: ts}
  messages: |
    {"id":1,"ts":1772600767,"items":[{"id":7}]}
    {"ts":1772600767,"items":[{"ts":1772600768,"n":1}]}
  rejected: {0: [fields.rename, '"items.id"'], 1: [fields.rename, '"items.ts"']}
- name: renames and exclusions tell an element's field from the message's by its path
  config:
    split.field: data.items
    fields.rename: "id:order_id,data.items.id:item_id,data.items.at:seen,n:count"
    fields.exclude: "data.items.note,data.items.*"
    timestamp.field.name: seen
  messages: |
    {"id":1,"at":"x","note":"kept","data":{"items":[{"id":7,"at":1772600767,"note":"gone","n":2}]}}
  rows: |
    {"seen":"2026-03-04T05:06:07.000000Z","order_id":1,"at":"x","note":"kept","item_id":7,"count":2,"kafka_index":0}
- name: an element's field under its path is not called missing
  config: {split.field: Items, timestamp.field.name: items.At}
  messages: |
    {"Items":[{"At":1772600767,"n":1}]}
  rejected: {0: ['is called "At"']}
- name: an array of objects needs split.field
  messages: |
    [{"a":1}]
  rejected: {0: [split.field]}
- name: a message cannot overwrite a dedup key
  messages: |
    {"kafka_offset":0,"a":1}
    {"kafka_offset":99,"a":2}
  rejected: {1: [kafka_offset, fields.rename]}
  rows: |
    {"a":1}
- name: malformed JSON costs one record
  only: raw
  messages: |
    {"a":1
    {"a":2} {"a":3}
    not json
    {"a":4,"a":5}
    {"a":6}
  rejected: {0: [not valid JSON], 1: [More JSON], 2: [not valid JSON], 3: [twice]}
  rows: |
    {"a":6}
- name: json_envelope
  only: raw
  config: {value.format: json_envelope}
  messages: |
    {"schema":{},"payload":{"a":1}}
    {"a":2}
    {"schema":null,"payload":null}
  rejected: {1: [payload, value.format=json]}
  rows: |
    {"a":1}
- name: an envelope that nothing opened
  config: {timestamp.field.name: ts}
  messages: |
    {"schema":{"type":"struct"},"payload":{"ts":"2026-03-04"}}
  rejected: {0: [schemas.enable=true]}
  logs: [schemas.enable=true]
- name: JSON that nothing parsed
  messages: |
    "{\"a\":1}"
  logs: [value.format=json]
  rows: |
    {"value":"{\"a\":1}"}
- name: every repeated key is rejected
  only: raw
  messages: |
    {"a":null,"a":1}
    {"a":{"b":1},"a":{"c":1}}
    {"list":[{"a":1,"b":2,"a":1}]}
  rejected: {0: [twice], 1: [twice], 2: [twice]}
- name: a primitive key or value can be excluded
  config: {fields.exclude: "key,value"}
  records:
    - {key: k, value: '{"a":1}'}
    - {key: k, value: '7'}
  types: {key: null, value: null}
  rows: |
    {"a":1}
    {}
- name: renames with a wildcard
  config: {fields.rename: "tags.*:t_*,tags.geo.*:*,tags.id:id,*.value:*", symbols: t_dc}
  messages: |
    {"tags":{"dc":"fra","id":1,"geo":{"lat":1.5},"os":{"name":"x"}},"speed":{"value":3}}
  types: {t_dc: SYMBOL}
  rows: |
    {"t_dc":"fra","id":1,"lat":1.5,"t_os_name":"x","speed":3}
- name: a dot splits arrays, objects and JSON Lines
  only: raw
  config: {split.field: .}
  records:
    - value: "{\"a\":1}\r\n[{\"a\":2},{\"a\":3}]\n\n"
    - value: '{"a":4}'
    - value: "{\"a\":5}\n{\"a\":"
  rejected: {2: [not valid JSON]}
  rows: |
    {"a":1,"kafka_index":0}
    {"a":2,"kafka_index":1}
    {"a":3,"kafka_index":2}
    {"a":4,"kafka_index":0}
- name: bytes in another format name what reads them
  only: raw
  records:
    - value: "\0\0\0\0\x07{\"a\":1}"
    - value: "\0\0\0\0\0\0\0\0\x07{\"a\":2}"
    - value: "\0\0\0\0\x07\x02\x06abc"
    - value: "# a comment\ncpu,host=a used=1"
  rejected: {2: [schema.registry.url], 3: [value.format=influx]}
  rows: |
    {"a":1}
    {"a":2}
- name: a field that is there is never called missing
  config: {timestamp.field.name: Made.At, dedup.keys: id}
  messages: |
    {"made":{"at":null}}
    {"made":{"at":{"hours":3}}}
    {"Made":[{"At":1772600767}]}
    {"made":{"at":1772600767},"meta":{"ID":1}}
    {"made":{"at":1772600767},"id":[]}
    {"a":1}
  rejected:
    0: ['"Made.At"', is null]
    1: ['{"hours":3}']
    2: ['"Made.At"', value.jq]
    3: ['"meta.ID"']
    4: ['is []']
    5: [is missing]
- name: a header with control characters is binary
  config: {columns: "header_id VARCHAR, header_note VARCHAR"}
  records:
    - {value: '{"a":1}', headers: {id: "\0\0\0*", note: "é\tb"}}
  rows: |
    {"a":1,"header_id":"AAAAKg==","header_note":"é\tb"}
