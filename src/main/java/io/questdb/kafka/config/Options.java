package io.questdb.kafka.config;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;

import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Range;

/** The name, type, default and description of each option. docs/options.md is made from this. */
public final class Options extends OptionsBuilder {
  public static final String CLIENT_STRING = "client.conf.string";
  public static final String AUTH_USERNAME = "auth.username";
  public static final String AUTH_PASSWORD = "auth.password";
  public static final String AUTH_TOKEN = "auth.token";
  public static final String HTTP_PATH = "http.path";
  public static final String SQL_URL = "sql.url";
  public static final String HOST = "host";
  public static final String HTTP_PORT = "http.port";
  public static final String USERNAME = "username";
  public static final String TOKEN = "token";
  public static final String TLS = "tls";
  public static final String TLS_VALIDATION_MODE = "tls.validation.mode";
  public static final String VALIDATE_CONNECTION = "validate.connection";
  public static final String DEFAULTS = "defaults";
  public static final String TABLE = "table";
  public static final String AUTO_CREATE = "auto.create";
  public static final String COLUMNS = "columns";
  public static final String SYMBOLS = "symbols";
  public static final String DOUBLES = "doubles";
  public static final String INTEGERS_AS = "integers.as";
  public static final String DEDUP_KEYS = "dedup.keys";
  public static final String PARTITION_BY = "partition.by";
  public static final String TTL = "ttl";
  public static final String UNKNOWN_FIELDS = "unknown.fields";
  public static final String NULL_VALUES = "null.values";
  public static final String RESCUE_COLUMN = "rescue.column";
  public static final String TIME_FIELD = "timestamp.field.name";
  public static final String TIME_FROM_KAFKA = "timestamp.kafka.native";
  public static final String TIME_MISSING = "timestamp.missing";
  public static final String TIME_UNITS = "timestamp.units";
  public static final String TIME_FORMAT = "timestamp.string.format";
  public static final String TIME_COLUMNS = "timestamp.string.fields";
  public static final String TIME_ZONE = "timestamp.zone";
  public static final String TIME_AMBIGUOUS = "timestamp.ambiguous";
  public static final String TIME_MAX_AHEAD = "timestamp.max.ahead";
  public static final String TIME_MIN = "timestamp.min";
  public static final String VALUE_FORMAT = "value.format";
  public static final String VALUE_JQ = "value.jq";
  public static final String COMPRESSION = "value.compression";
  public static final String CHARSET = "value.charset";
  public static final String CSV_COLUMNS = "csv.columns";
  public static final String CSV_DELIMITER = "csv.delimiter";
  public static final String DECIMAL_SEPARATOR = "decimal.separator";
  public static final String PROTOBUF_DESCRIPTOR = "protobuf.descriptor";
  public static final String PROTOBUF_MESSAGE = "protobuf.message";
  public static final String AVRO_SCHEMA = "avro.schema";
  public static final String REGISTRY = "schema.registry.";
  public static final String REGISTRY_URL = "schema.registry.url";
  public static final String REGISTRY_USERNAME = "schema.registry.username";
  public static final String REGISTRY_PASSWORD = "schema.registry.password";
  public static final String REGISTRY_TOKEN = "schema.registry.token";
  public static final String REGISTRY_ROOTS = "schema.registry.tls_roots";
  public static final String INCLUDE_KEY = "include.key";
  public static final String KEY_PREFIX = "key.prefix";
  public static final String VALUE_PREFIX = "value.prefix";
  public static final String SPLIT_FIELD = "split.field";
  public static final String SPLIT_EMPTY = "split.empty";
  public static final String TOMBSTONES = "tombstones";
  public static final String RENAME = "fields.rename";
  public static final String EXCLUDE = "fields.exclude";
  public static final String SKIP_UNSUPPORTED = "skip.unsupported.types";
  public static final String ALLOWED_LAG = "allowed.lag";
  public static final String MAX_RETRIES = "max.retries";
  public static final String RETRY_BACKOFF = "retry.backoff.ms";
  public static final String DLQ_WHOLE_BATCH = "dlq.send.batch.on.error";
  public static final String CHECKPOINT_TABLE = "checkpoint.table";
  public static final String MAX_BUFFERED_BYTES = "max.buffered.bytes";
  public static final String MAX_COLUMNS = "max.columns";
  public static final String MAX_TABLES = "max.tables";

  private Options() {}

  public static ConfigDef definition() {
    Options options = new Options();
    options.connection();
    options.tables();
    options.time();
    options.fields();
    options.registry();
    options.delivery();
    options.limits();
    return options.definition;
  }

  private void connection() {
    group("Connection");
    secret(CLIENT_STRING, "Client string", HIGH)
        .means(
            "Where QuestDB is, as in `http::addr=localhost:9000;`. Takes `http`, `https`, `tcp` and"
                + " `tcps` with questdb-client's keys, and reads `ws` and `wss` as HTTP and HTTPS."
                + " `${VAR}` is read from the worker's environment and `$$` is `$`. Without this or"
                + " `host`, the variable `QDB_CLIENT_CONF` is used.");
    text(AUTH_USERNAME, "User", MEDIUM).means("The user for HTTP basic authentication.");
    secret(AUTH_PASSWORD, "Password", MEDIUM)
        .means(
            "That user's password. It is taken as it is, less a final newline, so any secret from a"
                + " config provider works.");
    secret(AUTH_TOKEN, "Bearer token", MEDIUM)
        .means("A token for HTTP, taken like `auth.password`.");
    text(HTTP_PATH, "Path prefix", LOW)
        .means("What a reverse proxy puts before all of QuestDB's paths, as in `/questdb`.");
    text(SQL_URL, "SQL address", LOW)
        .means(
            "Where `/exec` and `/settings` are, if not beside `/write`: a URL such as"
                + " `https://db/console`, or a path such as `/console` on each address. With `none`"
                + " no SQL is run, and QuestDB creates the tables.");
    text(HOST, "Host", MEDIUM)
        .means(
            "The older way to give the address, as `host` or `host:port`. It means HTTP on"
                + " `http.port` if its port is absent, 9009 or 9000, or if `http.port` is set. With"
                + " `token`, `tls` or another port it means TCP.");
    number(HTTP_PORT, "HTTP port", 9000, Range.between(1, 65535))
        .means("QuestDB's HTTP port, used with `host`.");
    text(USERNAME, "TCP key id", LOW)
        .byDefault("admin")
        .means("The key id for TCP authentication, used with `host` and `token`.");
    secret(TOKEN, "TCP token", LOW)
        .means("The private key for TCP authentication, used with `host`.");
    flag(TLS, "TLS over TCP", false).means("Encrypt the TCP connection to `host`.");
    choice(TLS_VALIDATION_MODE, "TLS validation", "default", "insecure")
        .means("`insecure` accepts any certificate, with `host` and `tls`.");
    flag(VALIDATE_CONNECTION, "Check the connection", true)
        .means(
            "Check the address and the credentials when the config is submitted. Turn it off where"
                + " the worker may start before QuestDB.");
  }

  private void tables() {
    group("Tables");
    choice(DEFAULTS, "Defaults", "own", "vendor")
        .means(
            "`vendor` makes new tables, columns and times as v0.23 of the vendor's connector does,"
                + " wherever no other option says. See [migrating](migrating.md).");
    text(TABLE, "Table", HIGH)
        .means(
            "The table's name, by default the topic's. May hold `${topic}`, `${partition}`,"
                + " `${key}` (`null` if there is none), `${value.<path>}` and `${header.<name>}`."
                + " For line protocol it may hold `${measurement}`, which is also the default"
                + " there.");
    flag(AUTO_CREATE, "Create tables", true)
        .means(
            "Create a missing table. If false, a missing table fails the task, or rejects the"
                + " record whose content named it.");
    text(COLUMNS, "Declared columns", MEDIUM)
        .means(
            "Columns in QuestDB's syntax, as in `device SYMBOL CAPACITY 4096 INDEX, price"
                + " DECIMAL(18,8) NOT NULL`. A table that lacks one gets it; one that it has keeps"
                + " its type. A record that would leave a `NOT NULL` column empty is rejected.");
    text(SYMBOLS, "Symbol fields", HIGH)
        .means("Fields that become SYMBOL columns. `*` is a wildcard.");
    text(DOUBLES, "Double fields", MEDIUM)
        .means("Fields that become DOUBLE columns. `*` is a wildcard.");
    choice(INTEGERS_AS, "Type of whole numbers", "double", "long")
        .means(
            "The type of a new, undeclared column whose first value is a whole number without a"
                + " schema. One beyond ±2^53 always makes a LONG. Without SQL the default is"
                + " `long`.");
    text(DEDUP_KEYS, "Dedup keys", MEDIUM)
        .means(
            "The upsert keys besides the time column, or `none`. An existing table must have the"
                + " same. If unset, created tables get `kafka_topic,kafka_partition,kafka_offset`,"
                + " `kafka_timestamp` unless it is the row's time, and `kafka_index` under"
                + " `split.field`, `value.jq`, line protocol, CSV or Avro.");
    choice(PARTITION_BY, "Partition unit", "DAY", "HOUR", "WEEK", "MONTH", "YEAR")
        .means("The partition unit of created tables.");
    text(TTL, "Time to live", LOW)
        .means(
            "How long created tables keep rows, as in `180 DAYS`. It must be a whole number of"
                + " partitions.");
    choice(UNKNOWN_FIELDS, "Unknown fields", "add", "ignore", "reject")
        .means(
            "What a field does that has no column and that no option names: `add` a column,"
                + " `ignore` the field or `reject` the record.");
    text(NULL_VALUES, "Values for no value", MEDIUM)
        .byDefault("N/A,NA,null,none,nil,-,unknown,unavailable,0000-00-00")
        .means(
            "Words, in any letter case, and numbers that mean no value. They are NULL in a column"
                + " that is not text. Your own list replaces the default, and its values create no"
                + " column. `0000-00-00` stands for all of MySQL's zero dates.");
    text(RESCUE_COLUMN, "Rescue column", MEDIUM)
        .means(
            "A VARCHAR column. A field that does not fit its own column goes here, in a JSON object"
                + " of paths and values, and the row is stored. A bad time or dedup key still"
                + " rejects the record.");
  }

  private void time() {
    group("Time");
    text(TIME_FIELD, "Time field", HIGH)
        .means(
            "The field with the row's time. Several names are joined and parsed together. If unset,"
                + " it is the field named like the table's time column, else Kafka's timestamp.");
    flag(TIME_FROM_KAFKA, "Use Kafka's timestamp", null)
        .means(
            "True takes the row's time from Kafka. An explicit false with no time field takes the"
                + " time of arrival in QuestDB, which rules out DEDUP.");
    choice(TIME_MISSING, "When the time is missing", "reject", "kafka")
        .means(
            "When the time field is absent, null or empty: `reject` the record, or take the time"
                + " from `kafka`.");
    choice(TIME_UNITS, "Epoch units", "auto", "seconds", "millis", "micros", "nanos")
        .means(
            "The unit of a number that is the row's time. `auto` goes by magnitude and rejects a"
                + " result before 1980. Other time columns always use `auto`.");
    text(TIME_FORMAT, "Time pattern", MEDIUM)
        .means(
            "A pattern in QuestDB's syntax, as in `dd/MM/yyyy HH:mm:ss.SSSUUU z`. It is tried"
                + " before the built-in forms.");
    text(TIME_COLUMNS, "Other time fields", MEDIUM)
        .means("Further fields that become TIMESTAMP columns. `*` is a wildcard.");
    text(TIME_ZONE, "Time zone", MEDIUM)
        .byDefault("UTC")
        .means("The zone of times that carry none, as in `Europe/Paris` or `+03:00`.");
    choice(TIME_AMBIGUOUS, "The repeated hour", "reject", "earlier", "later", "kafka")
        .means(
            "A local time that the clocks show twice: `reject` the record, take the `earlier` or"
                + " the `later` instant, or with `kafka` the one within half an hour of the"
                + " record's timestamp.");
    text(TIME_MAX_AHEAD, "Furthest time ahead", MEDIUM)
        .means(
            "A row whose time is further ahead of the worker's clock than this, such as `15m` or"
                + " `1d`, is rejected. The default is `1d` for a table with a TTL on a server"
                + " without `cairo.ttl.use.wall.clock`, where one such row would erase the table.");
    text(TIME_MIN, "Earliest time", MEDIUM)
        .means(
            "A row before this date or time, such as `2020-01-01`, is rejected. It catches clocks"
                + " that were never set.");
  }

  private void fields() {
    group("Fields");
    choice(
            VALUE_FORMAT,
            "Value format",
            "connect",
            "json",
            "json_envelope",
            "influx",
            "csv",
            "text",
            "xml",
            "msgpack",
            "cbor",
            "protobuf",
            "avro")
        .means(
            "`connect` takes what the converter made. `json` parses the bytes from"
                + " ByteArrayConverter or the text from StringConverter, which is faster and keeps"
                + " numbers exact. `json_envelope` does the same and takes the message's `payload`."
                + " `influx` parses InfluxDB line protocol. The others are described in"
                + " [Formats](formats.md).");
    choice(COMPRESSION, "Payload compression", "none", "gzip", "zlib", "zstd", "snappy")
        .means(
            "For a payload that its producer compressed. Kafka's own compression needs no option."
                + " One that inflates past `max.buffered.bytes` is rejected.");
    text(CHARSET, "Character set", LOW)
        .byDefault("UTF-8")
        .means("Of `csv` and `text`. Bytes that are not in it reject the record.");
    text(CSV_COLUMNS, "CSV columns", MEDIUM)
        .means(
            "The names of the fields, with commas between. If unset, each record's first line is"
                + " its header.");
    text(CSV_DELIMITER, "CSV delimiter", LOW).byDefault(",").means("One character, or `tab`.");
    choice(DECIMAL_SEPARATOR, "Decimal separator", ".", ",")
        .means(
            "`,` reads the text `21,5` as 21.5, in any format. Text with the other mark is then no"
                + " number.");
    text(PROTOBUF_DESCRIPTOR, "Protobuf descriptor set", LOW)
        .means("What `protoc --include_imports --descriptor_set_out` writes, in base64.");
    text(PROTOBUF_MESSAGE, "Protobuf message", LOW)
        .means("The message's full name, such as `plant.Reading`.");
    text(AVRO_SCHEMA, "Avro schema", LOW)
        .means("The writer's schema, for Avro with neither a container nor a registry.");
    text(VALUE_JQ, "jq program", MEDIUM)
        .means(
            "A jq program that turns each message into zero or more rows, before every other option"
                + " applies. It can read `$topic`, `$partition`, `$offset`, `$timestamp`, `$key`"
                + " and `$headers`.");
    flag(INCLUDE_KEY, "Store the key", true).means("Store the record's key.");
    text(KEY_PREFIX, "Key prefix", LOW)
        .byDefault("key")
        .means("The prefix of the key's fields, and the column of a primitive key.");
    text(VALUE_PREFIX, "Value prefix", LOW)
        .means(
            "The prefix of the value's fields, and the column of a primitive value, which is"
                + " otherwise `value`.");
    text(SPLIT_FIELD, "Field to split", MEDIUM)
        .means(
            "An array of objects that gives one row each, with the message's other fields on every"
                + " row. `.` is the message itself: an array, one object, or JSON Lines.");
    choice(SPLIT_EMPTY, "When there is nothing to split", "reject", "skip")
        .means(
            "For a message whose `split.field` is empty, null or absent: `reject` the record, or"
                + " `skip` the message.");
    choice(TOMBSTONES, "Tombstones", "skip", "row")
        .means(
            "For a record with no value: `skip` it, or store a `row` with the key's columns,"
                + " Kafka's timestamp and `kafka_deleted`.");
    text(RENAME, "Renamed fields", MEDIUM)
        .means(
            "Pairs such as `T:trade_time,meta.id:id,tags.*:*`, matched with their letter case."
                + " Other options use the new names.");
    text(EXCLUDE, "Excluded fields", MEDIUM)
        .means("Fields to leave out, such as `debug,meta.*`, matched with their letter case.");
    flag(SKIP_UNSUPPORTED, "Skip unsupported types", false)
        .means(
            "Leave out bytes and arrays that have no column type of their own, instead of storing"
                + " them as text.");
  }

  private void registry() {
    group("Schema registry");
    text(REGISTRY_URL, "Registry URL", MEDIUM)
        .means(
            "A registry with Confluent's API, for `avro`, `protobuf` and framed keys. List several"
                + " addresses of it with commas.");
    text(REGISTRY_USERNAME, "Registry user", LOW).means("For HTTP basic authentication.");
    secret(REGISTRY_PASSWORD, "Registry password", LOW).means("Taken like `auth.password`.");
    secret(REGISTRY_TOKEN, "Registry token", LOW).means("A bearer token, in place of those two.");
    text(REGISTRY_ROOTS, "Registry's certificates", LOW)
        .means(
            "A PEM file to trust in place of Java's own certificates. The client string's"
                + " `tls_roots` does not apply.");
  }

  private void delivery() {
    group("Delivery");
    number(ALLOWED_LAG, "Allowed lag (ms)", 100, Range.atLeast(0))
        .means(
            "The most milliseconds that a row waits for its batch while QuestDB keeps up. In a"
                + " backlog, records that are over a second old may wait up to two, so that"
                + " their batch is in time order.");
    number(MAX_RETRIES, "Retries", -1, Range.atLeast(-1))
        .means("How many retries in a row may fail before the task does. -1 is no limit.");
    number(RETRY_BACKOFF, "Longest back-off (ms)", 3000L, Range.atLeast(0))
        .means("The ceiling of the wait between retries, which doubles from 100 ms.");
    text(CHECKPOINT_TABLE, "Checkpoint table", MEDIUM)
        .byDefault("kafka_sink_checkpoints")
        .means(
            "A small table in which tasks record how far they have written, so that they can read"
                + " again what a restore takes away. It is created even if `auto.create` is false,"
                + " and connectors can share it. `none` turns it off, and is the default under"
                + " `defaults=vendor` and without SQL.");
    flag(DLQ_WHOLE_BATCH, "Dead-letter whole batches", false)
        .means("Accepted and ignored: good rows are never dead-lettered.");
  }

  private void limits() {
    group("Limits");
    number(MAX_BUFFERED_BYTES, "Buffered bytes", 32 << 20, Range.between(64 << 10, 512 << 20))
        .means(
            "The most heap that a task holds in records and their rows before it stops reading. A"
                + " single larger record is rejected. The tasks of a worker that leave this unset"
                + " share a quarter of its heap, if that gives each of them less.");
    number(MAX_COLUMNS, "Columns per table", 1000, Range.atLeast(2))
        .means("A record that would grow a table past this many columns is rejected.");
    number(MAX_TABLES, "Tables per task", 1000, Range.atLeast(1))
        .means(
            "A record that would make a task have more tables in use than this is rejected. A table"
                + " is in use until an hour after its last row, by the clock or by the rows'"
                + " times.");
  }
}
