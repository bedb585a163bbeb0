# Samples, and options that `suggest` must give for them. An empty value means that it is unset.
# Each config stores its whole sample, unless `misfits` counts the messages that cannot fit.

- name: digits that only look like an epoch
  messages: |
    {"phone":"+491557950600","account":"01767225600","response_time":1767225600,"bytes":1767225600}
    {"phone":"+491557950601","account":"01767225599","response_time":1767225601,"bytes":1767225601}
  options: {timestamp.field.name: "", timestamp.string.fields: "", doubles: ""}
- name: a date of birth or expiry is not the time of the message
  messages: |
    {"birth_date":"1990-01-01","founded":"1950-01-01","expires_at":1867225600,"occurredOn":"2026-01-01T00:00:00Z"}
  options: {timestamp.field.name: occurredOn, timestamp.string.fields: "birth_date,founded,expires_at"}
- name: with only a date of birth, the time is Kafka's
  messages: |
    {"dateOfBirth":"1990-01-01"}
  options: {timestamp.kafka.native: "true", timestamp.string.fields: dateOfBirth}
- name: the time that advances wins
  messages: |
    {"created_at":"2025-03-01T10:00:00Z","updated_at":"2026-01-01T00:00:00Z"}
    {"created_at":"2025-01-01T10:00:00Z","updated_at":"2026-01-01T00:00:01Z"}
  options: {timestamp.field.name: updated_at}
- name: a time wins over a date
  messages: |
    {"day":"2026-01-01","seen":"2026-01-01T10:00:00Z"}
  options: {timestamp.field.name: seen}
- name: an epoch under any name
  messages: |
    {"时间":1767225600000,"capacity":1767225600000}
    {"时间":1767225601000,"capacity":1767225600000}
  options: {timestamp.field.name: 时间, timestamp.string.fields: ""}
  says: a guess, since
- name: a clock that was not set yet, in the first message
  messages: |
    {"ts":0}
    {"ts":1767225601}
    {"ts":1767225602}
    {"ts":1767225603}
    {"ts":1767225604}
    {"ts":1767225605}
    {"ts":1767225606}
    {"ts":1767225607}
    {"ts":1767225608}
    {"ts":1767225609}
  options: {timestamp.field.name: ts}
  misfits: 1
- name: a date and a time of day
  messages: |
    {"Date":"2026-01-01","duration":"01:30:00","Time":"12:00:00","timestamp":"x"}
  options: {timestamp.field.name: "Date,Time", fields.rename: "timestamp:timestamp_field", symbols: "duration,timestamp_field"}
  says: timestamp.zone
- name: a local date and a time of day
  messages: |
    {"date":"14.01.2026","time":"12:00"}
  options: {timestamp.field.name: "date,time", timestamp.string.format: "d.M.yyyy H:mm"}
- name: a time as bare digits
  messages: |
    {"time":20260101120000,"v":1}
  options: {timestamp.field.name: time, timestamp.string.format: yyyyMMddHHmmss}
- name: whole numbers at the end of LONG
  messages: |
    {"a":9223372036854775807,"b":9223372036854775808,"c":-9223372036854775808}
  options: {columns: "a LONG,b DECIMAL(38,0),c DECIMAL(38,0)"}
- name: numbers and booleans as text
  messages: |
    {"a":"NaN","b":"+3.5","c":".5","ok":"True"}
    {"a":"-Infinity","b":"-3.5","c":"1","ok":false}
    {"a":4.5}
  options: {doubles: "a,b,c", columns: ok SYMBOL, symbols: ""}
- name: numbers with a comma
  messages: |
    {"temp":"21,5"}
  options: {symbols: "", doubles: ""}
  says: a comma in a number
- name: spellings that meet in only some rows
  messages: |
    {"Temp":1,"temp":2}
    {"v":1}
    {"v":1}
  options: {fields.rename: "temp:temp_2"}
- name: spellings that never meet
  messages: |
    {"Temp":1}
    {"temp":2}
  options: {fields.rename: ""}
- name: fields named like the connector's own columns
  messages: |
    {"kafka_offset":5,"rescued":"x","v":1}
    {"kafka_offset":6,"rescued":"y","v":"high"}
  options: {fields.rename: "kafka_offset:kafka_offset_field", rescue.column: rescued_2}
- name: names that a message and its elements share
  messages: |
    {"id":1,"ts":1767225600,"items":[{"id":7,"ts":1767225601},{"id":8,"ts":1767225602}]}
  options: {split.field: items, fields.rename: "items.id:items_id,items.ts:items_ts", timestamp.field.name: items_ts}
- name: an array that cannot be split
  messages: |
    {"ts":1767225600,"items":[{"n":1},2]}
  options: {split.field: ""}
  says: items stays JSON text
- name: ids of which only some are numbers
  messages: |
    {"id":1}
    {"id":"a-1"}
    {"id":3}
  options: {columns: id VARCHAR, rescue.column: ""}
- name: each measurement keeps its own types
  messages: |
    cpu usage=1.5,load=1i,free=1i
    cpu usage=1.5,load=1.5
    mem usage="high",free=0.5
  options: {doubles: load, rescue.column: ""}
- name: a European CSV with a header
  messages: |
    Zeit;Ort;kWh
    13.03.2026 05:00;Köln;1,5
    14.03.2026 05:00;Bonn;2,25
  options: {value.format: csv, csv.delimiter: ;, csv.columns: "Zeit,Ort,kWh", decimal.separator: ",", timestamp.field.name: Zeit}
- name: a header with fields that have no name, from pandas or a trailing delimiter
  messages: |
    ,ts,kwh,
    0,2026-03-13T05:00:00Z,1.5,
  options: {csv.columns: "field1,ts,kwh,field4", timestamp.field.name: ts}
- name: quoted fields hold the delimiter and quotes
  messages: |
    "ts"; "say ""hi"""; "a;b"
    2026-03-13T05:00:00Z;"x;y;z";1
  options: {csv.delimiter: ;, csv.columns: 'ts,say "hi",a;b'}
- name: pairs are logfmt, not line protocol
  messages: |
    temp=21.5 hum=40
  options: {value.format: text, value.jq: logfmt}
- name: a known change format, with money
  messages: |
    {"database":"d","table":"t","type":"insert","ts":1772600767,"data":{"id":1,"price":1.99}}
  options: {value.jq: maxwell, timestamp.field.name: cdc_time, timestamp.max.ahead: 1d, columns: "id LONG,price DECIMAL(18,4)"}
- name: an order book in text, and an object whose keys are data
  messages: |
    {"bids":[["1.5","2"]],"by":{"1":1,"2":1,"3":1,"4":1,"5":1,"6":1,"7":1,"8":1,"9":1,"10":1,"11":1,"12":1}}
  options: {columns: "bids DOUBLE[][],by VARCHAR"}
- name: an array that is sometimes empty
  messages: |
    {"gw":"a","readings":[{"ts":1772600767,"v":1}]}
    {"gw":"a","readings":[]}
  options: {split.field: readings, split.empty: skip, timestamp.max.ahead: 1d}
