def _needs($name; $shape; fits):
  if (try fits catch false) then . else error("\($name) needs \($shape)") end;

def _micros($per): if . == null then null else tonumber * $per | round | _instant end;

# RFC 8428. In CBOR, its labels are numbers.
def senml:
  _needs("senml"; "an array of SenML records"; type == "array" and all(type == "object"))
  | {"-1": "bver", "-2": "bn", "-3": "bt", "-4": "bu", "-5": "bv", "-6": "bs", "0": "n", "1": "u",
     "2": "v", "3": "vs", "4": "vb", "5": "s", "6": "t", "7": "ut", "8": "vd"} as $labels
  | map(with_entries(.key |= ($labels[.] // .)))
  | foreach .[] as $r ({};
      . + ($r | {bn, bt, bu, bv, bs} | with_entries(select(.value != null)));
      _needs("senml"; "a name in each record"; (.bn // $r.n) != null or ($r | keys | all(startswith("b"))))
      | _needs("senml"; "records with no mandatory extension"; $r | keys | all(endswith("_") | not))
      | ([$r.vs, $r.vb, $r.vd | values] | first | if type == "boolean" then tostring end) as $text
      | select($r.v != null or $r.s != null or $text != null or $r.n != null)
      | ((.bt // 0) + ($r.t // 0)) as $t
      | {timestamp: (if $t < 268435456 then $t + $timestamp / 1000 else $t end | _micros(1e6)),
         name: (.bn + $r.n), unit: ($r.u // .bu),
         value: (if $text == null then .bv + $r.v else null end), sum: (.bs + $r.s), $text});

def collectd:
  if type == "object" then [.] end
  | _needs("collectd"; "value lists from Format JSON"; all(has("plugin") and (.values | type) == "array" and (.values | length) == (.dsnames | length)))
  | .[]
  | range(.values | length) as $i
  | {timestamp: (.time | _micros(1e6)), host, plugin, plugin_instance, type, type_instance,
     name: .dsnames[$i], value: .values[$i]}
    + (if .meta then {meta} else {} end);

def _change($op; $table; $time): . + {cdc_op: $op, cdc_table: $table, cdc_time: $time};

# What has no op is a heartbeat, a schema change or the edge of a transaction.
def debezium:
  if type == "object" and has("schema") and has("payload") then
    _needs("debezium"; "value.format=json_envelope to read its decimals, which are base64";
           [.schema.fields[0].fields[]?.name | strings | select(endswith("Decimal"))] == [])
    | .payload
  end
  | values
  | _needs("debezium"; "a change event"; (has("op") and has("source")) or keys == ["ts_ms"] or has("ddl") or has("tableChanges") or has("event_count"))
  | ({r: "snapshot", c: "insert", u: "update", d: "delete"}[.op // ""] // empty) as $op
  | .source as $source
  | if $op == "delete" then .before else .after end // {}
  | if type == "string" then fromjson end
  | _change($op; $source.table // $source.collection; ($source.ts_us | _instant) // ($source.ts_ms | _micros(1000)));

def maxwell:
  _needs("maxwell"; "a row or schema event"; has("database") and (.type | type) == "string" and (has("isDdl") | not))
  | ({"bootstrap-insert": "snapshot", insert: "insert", update: "update", delete: "delete"}[.type] // empty) as $op
  | . as $event
  | .data
  | _change($op; $event.table; $event.ts | _micros(if . < 1e11 then 1e6 else 1000 end));

# Canal sends each value as text, and sqlType has its JDBC type.
def canal:
  _needs("canal"; "a flat message"; has("isDdl") and has("type"))
  | select(.isDdl | not)
  | ({INIT: "snapshot", INSERT: "insert", UPDATE: "update", DELETE: "delete"}[.type] // empty) as $op
  | . as $event
  | .data[]
  | with_entries(if $event.sqlType[.key] | IN(-6, -5, 2, 3, 4, 5, 6, 7, 8) then .value |= _untyped end)
  | _change($op; $event.table; $event.es | _micros(1000));

def dms:
  _needs("dms"; "a record with metadata"; .metadata | has("record-type"))
  | .metadata as $meta
  | select($meta."record-type" == "data")
  | .data
  | _change($meta.operation | if . == "load" then "snapshot" end; $meta."table-name"; $meta."commit-timestamp" // $meta.timestamp | _instant);

# Protobuf has the declared names, where OTLP's JSON has camel case.
def _camel:
  if type == "object" then with_entries({key: (.key | split("_") | .[0] + (.[1:] | map((.[:1] | ascii_upcase) + .[1:]) | join(""))), value: (.value | _camel)})
  elif type == "array" then map(_camel) end;

def _attributes:
  (. // []) | map({key, value: (.value // {} | if .intValue then .intValue | tonumber else .[] end)}) | from_entries;

def otlp_metrics:
  if type == "object" and has("resource_metrics") then _camel end
  | _needs("otlp_metrics"; "resourceMetrics"; has("resourceMetrics"))
  | .resourceMetrics[]
  | (.resource.attributes | _attributes) as $resource
  | .scopeMetrics[]?.metrics[]?
  | .name as $metric
  | (.gauge // .sum // .histogram // .exponentialHistogram // .summary).dataPoints[]?
  | {ts: .timeUnixNano, $metric, service: $resource."service.name", value: (.asDouble // .asInt // .sum), count,
     attr: (.attributes | _attributes)};

def otlp_logs:
  if type == "object" and has("resource_logs") then _camel end
  | _needs("otlp_logs"; "resourceLogs"; has("resourceLogs"))
  | .resourceLogs[]
  | (.resource.attributes | _attributes) as $resource
  | .scopeLogs[]?.logRecords[]?
  | {ts: (if .timeUnixNano | IN(null, 0, "0") then .observedTimeUnixNano else .timeUnixNano end),
     service: $resource."service.name", level: .severityText, body: (.body.stringValue // .body),
     trace_id: .traceId, attr: (.attributes | _attributes)};

def prometheus:
  _needs("prometheus"; "a remote write request"; .timeseries | type == "array")
  | .timeseries[]
  | (.labels
     | map({key: (.name | if . == "__name__" then "name" elif IN("name", "value", "timestamp") then "label_" + . end), value})
     | from_entries) as $labels
  | .samples[]?
  | {timestamp: (.timestamp | _micros(1000))} + $labels + {value};

# Sparkplug B keeps signed numbers in unsigned fields. Its datatypes 1 to 4 are Int8 to Int64.
def sparkplug:
  _needs("sparkplug"; "a Sparkplug B payload"; (.metrics | type == "array" and all(has("name") or has("alias"))) and (has("seq") or has("timestamp")))
  | .timestamp as $sent
  | .metrics[]
  | _camel
  | (.datatype // 0) as $type
  | (if .isNull then {} end) as $set
  | {timestamp: (.timestamp // $sent | _micros(1000)), name, alias,
     value: ($set | (.intValue // .longValue | values | tonumber
                     | if $type | IN(1, 2, 3, 4) then _int64 end
                     | [null, 256, 65536, 4294967296][$type] as $span
                     | if $span then . % $span | if . + . >= $span then . - $span end end)
                    // .floatValue // .doubleValue),
     text: ($set | [.stringValue, .booleanValue, .bytesValue, .datasetValue, .templateValue | values] | first | if . != null then tostring end)};

def _lines($name): _needs($name; "value.format=text"; type == "string") | split("\n")[] | rtrimstr("\r") | select(test("\\S"));

def logfmt:
  _lines("logfmt")
  | _needs("logfmt"; "name=value pairs"; test("^\\s*+[^\\s=\"]++=") and test("^\\s*+(?:[^\\s=\"]++(?:=(?:\"(?:\\\\.|[^\"\\\\])*+\"|(?!\")\\S*+))?+\\s*+)++$"))
  | [scan("([^\\s=\"]++)(?:=(\"(?:\\\\.|[^\"\\\\])*+\"|\\S*+))?")]
  | map({key: .[0], value: (.[1] | if . == null then true else (if startswith("\"") then . as $quoted | try fromjson catch $quoted[1:-1] end) | _untyped end)})
  | from_entries;

def _syslog_5424:
  capture("^1 (?<timestamp>\\S++) (?<host>\\S++) (?<app>\\S++) (?<pid>\\S++) (?<msgid>\\S++) (?<sd>-|(?:\\[(?:\"(?:\\\\.|[^\"\\\\])*+\"|[^\\]\"])*+\\])++)(?: \ufeff?(?<message>[\\s\\S]*))?$")
  | map_values(if . == "-" then null end)
  | .sd |= ([. // "" | scan("\\[([^\\s\\]]++)((?:\"(?:\\\\.|[^\"\\\\])*+\"|[^\\]\"])*+)\\]")]
            | map({key: .[0], value: ([.[1] | scan("([^\\s=]++)=\"((?:\\\\.|[^\"\\\\])*+)\"")]
                | group_by(.[0])
                | map({key: .[0][0], value: (map(.[1] | gsub("\\\\(?<c>[\"\\\\\\]])"; .c)) | join(","))})
                | from_entries)})
            | from_entries)
  | if .sd == {} then del(.sd) end;

# Its time has no year, so it gets the one that puts it nearest to Kafka's.
def _syslog_3164:
  capture("^(?:(?<month>[A-Z][a-z]{2}) ++(?<day>\\d\\d?) (?<time>\\d\\d:[\\d:.]++)|(?<iso>\\d{4}-\\S++)) (?:(?<host>\\S*[^\\s:]) )?(?:(?<app>[^\\s:\\[]++)(?:\\[(?<pid>[^\\]]*+)\\])?: ?)?(?<message>[\\s\\S]*)$")
  | {timestamp: (.iso // (
        (.month as $name | "JanFebMarAprMayJunJulAugSepOctNovDec" | index($name) / 3) as $month
        | ($timestamp / 1000 | gmtime) as [$year, $now]
        | "\($year + (if $month - $now > 6 then -1 elif $now - $month > 6 then 1 else 0 end))-\("0\($month + 1)"[-2:])-\("0\(.day)"[-2:]) \(.time)")),
     host, app, pid, message};

def syslog:
  _needs("syslog"; "value.format=text"; type == "string")
  | splits("\\r?\\n(?=<\\d{1,3}>|\\z)") | select(. != "")
  | (capture("^<(?<priority>\\d{1,3})>(?<rest>[\\s\\S]*)$")
     | (.priority | tonumber) as $priority
     | {facility: ["kern", "user", "mail", "daemon", "auth", "syslog", "lpr", "news", "uucp", "cron", "authpriv", "ftp", "ntp",
                   "audit", "alert", "clock", "local" + (range(8) | tostring)][$priority / 8 | floor],
        severity: ["emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"][$priority % 8]}
       + (.rest | _syslog_5424 // _syslog_3164)
     | .timestamp //= ($timestamp | _micros(1000)))
    // error("syslog needs a line of RFC 5424 or 3164");
