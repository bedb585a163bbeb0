# Samples, and options that `suggest` must give for them. An empty value means that it is unset.
# Each config stores its whole sample, unless `misfits` counts the messages that cannot fit.
# `says`, `warns` and `never` are words of the reasons, and `unknown` those of a refusal.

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
  options: {fields.rename: "temp:temp_lower"}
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
  warns: readings seem to be in "items"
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
  options: {value.format: csv, csv.delimiter: ;, csv.columns: "Zeit,Ort,kWh", decimal.separator: ",", timestamp.field.name: Zeit, doubles: kWh}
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
  options: {value.jq: maxwell, timestamp.field.name: cdc_time, timestamp.max.ahead: 1d, columns: "id LONG,price DECIMAL(38,10)"}
- name: an order book in text, and an object whose keys are data
  messages: |
    {"bids":[["1.5","2"]],"by":{"1":1,"2":1,"3":1,"4":1,"5":1,"6":1,"7":1,"8":1,"9":1,"10":1,"11":1,"12":1}}
  options: {columns: "bids DOUBLE[][],by VARCHAR"}
- name: an array that is sometimes empty
  messages: |
    {"gw":"a","readings":[{"ts":1772600767,"v":1}]}
    {"gw":"a","readings":[]}
  options: {split.field: readings, split.empty: skip, timestamp.max.ahead: 1d}

# Formats that only look like a known one.
- {name: FIX, messages: "8=FIX.4.4\x019=20\x0135=0\x0158=a b\x0110=001\x01", unknown: looks like FIX}
- {name: FIX with bars, messages: "8=FIX.4.4|9=20|35=0|10=001|", unknown: looks like FIX}
- {name: a query string, messages: "a=1&b=2", unknown: value.format=text}
- {name: pairs with commas, messages: "a=1, b=2", unknown: value.format=text}
- {name: StatsD, messages: "api.hits:1|c\napi.lat:32|ms", unknown: value.format=text}
- {name: HL7, messages: "MSH|^~\\&|A|B|C|D|20260101||ORU|1\nPID|1||7\nOBX|1|NM|HR||72|bpm", unknown: MSH}
- {name: a log with a comma in its times, messages: "2026-01-01 10:00:00,123 INFO up\n2026-01-01 10:00:01,456 WARN slow", unknown: INFO up}

# Messages that would be stored, but as nothing of use.
- name: an array whose positions mean something
  messages: |
    [1767225600,"m1",1.5]
    [1767225601,"m1",2.5]
    [1767225602,"m1",2.5,7]
  options: {timestamp.field.name: field1, symbols: field2}
  misfits: 1
- name: an array of such arrays
  messages: |
    [[1767225600,1.5],[1767225601,2.5]]
    [[1767225602,3.5]]
  options: {timestamp.field.name: field1, split.field: ""}
  says: as 3 rows
- name: a vector stays one
  messages: |
    [0.5,1,2]
    [1.5,2,3]
  options: {value.jq: ""}
- name: bare text
  messages: '"door open"'
  options: {value.format: json}
  warns: one text value
- name: JSON that is encoded twice
  messages: '"{\"ts\":1767225600,\"v\":1}"'
  options: {value.jq: fromjson, timestamp.field.name: ts}
- name: JSON in a field
  messages: '{"Message":"{\"ts\":1767225600,\"v\":1}"}'
  options: {timestamp.field.name: Message.ts}
- name: JSON in base64
  messages: '{"data":"eyJ0ZW1wIjoyMS41fQ=="}'
  options: {value.jq: ""}
  warns: base64
- name: numbers with a unit
  messages: '{"ts":1767225600,"temp":"21.5 C"}'
  options: {doubles: ""}
  says: come with a unit
- name: a time that nothing reads
  messages: '{"time":46035.41,"v":1}'
  options: {timestamp.kafka.native: "true"}
  warns: looks like their time
- name: a date whose order is in doubt
  messages: '{"day":"01/02/2026","v":1}'
  options: {timestamp.kafka.native: "true"}
  warns: looks like their time
- name: a date with its month's name
  messages: '{"time":"3 Feb 2026 10:00","v":1}'
  options: {timestamp.field.name: time}
- name: an array for each column
  messages: '{"values":[1,0],"timestamps":[1767225600,1767225601]}'
  options: {split.field: ""}
  warns: looks like their time

# Arrays.
- name: the readings among several arrays
  messages: |
    {"ts":1767225600,"tags":[{"k":"a"},{"k":"b"},{"k":"c"}],"alarms":[{"code":3,"at":1767225600}],"r":[{"v":1},{"v":2}]}
  options: {split.field: r}
  says: "alarms: it stays JSON text"
- name: an array that only describes the reading
  messages: '{"ts":1767225600,"temp":21.5,"rx_metadata":[{"rssi":-80},{"rssi":-90}]}'
  options: {split.field: ""}
- name: a number that each row repeats
  messages: '{"ts":1767225600,"shipping":4.5,"items":[{"qty":1},{"qty":2}]}'
  options: {split.field: items}
  says: "shipping: each row of a message repeats it"
- name: readings two arrays deep
  messages: '{"devices":[{"id":"d1","readings":[{"ts":1767225600,"v":1.5}]}]}'
  options: {split.field: devices}
  warns: readings seem to be in "readings"

# Names, digits and keys.
- name: names that differ by case or by a sign
  messages: |
    {"m":true,"rate%":1,"rate+":2,"a_b":1,"a":{"b":2}}
    {"M":false}
  options: {fields.rename: "rate%:rate_percent,rate+:rate_plus,a.b:a_dot_b,M:M_upper"}
- name: a DECIMAL has room on both sides
  messages: '{"ratio":1.123456789012345678,"wei":123456789012345678901234567890123}'
  options: {columns: "ratio DECIMAL(38,26),wei DECIMAL(76,0)"}
- name: a reading that is corrected
  messages: |
    {"ts":1767225600,"quality":"estimated","meter":"m1","kwh":1.5}
    {"ts":1767225600,"quality":"actual","meter":"m2","kwh":1.5}
    {"ts":1767226500,"quality":"actual","meter":"m1","kwh":1.7}
    {"ts":1767225600,"quality":"actual","meter":"m1","kwh":1.6}
  options: {dedup.keys: ""}
  says: set dedup.keys=meter
- name: one series that is corrected
  messages: "ts,kwh\n1767225600,1\n1767225660,2\n1767225600,3"
  options: {dedup.keys: ""}
  says: set dedup.keys=ts
- name: several metrics at one time are no correction
  messages: |
    {"ts":1767225600,"dev":"a","kind":"t","v":1}
    {"ts":1767225600,"dev":"a","kind":"h","v":2}
    {"ts":1767225601,"dev":"a","kind":"t","v":1}
    {"ts":1767225601,"dev":"a","kind":"h","v":2}
  options: {dedup.keys: ""}
  never: natural key

# CSV.
- name: a header with a comma, a line break and a name twice
  messages: |
    ts,"Energy, net",v,v,"Peak
    kW"
    2026-01-01 00:00,1.5,1,2,3
  options: {csv.columns: "ts,Energy_ net,v,v_4,Peak_kW"}
  says: "Skipped, message 1: a header"
- name: units and totals where no time rejects them
  messages: "site,kwh\nname,kWh\nNorth,1.5\nSouth,2.5\nEast,3\nTotal,7"
  options: {rescue.column: "", timestamp.kafka.native: "true"}
  says: as 3 rows
  misfits: 2
- name: totals with a date
  messages: "day,site,kwh\n2026-01-01,North,1\n2026-01-02,North,2\n2026-01-31,Total,3"
  options: {timestamp.field.name: day}
  says: a row of totals
  misfits: 1
- name: totals with no label
  messages: "day,kwh\n2026-01-01,1\n2026-01-02,2\n,3"
  options: {timestamp.field.name: day, timestamp.missing: ""}
  says: a row of totals
  misfits: 1
- name: a company called Total
  messages: "company,staff\nTotal,5\nShell,2\nEni,3"
  options: {value.jq: ""}
- name: a data logger's four lines of header
  messages: |
    "TOA5","CR1000","1234","Std.32"
    "TIMESTAMP","RECORD","AirT"
    "TS","RN","Deg C"
    "","","Avg"
    "2026-01-01 00:00:00",1,2.5
    "2026-01-01 00:10:00",2,2.7
  options: {csv.columns: "TIMESTAMP,RECORD,AirT", timestamp.field.name: TIMESTAMP, rescue.column: ""}
  misfits: 3
- name: marks between the thousands of a few numbers
  messages: "Tag;kWh\n13.01.2026;1.300,25\n14.01.2026;950,5\n15.01.2026;7,75"
  options: {decimal.separator: ",", rescue.column: rescued}
  warns: such as "1.300,25", would be NULL
- name: a point that may mark thousands
  messages: "Tag;kWh\n13.01.2026;1.300\n14.01.2026;950"
  options: {decimal.separator: ""}
  warns: may mark thousands
