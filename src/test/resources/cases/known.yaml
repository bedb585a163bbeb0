- name: any line with a priority is a row of syslog
  only: raw
  config: {value.format: text, value.jq: syslog, timestamp.field.name: timestamp, include.key: false}
  records:
    - {timestamp: "2026-01-01T00:00:01Z", value: "<34>Dec 31 23:59:59 gw cron[7]: a: b\n"}
    - {timestamp: "2026-01-01T00:00:02Z", value: "<165>1 - h - - ID7 [a@1 k=\"x\\]\\\"\" n=\"1\" n=\"2\"][b] \uFEFFhi\n  at there"}
    - {timestamp: "2026-01-01T00:00:03Z", value: "<189>41: *Jan  1 00:00:00: %LINK-3-UPDOWN: down"}
    - {timestamp: "2026-01-01T00:00:04Z", value: "<0>Feb 30 00:00:00 gw a: b"}
    - {timestamp: "2026-01-01T00:00:05Z", value: "<0>Jan  1 25:00:00 gw a: b"}
    - {timestamp: "2026-01-01T00:00:06Z", value: "<0>1 soon h a - - - b"}
    - {timestamp: "2026-01-01T00:00:07Z", value: "<0>1 1969-12-31T23:59:59Z h a - - - b"}
    - {timestamp: "2026-01-01T00:00:08Z", value: "<0>1 2026-01-01T01:00:08+01:00 h a - - [a k=\"open] b"}
    - {timestamp: "2026-01-01T00:00:09Z", value: "<192>b"}
    - {timestamp: "2026-01-01T00:00:10Z", value: "<14>from Python\0"}
    - {timestamp: "2026-01-01T00:00:11Z", value: "<14>\r\n<15>2026-01-01T00:00:12+0000 h b"}
    - {value: "no priority"}
  rejected: {11: [syslog needs, priority]}
  rows: |
    {"timestamp":"2025-12-31T23:59:59.000000Z","facility":"auth","severity":"crit","host":"gw","app":"cron","pid":"7","message":"a: b","kafka_index":0}
    {"timestamp":"2026-01-01T00:00:02.000000Z","facility":"local4","severity":"notice","host":"h","msgid":"ID7","sd_a@1_k":"x]\"","sd_a@1_n":"1,2","message":"hi\n  at there","kafka_index":0}
    {"timestamp":"2026-01-01T00:00:03.000000Z","facility":"local7","severity":"notice","message":"41: *Jan  1 00:00:00: %LINK-3-UPDOWN: down","kafka_index":0}
    {"facility":"kern","severity":"emerg","message":"Feb 30 00:00:00 gw a: b","kafka_index":0}
    {"facility":"kern","severity":"emerg","message":"Jan  1 25:00:00 gw a: b","kafka_index":0}
    {"facility":"kern","severity":"emerg","message":"1 soon h a - - - b","kafka_index":0}
    {"facility":"kern","severity":"emerg","message":"1 1969-12-31T23:59:59Z h a - - - b","kafka_index":0}
    {"facility":"kern","severity":"emerg","host":"h","app":"a","message":"[a k=\"open] b","kafka_index":0}
    {"message":"<192>b","kafka_index":0}
    {"facility":"user","severity":"info","message":"from Python","kafka_index":0}
    {"facility":"user","severity":"info","message":"","kafka_index":0}
    {"timestamp":"2026-01-01T00:00:12.000000Z","facility":"user","severity":"debug","host":"h","message":"b","kafka_index":1}
- name: logfmt has Go's escapes, and each key once
  config: {value.jq: .line | logfmt}
  messages: |
    {"line":"a=1.5 b=\"x y\" c= d e=007\r\n\r\n"}
    {"line":"b=\"\\x1b[1m \\a\\v\\t\\\"\\\\ \\u00e9\\U0001f600\\xc3\\xa9\\303\\251 \\xff\" d"}
    {"line":"b=\"C:\\Users\\new\" d"}
    {"line":"a=1 a=2"}
    {"line":"b=\"open"}
    {"line":"just words"}
  rejected: {3: ['"a" twice'], 4: [not closed], 5: [logfmt needs]}
  rows: |
    {"a":1.5,"b":"x y","d":true,"e":"007","kafka_index":0}
    {"b":"\u001b[1m \u0007\u000b\t\"\\ é😀éé \\xff","d":true,"kafka_index":0}
    {"b":"C:\\Users\\new","d":true,"kafka_index":0}
- name: OTLP's summaries, gaps and negative buckets
  config: {value.jq: otlp_metrics, timestamp.field.name: ts}
  messages: |
    {"resourceMetrics":[{"scopeMetrics":[{"metrics":[{"name":"s","summary":{"dataPoints":[{"timeUnixNano":"1767225601000000000","count":"2","quantileValues":[{},{"quantile":1,"value":4}]}]}}]}]}]}
    {"resource_metrics":[{"scope_metrics":[{"metrics":[{"name":"h","histogram":{"aggregation_temporality":"AGGREGATION_TEMPORALITY_DELTA","data_points":[{"time_unix_nano":1767225602000000000,"sum":0,"flags":1}]}}]}]}]}
    {"resourceMetrics":[{"scopeMetrics":[{"metrics":[{"name":"e","exponentialHistogram":{"dataPoints":[{"timeUnixNano":"1767225603000000000","count":4,"scale":-1,"zeroThreshold":0.5,"zeroCount":1,"negative":{"bucketCounts":[1,2]}}]}}]}]}]}
    {"resourceMetrics":[{"scopeMetrics":[{"metrics":[{"name":"n","intGauge":{}}]}]}]}
    {"resourceMetrics":[{"instrumentationLibraryMetrics":[]}]}
    {"resourceMetrics":[{"scopeMetrics":[{"metrics":[{"name":"idle"}]}]}]}
  rejected: {3: [unknown type], 4: [scope_metrics]}
  types: {value: DOUBLE, count: LONG}
  rows: |
    {"metric":"s","type":"summary","value":0,"count":2,"quantiles":[[0,1],[0,4]],"kafka_index":0}
    {"metric":"h","type":"histogram","temporality":"delta","kafka_index":0}
    {"metric":"e","type":"exponential_histogram","count":4,"bounds":[-16,-4,-1,-0.5,0.5],"counts":[0,2,1,0,1,0],"kafka_index":0}
- name: an attribute that a later batch sends with another type is rescued, and no other field
  config: {value.jq: otlp_metrics, timestamp.field.name: ts, columns: "value LONG, attr_id LONG NOT NULL"}
  messages: |
    {"resourceMetrics":[{"resource":{"attributes":[{"key":"rack","value":{"intValue":7}}]},"scopeMetrics":[{"metrics":[{"name":"m","gauge":{"dataPoints":[{"timeUnixNano":"1767225601000000000","asInt":1,"attributes":[{"key":"id","value":{"intValue":1}}]}]}}]}]}]}
    {"resourceMetrics":[{"resource":{"attributes":[{"key":"rack","value":{"stringValue":"b7"}}]},"scopeMetrics":[{"metrics":[{"name":"m","gauge":{"dataPoints":[{"timeUnixNano":"1767225602000000000","asInt":1,"attributes":[{"key":"id","value":{"intValue":2}}]}]}}]}]}]}
    {"resourceMetrics":[{"resource":{"attributes":[]},"scopeMetrics":[{"metrics":[{"name":"m","gauge":{"dataPoints":[{"timeUnixNano":"1767225603000000000","asInt":1,"attributes":[{"key":"id","value":{"stringValue":"x"}}]}]}}]}]}]}
    {"resourceMetrics":[{"resource":{"attributes":[]},"scopeMetrics":[{"metrics":[{"name":"m","gauge":{"dataPoints":[{"timeUnixNano":"1767225604000000000","asDouble":0.5,"attributes":[{"key":"id","value":{"intValue":4}}]}]}}]}]}]}
  rejected: {2: [NOT NULL], 3: ['"value"']}
  rows: |
    {"metric":"m","type":"gauge","value":1,"attr_id":1,"resource_rack":7,"kafka_index":0}
    {"metric":"m","type":"gauge","value":1,"attr_id":2,"rescued":"{\"resource.rack\":\"b7\"}","kafka_index":0}
- name: an attribute is not dropped where no column may be added for its rescue
  config: {value.jq: otlp_metrics, timestamp.field.name: ts, columns: "attr_id LONG", unknown.fields: ignore}
  messages: |
    {"resourceMetrics":[{"resource":{"attributes":[]},"scopeMetrics":[{"metrics":[{"name":"m","gauge":{"dataPoints":[{"timeUnixNano":"1767225601000000000","asInt":1,"attributes":[{"key":"id","value":{"intValue":1}}]}]}}]}]}]}
    {"resourceMetrics":[{"resource":{"attributes":[]},"scopeMetrics":[{"metrics":[{"name":"m","gauge":{"dataPoints":[{"timeUnixNano":"1767225602000000000","asInt":1,"attributes":[{"key":"id","value":{"stringValue":"x"}}]}]}}]}]}]}
  rejected: {1: [rescue.column]}
  rows: |
    {"attr_id":1,"kafka_index":0}
- name: no label of Prometheus lands in a column of ours
  config: {value.jq: prometheus, timestamp.field.name: timestamp, integers.as: long}
  messages: |
    {"timeseries":[{"labels":[{"name":"__name__","value":"up"},{"name":"name","value":"a"},{"name":"label_name","value":"b"},{"name":"Count","value":"c"},{"name":"kafka_offset","value":"d"},{"name":"header_x","value":"e"},{"name":"key","value":"f"},{"name":"kafka_cluster","value":"g"}],"samples":[{"value":1,"timestamp":1767225600000}]}]}
    {"metadata":[{"type":1}]}
  types: {value: DOUBLE}
  rows: |
    {"name":"up","value":1,"label_label_name":"a","label_name":"b","label_Count":"c","label_kafka_offset":"d","label_header_x":"e","label_key":"f","kafka_cluster":"g","kafka_index":0}
- name: SenML's base name and time hold for the entries after them
  config: {value.jq: senml, timestamp.field.name: timestamp}
  messages: |
    [{"bn":"d:","bt":1772600767,"n":"temp","u":"Cel","v":23},{"n":"door","t":10,"vb":true}]
  rows: |
    {"timestamp":"2026-03-04T05:06:07.000000Z","name":"d:temp","unit":"Cel","value":23,"kafka_index":0}
    {"timestamp":"2026-03-04T05:06:17.000000Z","name":"d:door","text":"true","kafka_index":1}
- name: Debezium sends MongoDB's document as JSON in a string
  config: {value.jq: debezium, timestamp.field.name: cdc_time, timestamp.string.fields: created, fields.rename: "_id.$oid:id"}
  messages: |
    {"op":"c","source":{"collection":"c","ts_ms":1772600767000},"after":"{\"_id\": {\"$oid\": \"65e5\"}, \"created\": {\"$date\": 1772600700000}}"}
  rows: |
    {"id":"65e5","created":"2026-03-04T05:05:00.000000Z","cdc_op":"insert","cdc_table":"c","kafka_index":0}
- name: a counter of collectd is never rounded
  config: {value.jq: "collectd | {value, text}", integers.as: long}
  messages: |
    {"plugin":"p","time":1,"dsnames":["a","b","c"],"values":[1,9007199254740993,0.5]}
  types: {value: DOUBLE}
  rows: |
    {"value":1,"kafka_index":0}
    {"text":"9007199254740993","kafka_index":1}
    {"value":0.5,"kafka_index":2}
- name: Tahu's own JSON is not Sparkplug's
  config: {value.jq: sparkplug}
  messages: |
    {"timestamp":1767225600000,"seq":1,"metrics":[{"name":"a","dataType":"Int32","value":1}]}
    {"timestamp":1767225600000,"temp":1}
  rejected: {0: [sparkplug needs], 1: [sparkplug needs]}
- name: a change without its row is rejected
  config: {value.jq: if .isDdl == false then canal else debezium end}
  messages: |
    {"isDdl":false,"type":"INSERT","es":1,"data":[{"id":"2"}],"_tidb":{"claimCheckLocation":"s3://claims/2.json"}}
    {"isDdl":false,"type":"UPDATE","es":1,"data":[{"id":"2"}],"_tidb":{"onlyHandleKey":true}}
    {"op":"u","source":{"connector":"mongodb","collection":"c","ts_ms":1},"after":null,"updateDescription":{"updatedFields":"{\"a\":1}"}}
    {"op":"x","source":{"ts_ms":1},"after":{"a":1}}
    {"op":"t","source":{"ts_ms":1}}
  rejected: {0: [claimCheckLocation], 1: [onlyHandleKey], 2: [capture.mode=change_streams_update_full], 3: [needs an op]}
- name: a book's levels come in any form, and the best is first
  config: {value.jq: .bids |= bids | .asks |= asks}
  messages: |
    {"n":1,"bids":[],"asks":[["10.5","4","1767225600.5"],[9.5,0]]}
    {"n":2,"bids":[{"Price":"9","Qty":1},{"px":10,"sz":"2"}],"asks":{"100":{"size":3},"20":1.5}}
    {"n":3,"bids":[["x","1"]]}
    {"n":4,"asks":[{"cost":1,"size":1}]}
    {"n":5,"asks":[[1]]}
  rejected: {2: [bids needs], 3: [asks needs, price], 4: [asks needs]}
  rows: |
    {"n":1,"asks":[[9.5,10.5],[0,4]],"kafka_index":0}
    {"n":2,"bids":[[10,9],[2,1]],"asks":[[20,100],[1.5,3]],"kafka_index":0}
