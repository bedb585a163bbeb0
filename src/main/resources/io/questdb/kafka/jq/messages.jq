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
         sum: (.bs + $r.s)}
        + if $text == null then .bv + $r.v | _reading else {$text} end);

def collectd:
  if type == "object" then [.] end
  | _needs("collectd"; "value lists from Format JSON"; all(has("plugin") and (.values | type) == "array" and (.values | length) == (.dsnames | length)))
  | .[]
  | range(.values | length) as $i
  | {timestamp: (.time | _micros(1e6)), host, plugin, plugin_instance, type, type_instance,
     name: .dsnames[$i]}
    + (.values[$i] | _reading)
    + (if .meta then {meta} else {} end);

def _change($op; $table; $time): . + {cdc_op: $op, cdc_table: $table, cdc_time: $time};

# What has no op is a heartbeat, a schema change or the edge of a transaction.
# t is a truncation, and m a message that was written to the log.
def debezium:
  if type == "object" and has("schema") and has("payload") then
    _needs("debezium"; "value.format=json_envelope to read its decimals, which are base64";
           [.schema.fields[0].fields[]?.name | strings | select(endswith("Decimal"))] == [])
    | .payload
  end
  | values
  | _needs("debezium"; "a change event"; (has("op") and has("source")) or keys == ["ts_ms"] or has("ddl") or has("tableChanges") or has("event_count"))
  | select(.op | IN(null, "t", "m") | not)
  | ({r: "snapshot", c: "insert", u: "update", d: "delete"}[.op] // error("debezium needs an op of r, c, u, d, t or m")) as $op
  | .source as $source
  | _needs("debezium"; "the row after the change. For MongoDB, set capture.mode=change_streams_update_full"; $op == "delete" or .after != null)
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
  | _needs("canal"; "the whole row, and a stub with claimCheckLocation or onlyHandleKey has only its key. Raise max-message-bytes in TiCDC";
           (._tidb.claimCheckLocation // "") == "" and ._tidb.onlyHandleKey != true)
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
