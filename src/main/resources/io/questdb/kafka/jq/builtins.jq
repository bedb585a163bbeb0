# The built-ins of jq 1.7 that are shortest in jq. Each def starts a line.

def error(message): message | error;
def values: select(. != null);
def nulls: select(. == null);
def booleans: select(type == "boolean");
def numbers: select(type == "number");
def strings: select(type == "string");
def arrays: select(type == "array");
def objects: select(type == "object");
def iterables: select(type == "array" or type == "object");
def scalars: select(type != "array" and type != "object");
def toarray: if type == "array" then . else [.] end;
def abs: if type == "number" and . < 0 then -. else . end;
def fmin($a; $b): if $a < $b or ($b | isnan) then (if $a | isnan then $b else $a end) else $b end;
def fmax($a; $b): if $a < $b then $b else $a end;
def scalb($x; $e): ldexp($x; $e);
def scalbln($x; $e): ldexp($x; $e);
def nexttoward($a; $b): nextafter($a; $b);
def modf: trunc as $whole | [. - $whole, $whole];
def frexp: if . == 0 then [0, 0] else [significand / 2, logb + 1] end;

# Streams
def limit($n; f): if $n > 0 then _limit($n; f) elif $n == 0 then empty else f end;
def first(f): _limit(1; f);
def last(f): reduce f as $x (null; $x);
def nth($n; f):
  if $n < 0 then error("nth doesn't support negative indices")
  else first(foreach f as $x (-1; . + 1; select(. >= $n) | $x)) end;
def isempty(f): [first(f | 0)] == [];
def any(source; test): isempty(source | select(test)) | not;
def any(test): any(.[]; test);
def any: any(.);
def all(source; test): isempty(source | select(test | not));
def all(test): all(.[]; test);
def all: all(.);
def IN(source): . as $x | any(source; . == $x);
def IN(source; set): any(source == set; .);
def recurse(f): def down: ., (f | down); down;
def recurse(f; test): recurse(f | select(test));
def recurse: ..;
def recurse_down: ..;

# Arrays
def map(f): [.[] | f];
def map_values(f): .[] |= f;
def add: if all(type == "string") and length > 0 then _join("") else reduce .[] as $x (null; . + $x) end;
def sort: _sort_by(.);
def sort_by(f): _sort_by(map([f]));
def group_by(f):
  map({key: [f], item: .}) | _sort_by(map(.key)) | . as $sorted
  | [(range(length) | select(. == 0 or $sorted[. - 1].key != $sorted[.].key)), length] as $cuts
  | [range(1; $cuts | length) as $i | [$sorted[range($cuts[$i - 1]; $cuts[$i])].item]];
def unique_by(f): [group_by(f)[][0]];
def unique: unique_by(.);
def min_by(f): reduce (.[] | [[f], .]) as $x (null; if . == null or $x[0] < .[0] then $x end) | .[1];
def max_by(f): reduce (.[] | [[f], .]) as $x (null; if . == null or $x[0] >= .[0] then $x end) | .[1];
def min: min_by(.);
def max: max_by(.);
def reverse: if type == "string" then explode | reverse | implode else [.[length - 1 - range(length)]] end;
def flatten($depth):
  def items($d): .[] | if type == "array" and $d != 0 then items($d - 1) end;
  if $depth < 0 then error("flatten depth must not be negative") else [items($depth)] end;
def flatten: flatten(infinite);
def transpose: [range(map(length) | max // 0) as $i | map(.[$i])];
def combinations: if length == 0 then [] else .[0][] as $x | [$x] + (.[1:] | combinations) end;
def combinations($n): . as $set | [range($n) | $set] | combinations;
def contains($part):
  if type == ($part | type) then _contains($part)
  else error("\(type) and \($part | type) cannot have their containment checked") end;
def inside($whole): . as $part | $whole | contains($part);
def indices($x):
  if type == "string" then _text_indices($x)
  elif . == null then null
  else . as $all | ($x | toarray) as $run | ($run | length) as $n
    | [range(length - $n + 1) | select($n > 0 and $all[.:. + $n] == $run)] end;
def index($x): indices($x) | .[0];
def rindex($x): indices($x) | .[-1];
def bsearch($x):
  . as $all
  | [0, length] | until(.[0] >= .[1]; (add / 2 | floor) as $m | if $all[$m] < $x then [$m + 1, .[1]] else [.[0], $m] end)
  | .[0] | if . < ($all | length) and $all[.] == $x then . else -1 - . end;

# Objects and paths
def keys: keys_unsorted | sort;
def to_entries: [keys_unsorted[] as $key | {$key, value: .[$key]}];
def from_entries:
  reduce .[] as $e ({}; . + {($e.key // $e.Key // $e.name // $e.Name): (if $e | has("value") then $e.value else $e.Value end)});
def with_entries(f): to_entries | map(f) | from_entries;
def del(f): delpaths([path(f)]);
def paths: path(..) | select(length > 0);
def paths(test): path(.. | select(test)) | select(length > 0);
def leaf_paths: paths(scalars);
def pick(f): . as $whole | reduce path(f) as $p (null; setpath($p; $whole | getpath($p)));
def walk(f): def up: (if type == "object" then map_values(up) elif type == "array" then map(up) end) | f; up;
def INDEX(source; key): reduce source as $x ({}; .[$x | key | tostring] = $x);
def INDEX(key): INDEX(.[]; key);
def JOIN($index; source; key; join): source | [., $index[key]] | join;
def JOIN($index; source; key): JOIN($index; source; key; .);
def JOIN($index; key): [JOIN($index; .[]; key)];
def tostream:
  def events($p):
    if (iterables | length > 0) // false
    then keys_unsorted as $keys | ($keys[] as $k | .[$k] | events($p + [$k])), [$p + $keys[-1:]]
    else [$p, .] end;
  events([]);
def fromstream(events):
  foreach events as $e ({};
    (if .done then {} end)
    | if $e | length == 2 then .value |= setpath($e[0]; $e[1]) | .done = ($e[0] == []) else .done = ($e[0] | length == 1) end;
    select(.done).value);
def truncate_stream(events): . as $depth | null | events | select(.[0] | length > $depth) | .[0] |= .[$depth:];

# Text
def trim: ltrim | rtrim;
def ascii: [.] | implode;
def split($by): if type == "string" and ($by | type) == "string" then . / $by else error("split input and separator must be strings") end;
def join($by): map(if . == null then "" elif type == "number" or type == "boolean" then tojson end) | _join($by);
def ltrimstr($s): if type == "string" and ($s | type) == "string" and startswith($s) then .[$s | length:] end;
def rtrimstr($s): if type == "string" and ($s | type) == "string" and endswith($s) then .[:length - ($s | length)] end;
def _cells(text):
  if type != "array" then error("\(type) cannot be formatted as a row, only an array can") end
  | map(if type == "string" then text elif . == null then "" elif type == "array" or type == "object" then error("\(type) is not valid in a row") else tojson end);
def _at_csv: _cells("\"" + (. / "\"" | _join("\"\"")) + "\"") | _join(",");
def _at_tsv:
  _cells(reduce (["\\", "\\\\"], ["\t", "\\t"], ["\r", "\\r"], ["\n", "\\n"]) as [$from, $to] (.; . / $from | _join($to)))
  | _join("\t");
def _at_text: tostring;
def _at_json: tojson;
def format($name):
  if $name == "text" then @text elif $name == "json" then @json elif $name == "csv" then @csv
  elif $name == "tsv" then @tsv elif $name == "html" then @html elif $name == "uri" then @uri
  elif $name == "sh" then @sh elif $name == "base64" then @base64 elif $name == "base64d" then @base64d
  else error("\($name) is not a valid format") end;

# Regular expressions
def match($re; $flags): _match_impl($re; $flags; false)[];
def match($re): ($re | toarray) as [$text, $flags] | match($text; $flags);
def test($re; $flags): _match_impl($re; $flags; true);
def test($re): if $re | type == "array" then _match_impl($re[0]; $re[1]; true) else _match_impl($re; null; true) end;
def _named: reduce (.captures[] | select(.name != null)) as $group ({}; .[$group.name] = $group.string);
def capture($re; $flags): match($re; $flags) | _named;
def capture($re): match($re) | _named;
def scan($re; $flags): match($re; "g" + $flags) | if .captures == [] then .string else [.captures[].string] end;
def scan($re): scan($re; null);
def split($re; $flags): _between(_match_impl($re; "g" + $flags; false));
def splits($re; $flags): split($re; $flags)[];
def splits($re): splits($re; null);
def sub($re; replacement; $flags):
  _match_impl($re; $flags; false) as $found
  | if $found == [] then .
    else _between($found) as $gaps | [$found[] | _named | [replacement]] as $new
      | range($new | map(length) | max) as $version
      | [$gaps[0], (range($new | length) | ($new[.][$version] // ""), $gaps[. + 1])] | _join("") end;
def sub($re; replacement): sub($re; replacement; "");
def gsub($re; replacement; $flags): sub($re; replacement; "g" + $flags);
def gsub($re; replacement): sub($re; replacement; "g");
def _sub_impl($re; replacement; $flags): sub($re; replacement; $flags);

# Dates. A worker's zone must not change a row, so local time is UTC.
def localtime: gmtime;
def strflocaltime($format): strftime($format);
def todate: strftime("%Y-%m-%dT%H:%M:%SZ");
def todateiso8601: todate;
def fromdate: strptime("%Y-%m-%dT%H:%M:%SZ") | mktime;
def fromdateiso8601: fromdate;
