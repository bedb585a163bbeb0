package io.questdb.kafka.config;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigDef.Width;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The name, type, default and description of each option. docs/options.md is made from this. */
public final class Options {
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
  public static final String VALUE_FORMAT = "value.format";
  public static final String VALUE_JQ = "value.jq";
  public static final String INCLUDE_KEY = "include.key";
  public static final String KEY_PREFIX = "key.prefix";
  public static final String VALUE_PREFIX = "value.prefix";
  public static final String SPLIT_FIELD = "split.field";
  public static final String RENAME = "fields.rename";
  public static final String EXCLUDE = "fields.exclude";
  public static final String SKIP_UNSUPPORTED = "skip.unsupported.types";
  public static final String ALLOWED_LAG = "allowed.lag";
  public static final String MAX_RETRIES = "max.retries";
  public static final String RETRY_BACKOFF = "retry.backoff.ms";
  public static final String DLQ_WHOLE_BATCH = "dlq.send.batch.on.error";
  public static final String MAX_BUFFERED_BYTES = "max.buffered.bytes";
  public static final String MAX_COLUMNS = "max.columns";
  public static final String MAX_TABLES = "max.tables";

  private final ConfigDef definition = new ConfigDef();
  private String group = "";

  private Options() {}

  public static ConfigDef definition() {
    Options options = new Options();
    options.connection();
    options.tables();
    options.time();
    options.fields();
    options.delivery();
    options.limits();
    return options.definition;
  }

  private void connection() {
    group = "Connection";
    add(
        CLIENT_STRING,
        "Client string",
        ConfigDef.Type.PASSWORD,
        null,
        HIGH,
        "Where QuestDB is, as in `http::addr=localhost:9000;`. Takes `http`, `https`, `tcp` and"
            + " `tcps` with questdb-client's keys, and reads `ws` and `wss` as HTTP and HTTPS."
            + " `${VAR}` is read from the worker's environment and `$$` is `$`. Without this or"
            + " `host`, the variable `QDB_CLIENT_CONF` is used.");
    add(
        AUTH_USERNAME,
        "User",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "The user for HTTP basic authentication.");
    add(
        AUTH_PASSWORD,
        "Password",
        ConfigDef.Type.PASSWORD,
        null,
        MEDIUM,
        "That user's password. It is taken as it is, less a final newline, so any secret from a"
            + " config provider works.");
    add(
        AUTH_TOKEN,
        "Bearer token",
        ConfigDef.Type.PASSWORD,
        null,
        MEDIUM,
        "A token for HTTP, taken like `auth.password`.");
    add(
        HTTP_PATH,
        "Path prefix",
        ConfigDef.Type.STRING,
        null,
        LOW,
        "What a reverse proxy puts before all of QuestDB's paths, as in `/questdb`.");
    add(
        SQL_URL,
        "SQL address",
        ConfigDef.Type.STRING,
        null,
        LOW,
        "Where `/exec` and `/settings` are, if not beside `/write`: a URL such as"
            + " `https://db/console`, or a path such as `/console` on each address. With `none` no"
            + " SQL is run, and QuestDB creates the tables.");
    add(
        HOST,
        "Host",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "The older way to give the address, as `host` or `host:port`. It means HTTP on `http.port`"
            + " if its port is absent, 9009 or 9000, or if `http.port` is set. With `token`, `tls`"
            + " or another port it means TCP.");
    number(
        HTTP_PORT,
        "HTTP port",
        9000,
        Range.between(1, 65535),
        "QuestDB's HTTP port, used with `host`.");
    add(
        USERNAME,
        "TCP key id",
        ConfigDef.Type.STRING,
        "admin",
        LOW,
        "The key id for TCP authentication, used with `host` and `token`.");
    add(
        TOKEN,
        "TCP token",
        ConfigDef.Type.PASSWORD,
        null,
        LOW,
        "The private key for TCP authentication, used with `host`.");
    flag(TLS, "TLS over TCP", false, "Encrypt the TCP connection to `host`.");
    choice(
        TLS_VALIDATION_MODE,
        "TLS validation",
        "`insecure` accepts any certificate, with `host` and `tls`.",
        "default",
        "insecure");
    flag(
        VALIDATE_CONNECTION,
        "Check the connection",
        true,
        "Check the address and the credentials when the config is submitted. Turn it off where the"
            + " worker may start before QuestDB.");
  }

  private void tables() {
    group = "Tables";
    choice(
        DEFAULTS,
        "Defaults",
        "`vendor` makes new tables, columns and times as v0.23 of the vendor's connector does,"
            + " wherever no other option says. See [migrating](migrating.md).",
        "own",
        "vendor");
    add(
        TABLE,
        "Table",
        ConfigDef.Type.STRING,
        null,
        HIGH,
        "The table's name, by default the topic's. May hold `${topic}`, `${partition}`, `${key}`"
            + " (`null` if there is none), `${value.<path>}` and `${header.<name>}`. For line"
            + " protocol it may hold `${measurement}`, which is also the default there.");
    flag(
        AUTO_CREATE,
        "Create tables",
        true,
        "Create a missing table. If false, a missing table fails the task, or rejects the record"
            + " whose content named it.");
    add(
        COLUMNS,
        "Declared columns",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "Columns in QuestDB's syntax, as in `device SYMBOL CAPACITY 4096 INDEX, price"
            + " DECIMAL(18,8)`. A table that lacks one gets it; one that it has keeps its type.");
    add(
        SYMBOLS,
        "Symbol fields",
        ConfigDef.Type.STRING,
        null,
        HIGH,
        "Fields that become SYMBOL columns. `*` is a wildcard.");
    add(
        DOUBLES,
        "Double fields",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "Fields that become DOUBLE columns. `*` is a wildcard.");
    choice(
        INTEGERS_AS,
        "Type of whole numbers",
        "The type of a new, undeclared column whose first value is a whole number without a schema."
            + " One beyond ±2^53 always makes a LONG. Without SQL the default is `long`.",
        "double",
        "long");
    add(
        DEDUP_KEYS,
        "Dedup keys",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "The upsert keys besides the time column, or `none`. An existing table must have the same."
            + " If unset, created tables get `kafka_topic,kafka_partition,kafka_offset`, and"
            + " `kafka_index` too under `split.field`, `value.jq` or line protocol.");
    choice(
        PARTITION_BY,
        "Partition unit",
        "The partition unit of created tables.",
        "DAY",
        "HOUR",
        "WEEK",
        "MONTH",
        "YEAR");
    add(
        TTL,
        "Time to live",
        ConfigDef.Type.STRING,
        null,
        LOW,
        "How long created tables keep rows, as in `180 DAYS`. It must be a whole number of"
            + " partitions.");
    choice(
        UNKNOWN_FIELDS,
        "Unknown fields",
        "What a field does that has no column and that no option names: `add` a column, `ignore`"
            + " the field or `reject` the record.",
        "add",
        "ignore",
        "reject");
    add(
        NULL_VALUES,
        "Values for no value",
        ConfigDef.Type.STRING,
        "N/A,NA,null,none,nil,-,unknown,unavailable,0000-00-00,__debezium_unavailable_value",
        MEDIUM,
        "Words, in any letter case, and numbers that mean no value. They are NULL in a column that"
            + " is not text. Your own list replaces the default, and its values create no column."
            + " `0000-00-00` stands for all of MySQL's zero dates.");
    add(
        RESCUE_COLUMN,
        "Rescue column",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "A VARCHAR column. A field that does not fit its own column goes here, in a JSON object of"
            + " paths and values, and the row is stored. A bad time or dedup key still rejects the"
            + " record.");
  }

  private void time() {
    group = "Time";
    add(
        TIME_FIELD,
        "Time field",
        ConfigDef.Type.STRING,
        null,
        HIGH,
        "The field with the row's time. Several names are joined and parsed together. If unset, it"
            + " is the field named like the table's time column, else Kafka's timestamp.");
    flag(
        TIME_FROM_KAFKA,
        "Use Kafka's timestamp",
        null,
        "True takes the row's time from Kafka. An explicit false with no time field takes the time"
            + " of arrival in QuestDB, which rules out DEDUP.");
    choice(
        TIME_MISSING,
        "When the time is missing",
        "When the time field is absent, null or empty: `reject` the record, or take the time from"
            + " `kafka`.",
        "reject",
        "kafka");
    choice(
        TIME_UNITS,
        "Epoch units",
        "The unit of a number that is the row's time. `auto` goes by magnitude and rejects a result"
            + " before 1980. Other time columns always use `auto`.",
        "auto",
        "seconds",
        "millis",
        "micros",
        "nanos");
    add(
        TIME_FORMAT,
        "Time pattern",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "A pattern in QuestDB's syntax, as in `dd/MM/yyyy HH:mm:ss.SSSUUU z`. It is tried before"
            + " the built-in forms.");
    add(
        TIME_COLUMNS,
        "Other time fields",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "Further fields that become TIMESTAMP columns. `*` is a wildcard.");
    add(
        TIME_ZONE,
        "Time zone",
        ConfigDef.Type.STRING,
        "UTC",
        MEDIUM,
        "The zone of times that carry none, as in `Europe/Paris` or `+03:00`.");
  }

  private void fields() {
    group = "Fields";
    choice(
        VALUE_FORMAT,
        "Value format",
        "`connect` takes what the converter made. `json` parses the bytes from ByteArrayConverter"
            + " or the text from StringConverter, which is faster and keeps numbers exact."
            + " `json_envelope` does the same and takes the message's `payload`. `influx` parses"
            + " InfluxDB line protocol.",
        "connect",
        "json",
        "json_envelope",
        "influx");
    add(
        VALUE_JQ,
        "jq program",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "A jq program that turns each message into zero or more rows, before every other option"
            + " applies. It can read `$topic`, `$partition`, `$offset`, `$timestamp`, `$key` and"
            + " `$headers`.");
    flag(INCLUDE_KEY, "Store the key", true, "Store the record's key.");
    add(
        KEY_PREFIX,
        "Key prefix",
        ConfigDef.Type.STRING,
        "key",
        LOW,
        "The prefix of the key's fields, and the column of a primitive key.");
    add(
        VALUE_PREFIX,
        "Value prefix",
        ConfigDef.Type.STRING,
        null,
        LOW,
        "The prefix of the value's fields, and the column of a primitive value, which is otherwise"
            + " `value`.");
    add(
        SPLIT_FIELD,
        "Field to split",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "An array of objects that gives one row each, with the message's other fields on every row."
            + " `.` is the message itself: an array, one object, or JSON Lines.");
    add(
        RENAME,
        "Renamed fields",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "Pairs such as `T:trade_time,meta.id:id,tags.*:*`, matched with their letter case. Other"
            + " options use the new names.");
    add(
        EXCLUDE,
        "Excluded fields",
        ConfigDef.Type.STRING,
        null,
        MEDIUM,
        "Fields to leave out, such as `debug,meta.*`, matched with their letter case.");
    flag(
        SKIP_UNSUPPORTED,
        "Skip unsupported types",
        false,
        "Leave out bytes and arrays that have no column type of their own, instead of storing them"
            + " as text.");
  }

  private void delivery() {
    group = "Delivery";
    number(
        ALLOWED_LAG,
        "Allowed lag (ms)",
        100,
        Range.atLeast(0),
        "The most milliseconds that a row waits for its batch while QuestDB keeps up. In a"
            + " backlog, records that are over a second old may wait up to a second, so that"
            + " their batch is in time order.");
    number(
        MAX_RETRIES,
        "Retries",
        -1,
        Range.atLeast(-1),
        "How many retries in a row may fail before the task does. -1 is no limit.");
    define(
        RETRY_BACKOFF,
        "Longest back-off (ms)",
        ConfigDef.Type.LONG,
        3000L,
        LOW,
        "The ceiling of the wait between retries, which doubles from 100 ms.",
        Range.atLeast(0),
        null);
    flag(
        DLQ_WHOLE_BATCH,
        "Dead-letter whole batches",
        false,
        "Accepted and ignored: good rows are never dead-lettered.");
  }

  private void limits() {
    group = "Limits";
    number(
        MAX_BUFFERED_BYTES,
        "Buffered bytes",
        32 << 20,
        Range.between(64 << 10, 512 << 20),
        "The most heap that a task holds in records and their rows before it stops reading. A"
            + " single larger record is rejected. The tasks of a worker that leave this unset share"
            + " a quarter of its heap, if that gives each of them less.");
    number(
        MAX_COLUMNS,
        "Columns per table",
        1000,
        Range.atLeast(2),
        "A record that would grow a table past this many columns is rejected.");
    number(
        MAX_TABLES,
        "Tables per task",
        1000,
        Range.atLeast(1),
        "A record that would make a task write to more tables than this is rejected.");
  }

  private void add(
      String name,
      String label,
      ConfigDef.Type type,
      @Nullable Object initial,
      Importance importance,
      String doc) {
    define(name, label, type, initial, importance, doc, null, null);
  }

  private void number(String name, String label, int initial, Range range, String doc) {
    define(name, label, ConfigDef.Type.INT, initial, LOW, doc, range, null);
  }

  private void flag(String name, String label, @Nullable Boolean initial, String doc) {
    define(
        name,
        label,
        ConfigDef.Type.BOOLEAN,
        initial,
        LOW,
        doc,
        null,
        new Choice(List.of(true, false)));
  }

  /** The first value is the default. */
  private void choice(String name, String label, String doc, String... values) {
    Choice choice = new Choice(Arrays.<Object>asList((Object[]) values));
    define(name, label, ConfigDef.Type.STRING, values[0], MEDIUM, doc, choice, choice);
  }

  private void define(
      String name,
      String label,
      ConfigDef.Type type,
      @Nullable Object initial,
      Importance importance,
      String doc,
      ConfigDef.@Nullable Validator validator,
      ConfigDef.@Nullable Recommender recommender) {
    Width width = recommender != null || validator != null ? Width.SHORT : Width.LONG;
    int order = definition.names().size();
    definition.define(
        name, type, initial, validator, importance, doc, group, order, width, label, recommender);
  }

  private record Choice(List<Object> values) implements ConfigDef.Validator, ConfigDef.Recommender {
    @Override
    public void ensureValid(String name, @Nullable Object value) {
      String given = String.valueOf(value).toLowerCase(Locale.ROOT);
      if (values.stream().noneMatch(legal -> legal.toString().equalsIgnoreCase(given))) {
        throw new ConfigException(name, value, "it must be one of " + values);
      }
    }

    @Override
    public List<Object> validValues(String name, Map<String, Object> config) {
      return values;
    }

    @Override
    public boolean visible(String name, Map<String, Object> config) {
      return true;
    }
  }
}
