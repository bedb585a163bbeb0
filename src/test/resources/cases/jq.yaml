- name: variables
  config: {value.jq: '{$topic, $partition, $offset, at: $timestamp, who: $key.id, fw: $headers.fw}', include.key: false}
  records:
    - {key: {id: k}, value: '{}', headers: {fw: beta}}
  rows: |
    {"topic":"$T","partition":0,"offset":0,"at":1769904000000,"who":"k","fw":"beta","kafka_index":0}
- name: other options see the output
  config: {value.jq: '{t: .when, kind, items: [{n: 1}, {n: 2}]}', fields.rename: "t:ts", timestamp.field.name: ts, split.field: items, table: "${topic}_${value.kind}"}
  messages: |
    {"when":"2026-03-04","kind":"a"}
  table: $T_a
  rows: |
    {"ts":"2026-03-04T00:00:00.000000Z","kind":"a","n":1,"kafka_index":0}
    {"ts":"2026-03-04T00:00:00.000000Z","kind":"a","n":2,"kafka_index":1}
- name: numbers keep every digit
  only: raw
  config: {value.jq: '{a, b: (.b | tonumber), c: (.c | fromjson.x), d: (.d | tonumber), e}', columns: "a DECIMAL(30,20), b LONG, c DECIMAL(30,20), d DECIMAL(30,20), e VARCHAR"}
  messages: |
    {"a":0.12345678901234567891,"b":"1767225600123456789","c":"{\"x\":1.00000000000000000001}","d":" 2.00000000000000000002","e":18446744073709551617}
  rows: |
    {"a":"0.12345678901234567891","b":1767225600123456789,"c":"1.00000000000000000001","d":"2.00000000000000000002","e":"18446744073709551617","kafka_index":0}
- name: the language works under the meter
  config:
    value.jq: >-
      def twice(f): f | f; def add($n): . + $n; . as {$text, list: [$first]}
      | .list[1] |= twice(add(1)) | del(.text) | .n *= 2
      | . + (($text | capture("(?<word>\\p{L}+) (?<digits>\\d+)")) // {})
      + {sum: (reduce .list[] as $x (0; $x + .)), safe: (try error("x") catch .), label: "\($first)-\(@base64 "\($first)")",
      few: [limit(2; range(1e12))], none: ($text | tonumber? // null)}
  messages: |
    {"text":"été 42","list":[1,2],"n":3}
  rows: |
    {"list":[1,4],"n":6,"word":"été","digits":"42","sum":5,"safe":"x","label":"1-MQ==","few":[0,1],"kafka_index":0}
- name: a record is stored whole or rejected whole
  config: {value.jq: '.[] | if . == 0 then error("zero") else if . == 9 then null else {n: .} end end'}
  messages: |
    [1,0]
    [2,"x"]
    [9]
    []
    [3]
  rejected: {0: [value.jq, zero, jq-error], 1: ['"x"'], 2: [// empty]}
  rows: |
    {"n":3,"kafka_index":0}
- name: a program that runs away costs one record
  config:
    max.buffered.bytes: 1000000
    value.jq: >-
      def deep: 1 + deep; def double: . + . | double;
      if .go == 0 then deep elif .go == 1 then {i: range(1e12)} elif .go == 2 then [range(1e12)]
      elif .go == 3 then range(1e6) | range(1e3) | select(false) elif .go == 4 then "x" | double
      elif .go == 5 then "x" * 2e9 elif .go == 6 then try recurse(.) catch 1 else . end
  messages: |
    {"go":0}
    {"go":1}
    {"go":2}
    {"go":3}
    {"go":4}
    {"go":5}
    {"go":6}
    {"go":7}
  rejected: {0: [recurses], 1: [max.buffered.bytes], 2: [max.buffered.bytes], 3: [steps], 4: [max.buffered.bytes], 5: [max.buffered.bytes], 6: [limit-exceeded]}
  rows: |
    {"go":7,"kafka_index":0}
- name: an index from a message cannot fill the heap
  config:
    value.jq: >-
      .n as $n | {v: (if .go == 0 then [] | .[$n] = 1 elif .go == 1 then {} | .a[$n].b[0] |= 1
      elif .go == 2 then null | setpath(["a", $n]; 1) elif .go == 3 then [] | .[$n] += 1 else [[1][$n], 1] end | length)}
  messages: |
    {"go":0,"n":2000000000}
    {"go":1,"n":2000000000}
    {"go":2,"n":2000000000}
    {"go":3,"n":2000000000}
    {"go":4,"n":2000000000}
    {"go":0,"n":4}
  rejected: {0: [huge index], 1: [huge index], 2: [huge index], 3: [huge index]}
  rows: |
    {"v":2,"kafka_index":0}
    {"v":5,"kafka_index":0}
- name: a regular expression that backtracks costs one record
  only: raw
  config:
    value.jq: >-
      "(\\w+ ?)+$" as $words | {v: (if .go == 0 then .s | test($words) | tostring else .s | gsub("^x|" + $words; "é") end)}
  messages: |
    {"go":0,"s":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"}
    {"go":1,"s":"x-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"}
    {"go":0,"s":"two words"}
    {"go":1,"s":"x-ü-two words"}
  rejected: {0: [regular expression, limit-exceeded], 1: [regular expression]}
  rows: |
    {"v":"true","kafka_index":0}
    {"v":"é-ü-é","kafka_index":0}
- name: gsub replaces each match of empty text once
  config: {value.jq: '.re as $re | {v: (.s | gsub($re; ""))}'}
  messages: |
    {"re":" *","s":"a b"}
    {"re":"^ *| *$","s":"é "}
    {"re":" +","s":"a b"}
    {"re":"^ +| +$","s":"é "}
    {"re":" *$","s":"c "}
  rows: |
    {"v":"ab","kafka_index":0}
    {"v":"é","kafka_index":0}
    {"v":"ab","kafka_index":0}
    {"v":"é","kafka_index":0}
    {"v":"c","kafka_index":0}
- name: a Struct's values keep their types
  only: converter
  config: {value.converter.schemas.enable: true, value.jq: '{n, price, day, year: .day[:4]}'}
  records:
    - value: >-
        {"schema":{"type":"struct","fields":[{"field":"n","type":"int32"},{"field":"day","type":"int32","name":"io.debezium.time.Date"},
        {"field":"price","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}}]},
        "payload":{"n":1,"day":20454,"price":"B88="}}
  types: {n: LONG, price: "DECIMAL(38,2)", day: TIMESTAMP}
  rows: |
    {"n":1,"price":"19.99","day":"2026-01-01T00:00:00.000000Z","year":"2026","kafka_index":0}
- name: keys without kafka_index work until a record gives two rows
  sql: ["CREATE TABLE $T (ts TIMESTAMP, kafka_offset LONG) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, kafka_offset)"]
  config: {value.jq: '{n: .[]}'}
  messages: |
    [1]
    [2,3]
  fails: ['ADD COLUMN "kafka_index" INT']
  rows: |
    {"n":1}
- name: select drops only false and null, once for each answer, and works in a path
  config: {value.jq: 'del(.[] | select(. == "x")) | select(.a, .b, .c, .d)'}
  messages: |
    {"a":0,"b":false,"c":null,"d":"","gone":"x"}
  rows: |
    {"a":0,"b":false,"d":"","kafka_index":0}
    {"a":0,"b":false,"d":"","kafka_index":1}
- name: the recipe for two clusters
  config:
    value.jq: '. + {cluster: "east"}'
    symbols: cluster
    dedup.keys: cluster,kafka_topic,kafka_partition,kafka_offset
  messages: |
    {"a":1}
  keys: [timestamp, cluster, kafka_topic, kafka_partition, kafka_offset]
  rows: |
    {"a":1,"cluster":"east"}
