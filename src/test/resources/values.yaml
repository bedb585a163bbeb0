# Each line is a JSON value, then what the column holds, or after "!" words of the rejection.
# "only: raw" marks values that JsonConverter has already changed or refused.
- column: BOOLEAN
  values: |
    true => true
    false => false
    "TRUE" => true
    " False " => false
    "yes" => true
    "N" => false
    1 => true
    0 => false
    2 => !true or false
    "maybe" => !true or false
- column: BYTE
  values: |
    127 => 127
    -128 => -128
    128 => !-128 to 127
- column: SHORT
  values: |
    64.0 => 64
    "-32768" => -32768
    32768 => !-32768 to 32767
- column: INT
  values: |
    2147483647 => 2147483647
    -2147483648 => !whole number
    2147483648 => !whole number
    "" => null
    "007" => 7
    "+5" => 5
- column: LONG
  values: |
    9223372036854775807 => 9223372036854775807
    "9007199254740993" => 9007199254740993
    -9223372036854775808 => !whole number
    1e3 => 1000
    " 42 " => 42
    "٤٢" => 42
    "−5" => -5
    true => 1
    1.5 => !whole number
    "1,000" => !comma
    "12abc" => !expected a number
    "1e999999999" => !out of range
    [1] => !expected a number
    null => null
- column: LONG
  only: raw
  values: |
    9223372036854775808 => !whole number
    18446744073709551617 => !whole number
    9007199254740993.0 => 9007199254740993
    1.0000000000000000001 => !whole number
- column: DOUBLE
  values: |
    20 => 20
    20.5 => 20.5
    "3.25" => 3.25
    "-.5" => -0.5
    "1E-7" => 1e-7
    0.1234567890123456789 => 0.12345678901234568
    9007199254740992 => 9007199254740992
    9007199254740993 => !rounded
    "9007199254740993" => !rounded
    "NaN" => null
    "-Infinity" => null
    " " => null
    "3,25" => !comma
    "3.25 kg" => !expected a number
    "0x10" => !expected a number
    "1d" => !expected a number
- column: DOUBLE
  only: raw
  values: |
    NaN => null
    1e999 => !out of range
- column: FLOAT
  values: |
    1.5 => 1.5
    "2.25" => 2.25
    16777217 => !rounded
    1e300 => !out of range
- column: DECIMAL(10,2)
  values: |
    12.3 => "12.30"
    "12345678.90" => "12345678.90"
    "1.2300" => "1.23"
    0 => "0.00"
    -7 => "-7.00"
    1.234 => !2 after it
    123456789 => !8 digits before
    "" => null
- column: DECIMAL(40,20)
  only: raw
  values: |
    12345678901234567890.12345678901234567890 => "12345678901234567890.12345678901234567890"
- column: VARCHAR or STRING or SYMBOL
  values: |
    "" => ""
    " padded " => " padded "
    17 => "17"
    1.50 => "1.5"
    true => "true"
    "😀 café 東京 العربية" => "😀 café 東京 العربية"
    "a b,c=d\"e\\f" => "a b,c=d\"e\\f"
    "ends with \\" => "ends with \\"
    "one\r\nother,x=1 y=2i\n" => "one\r\nother,x=1 y=2i\n"
    "tab\there" => "tab\there"
    "'); DROP TABLE t; --" => "'); DROP TABLE t; --"
    [1,"a",null] => "[1,\"a\",null]"
    {"a":{"b":[]}} => "{\"a\":{\"b\":[]}}"
    "\ud83d" => !surrogate
- column: CHAR
  values: |
    "A" => "A"
    7 => "7"
    "AB" => !one ASCII character
    "é" => !one ASCII character
- column: UUID
  values: |
    "123e4567-e89b-12d3-a456-426614174000" => "123e4567-e89b-12d3-a456-426614174000"
    "{123E4567-E89B-12D3-A456-426614174000}" => "123e4567-e89b-12d3-a456-426614174000"
    "123e4567e89b12d3a456426614174000" => "123e4567-e89b-12d3-a456-426614174000"
    "" => null
    "123e4567" => !UUID
    "80000000-0000-0000-8000-000000000000" => !NULL
- column: IPv4
  values: |
    "192.0.2.1" => "192.0.2.1"
    "192.0.2.256" => !IPv4
    "2001:db8::1" => !IPv4
    "0.0.0.0" => !NULL
- column: GEOHASH(4c)
  values: |
    "u33d" => "u33d"
    "U33D" => "u33d"
    "u33" => !4 characters
    "u33db" => !4 characters
    "u33a" => !4 characters
- column: LONG256
  values: |
    "0xABC" => "0x0abc"
    255 => "0xff"
    -1 => !2^256
- column: DOUBLE[]
  values: |
    [1,2.5,null] => [1,2.5,null]
    ["1.5"] => [1.5]
    [] => []
    [[1]] => !1 dimension
    [9007199254740993] => !rounded
    ["x"] => !expected a number
    5 => !1 dimension
- column: DOUBLE[][]
  values: |
    [[1,2],[3,4]] => [[1,2],[3,4]]
    [[1,2],[3]] => !regular array
- column: DATE
  values: |
    "2026-03-04" => "2026-03-04T00:00:00.000Z"
    1772600767123 => "2026-03-04T05:06:07.123Z"
    "2026-03-04T05:06:07.123456Z" => !whole milliseconds
- column: TIMESTAMP
  values: |
    "1969-07-20T20:17:40Z" => "1969-07-20T20:17:40.000000Z"
    1772600767 => "2026-03-04T05:06:07.000000Z"
    0 => "1970-01-01T00:00:00.000000Z"
    "" => null
    20260304 => !before 1980
    true => !ISO 8601

# The rest are about the row's time.
- column: TIMESTAMP
  config: {timestamp.field.name: v}
  values: |
    "2026-03-04T05:06:07Z" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04t05:06:07z" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04 05:06:07" => "2026-03-04T05:06:07.000000Z"
    " 2026-03-04T05:06:07Z\r\n" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04T05:06Z" => "2026-03-04T05:06:00.000000Z"
    "2026-03-04" => "2026-03-04T00:00:00.000000Z"
    "2026-03-04T05:06:07.1Z" => "2026-03-04T05:06:07.100000Z"
    "2026-03-04 05:06:07,123" => "2026-03-04T05:06:07.123000Z"
    "2026-03-04T05:06:07.123456789Z" => "2026-03-04T05:06:07.123456Z"
    "2026-03-04T08:06:07+03" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04T08:06:07+0300" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04T01:36:07-03:30" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04 05:06:07 UTC" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04 08:06:07 +0300" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04 06:06:07.5 +0100 CET" => "2026-03-04T05:06:07.500000Z"
    "2026-03-04T06:06:07+01:00[Europe/Paris]" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04T06:06:07[Europe/Paris]" => "2026-03-04T05:06:07.000000Z"
    "2026-03-04 05:06:07.5 +0000 UTC m=+0.001234" => "2026-03-04T05:06:07.500000Z"
    "2026-03-04 09:06:07 +0400 +04" => "2026-03-04T05:06:07.000000Z"
    "/Date(1772600767123)/" => "2026-03-04T05:06:07.123000Z"
    "/Date(1772600767123+0100)/" => "2026-03-04T05:06:07.123000Z"
    "2026-03-04T24:00:00+01:00" => "2026-03-04T23:00:00.000000Z"
    "2026-03-04T24:00:01Z" => !no such date
    "20260304-05:06:07.123" => "2026-03-04T05:06:07.123000Z"
    "20260304 05:06" => "2026-03-04T05:06:00.000000Z"
    "20260304_050607" => "2026-03-04T05:06:07.000000Z"
    "20260304-05:00" => !cannot be
    "20260304 1234" => !cannot be
    {"sec":1772600767,"nanosec":5000} => !value.jq
    {"long":1772600767123} => !a field inside it
    [2026,3,4,5,6] => !value.jq
    "20260304T050607Z" => "2026-03-04T05:06:07.000000Z"
    "2026/03/04 05:06:07" => "2026-03-04T05:06:07.000000Z"
    "2026-3-4 5:06:07" => "2026-03-04T05:06:07.000000Z"
    "2026年3月4日 05:06:07" => "2026-03-04T05:06:07.000000Z"
    "Wed, 04 Mar 2026 05:06:07 GMT" => "2026-03-04T05:06:07.000000Z"
    "Wed, 4 Mar 2026 00:06:07 EST" => "2026-03-04T05:06:07.000000Z"
    "04/Mar/2026:06:06:07 +0100" => "2026-03-04T05:06:07.000000Z"
    "Wed Mar 04 05:06:07 UTC 2026" => "2026-03-04T05:06:07.000000Z"
    "Wed Mar 04 2026 06:06:07 GMT+0100 (Central European Standard Time)" => "2026-03-04T05:06:07.000000Z"
    "Mar 4, 2026, 5:06:07 PM" => "2026-03-04T17:06:07.000000Z"
    "4 March 2026" => "2026-03-04T00:00:00.000000Z"
    "4 May 2026 12:00 AM" => "2026-05-04T00:00:00.000000Z"
    1772600767 => "2026-03-04T05:06:07.000000Z"
    1772600767123 => "2026-03-04T05:06:07.123000Z"
    1772600767123456 => "2026-03-04T05:06:07.123456Z"
    1772600767123456789 => "2026-03-04T05:06:07.123456Z"
    1772600767.123456 => "2026-03-04T05:06:07.123456Z"
    1.772600767123E12 => "2026-03-04T05:06:07.123000Z"
    "1772600767123" => "2026-03-04T05:06:07.123000Z"
    "01/02/2026" => !timestamp.string.format
    "04.03.2026 05:06" => !timestamp.string.format
    "yesterday" => !timestamp.string.format
    20260304 => !timestamp.units
    0 => !timestamp.units
    "2026-02-30T00:00:00Z" => !no such date
    "2026-03-04T25:00:00Z" => !no such date
    "2026-03-04 05:06:07 IST" => !abbreviation
    "1969-12-31T23:59:59Z" => !1970 to 9999
    "" => !timestamp.missing
    null => !timestamp.missing
- column: TIMESTAMP_NS
  config: {timestamp.field.name: v}
  values: |
    "2026-03-04T05:06:07.123456789Z" => "2026-03-04T05:06:07.123456789Z"
    1772600767123456789 => "2026-03-04T05:06:07.123456789Z"
    "2263-01-01T00:00:00Z" => !1970 to 2262
- column: TIMESTAMP_NS
  only: raw
  config: {timestamp.field.name: v}
  values: |
    1772600767.123456789 => "2026-03-04T05:06:07.123456789Z"
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.units: millis}
  values: |
    1000 => "1970-01-01T00:00:01.000000Z"
    -1 => !1970 to 9999
    9223372036854775807 => !1970 to 9999
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.units: seconds}
  values: |
    1772600767123 => !timestamp.units
    9223372036854775807 => !too large
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.zone: europe/paris}
  values: |
    "2026-07-01 12:00:00" => "2026-07-01T10:00:00.000000Z"
    "2026-01-01" => "2025-12-31T23:00:00.000000Z"
    "2026-07-01T12:00:00Z" => "2026-07-01T12:00:00.000000Z"
    "2026-03-29 02:30:00" => !skip that time
    "2026-10-25 02:30:00" => !twice
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.string.format: "dd/MM/yyyy HH:mm:ss.SSSUUU z"}
  values: |
    "01/02/2026 05:06:07.123456 UTC" => "2026-02-01T05:06:07.123456Z"
    "01/02/2026 05:06:07.123456 +02:00" => "2026-02-01T03:06:07.123456Z"
    "01/02/2026 05:06:07.123456 CET" => "2026-02-01T04:06:07.123456Z"
    "2026-03-04T05:06:07Z" => "2026-03-04T05:06:07.000000Z"
    "31/02/2026 05:06:07.123456 UTC" => !timestamp.string.format
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.string.format: "yyyy-MM-ddTHH:mm:ss.U+Z"}
  values: |
    "2026-03-04T05:06:07.12Z" => "2026-03-04T05:06:07.120000Z"
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.string.format: "M/d/yy h:mm a"}
  values: |
    "3/4/26 5:06 pm" => "2026-03-04T17:06:00.000000Z"
- column: TIMESTAMP
  config: {timestamp.field.name: v, timestamp.string.format: yyyyMMddHHmmss}
  values: |
    "20260304050607" => "2026-03-04T05:06:07.000000Z"
    20260304050607 => "2026-03-04T05:06:07.000000Z"
- column: TIMESTAMP
  config: {timestamp.string.format: "dd.MM.yyyy HH:mm z"}
  values: |
    "01.07.2026 12:00 EST" => "2026-07-01T17:00:00.000000Z"
    "01.01.2026 12:00 CEST" => "2026-01-01T10:00:00.000000Z"
    "01.01.2026 12:00 pdt" => "2026-01-01T19:00:00.000000Z"
    "01.01.2026 12:00 JST" => "2026-01-01T03:00:00.000000Z"
    "01.01.2026 12:00 Japan" => "2026-01-01T03:00:00.000000Z"
    "01.07.2026 12:00 Europe/Paris" => "2026-07-01T10:00:00.000000Z"
    "2026-07-01 12:00:00 CET" => "2026-07-01T11:00:00.000000Z"
    "01.07.2026 12:00 BST" => !several meanings
    "01.07.2026 12:00 IST" => !several meanings
    "01.07.2026 12:00 XYZ" => !unknown
    {"seconds":1767225600,"nanos":250000000} => "2026-01-01T00:00:00.250000Z"
    {"_seconds":5,"_nanoseconds":0} => "1970-01-01T00:00:05.000000Z"
    {"seconds":1,"nanos":1000000000} => !whole number
    {"$date":1000} => "1970-01-01T00:00:01.000000Z"
    {"$date":{"$numberLong":"-1000"}} => "1969-12-31T23:59:59.000000Z"
    {"$date":"2026-01-01T00:00:00.5Z"} => "2026-01-01T00:00:00.500000Z"
- column: TIMESTAMP
  config: {timestamp.zone: Europe/London}
  values: |
    "2026-01-01 12:00 BST" => "2026-01-01T11:00:00.000000Z"
    "2026-07-01 12:00 GMT" => "2026-07-01T12:00:00.000000Z"
