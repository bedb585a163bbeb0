package io.questdb.kafka.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.jq.JqProgram;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.common.config.ConfigValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
  private static final Map<String, String> ENVIRONMENT = Map.of("ADDR", "db:9000");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          symbol=a                                             | symbol                  | did you mean symbols
          timestamp.feild.name=a                               | timestamp.feild.name    | timestamp.field.name
          client.conf.string=                                  | client.conf.string      | QDB_CLIENT_CONF
          client.conf.string=db:9000                           | client.conf.string      | http::
          client.conf.string=udp::addr=db;                     | client.conf.string      | http::
          client.conf.string=tcp::addr=db;retry_timeout=1;     | client.conf.string      | retry_timeout
          client.conf.string=tcp::addr=db;max_buf_size=999999; | client.conf.string      | max_buf_size
          client.conf.string=tcp::addr=db;auto_flush=off;      | client.conf.string      | auto_flush
          client.conf.string=http::addr=db;tls_verify=on;      | client.conf.string      | https::
          client.conf.string=https::addr=db;tls_roots=/absent; | client.conf.string      | PEM
          client.conf.string=https::addr=db;tls_roots=pom.xml; | client.conf.string      | PEM
          client.conf.string=http::addr=db/questdb;            | client.conf.string      | http.path
          client.conf.string=tcp::addr=db; & auth.token=hunter2 | client.conf.string     | HTTP
          client.conf.string=http::addr=db;token=a; & auth.token=hunter2 | client.conf.string | keep one
          auth.password=hunter2                                | client.conf.string      | username
          auth.token=hunter2é                                  | client.conf.string      | cannot carry
          auth.username=a & auth.password=b & auth.token=hunter2 | client.conf.string    | already
          sql.url=https://ann:hunter2@db/x                     | sql.url                 | credentials
          sql.url=none & ttl=1 DAY                             | ttl                     | sql.url
          client.conf.string=tcp::addr=db; & sql.url=/x        | sql.url                 | http::
          http.path=/a b                                       | http.path               | /questdb
          enrichment.table=t                                   | enrichment.table        | rows would differ
          defaults=vendor & dedup.keys=a                       | dedup.keys              | timestamp.field.name
          client.conf.string=http::adr=db;                     | client.conf.string      | did you mean addr
          client.conf.string=http::addr=db;pasword=hunter2;    | client.conf.string      | did you mean password
          client.conf.string=http::addr=ann:hunter2@db;        | client.conf.string      | host name
          client.conf.string=http::addr=db;request_timeout=hunter2; | client.conf.string | request_timeout
          client.conf.string=http::addr=db;token=a;hunter2;    | client.conf.string      | entry 3
          client.conf.string=http::addr=db;username=ann;       | client.conf.string      | password
          client.conf.string=http::addr=${NONE};               | client.conf.string      | NONE
          client.conf.string=tcp::addr=db; & ttl=1 DAY         | ttl                     | TCP
          client.conf.string= & host=http://db                 | host                    | client.conf.string
          host=db                                              | host                    | not both
          token=hunter2                                        | token                   | host
          table=a/b                                            | table                   | a/b
          table=${topik}                                       | table                   | ${topic}
          columns=a NUMBER                                     | columns                 | NUMBER
          columns=a LONG); DROP TABLE t;--                     | columns                 | DROP
          columns=a LONG, A INT                                | columns                 | twice
          columns=a VARCHAR INDEX                              | columns                 | SYMBOL
          columns=ts LONG & timestamp.field.name=ts            | columns                 | TIMESTAMP
          symbols=a & doubles=A                                | doubles                 | symbols
          ttl=12 HOURS                                         | ttl                     | DAY
          ttl=for ever                                         | ttl                     | DAYS
          partition.by=MINUTE                                  | partition.by            | HOUR
          timestamp.zone=Mars/Olympus                          | timestamp.zone          | Europe/Paris
          timestamp.string.format=%Y-%m-%d                     | timestamp.string.format | syntax
          timestamp.kafka.native=true & timestamp.field.name=a | timestamp.kafka.native  | timestamp.missing
          timestamp.kafka.native=false & dedup.keys=a          | dedup.keys              | replay
          split.field=. & dedup.keys=kafka_offset              | dedup.keys              | kafka_index
          fields.rename=a                                      | fields.rename           | old:new
          fields.rename=a*b*:*                                 | fields.rename           | more than one
          dedup.keys=tags.*                                    | dedup.keys              | wildcard
          rescue.column=a & columns=a LONG                     | rescue.column           | VARCHAR
          table=${measurement}                                 | table                   | influx
          value.jq=.a +                                        | value.jq                | column
          value.jq=if .a then fromjsn else . end               | value.jq                | did you mean fromjson
          value.jq=map                                         | value.jq                | map/0
          value.jq={a: $topik}                                 | value.jq                | $topik
          value.jq={$nothing}                                  | value.jq                | $nothing
          value.jq=@base32x                                    | value.jq                | @base32x
          value.jq={a: "\\(now)"}                               | value.jq                | replay
          tables.a.b.ttl=12 HOURS                              | tables.a.b.ttl          | DAY
          tables.a*.partition.by=WEEK & ttl=1 DAY              | tables.a*.partition.by  | WEEK
          tables.a.dedup.kyes=b                                | tables.a.dedup.kyes     | tables.a.dedup.keys
          tables.a.fields.rename=b:c                           | tables.a.fields.rename  | cannot be set
          allowed.lag=soon                                     | allowed.lag             | number
          max.buffered.bytes=1                                 | max.buffered.bytes      | at least
          """)
  void aMistakeIsReportedOnItsOwnField(String options, String field, String words) {
    Map<String, String> mistakes = mistakes(config(options), Optional.empty());
    assertThat(mistakes).containsOnlyKeys(field);
    assertThat(mistakes.get(field)).contains(words).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          client.conf.string=http::addr=${ADDR};                  | http://db:9000
          client.conf.string=https::addr=a;addr=b:1               | https://a:9000,b:1
          client.conf.string=wss::addr=a,b:1;max_buf_size=1m;     | https://a:9000,b:1
          client.conf.string=http::addr=a,b,a:9000;addr=b;        | http://a:9000,b:9000
          client.conf.string=tcp::addr=db,db;                     | tcp://db:9009
          client.conf.string=tcp::addr=db;                        | tcp://db:9009
          client.conf.string= & host=db                           | http://db:9000
          client.conf.string= & host=db:9009                      | http://db:9000
          client.conf.string= & host=db:7000 & http.port=7001     | http://db:7001
          client.conf.string= & host=db:7000                      | tcp://db:7000
          client.conf.string= & host=db & tls=true                | tcps://db:9009
          partition.by=hour & something.else=1 & max.retries=10   | http://db:9000
          """)
  void theAddressIsFoundHoweverItIsGiven(String options, String address) {
    StringBuilder probed = new StringBuilder();
    assertThat(
            Validation.check(
                config(options),
                ENVIRONMENT::get,
                JqProgram::check,
                connection -> {
                  probed.append(connection.client());
                  return Optional.empty();
                }))
        .flatMap(ConfigValue::errorMessages)
        .isEmpty();
    assertThat(probed).hasToString(address);
  }

  @Test
  void theLiveCheckCanBeTurnedOffAndWaitsForConfigProviders() {
    Optional<String> down = Optional.of("down.");
    assertThat(mistakes(config("table=t"), down).get("client.conf.string"))
        .contains("validate.connection");
    assertThat(mistakes(config("validate.connection=false"), down)).isEmpty();
    assertThat(mistakes(config("defaults=vendor"), down)).isEmpty();
    assertThat(mistakes(config("defaults=vendor & validate.connection=true"), down)).isNotEmpty();
    assertThat(mistakes(config("auth.username=a & auth.password=${file:/secrets:questdb}"), down))
        .isEmpty();
    assertThat(mistakes(config("client.conf.string=${file:/secrets:questdb}"), down)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "x, IOException: bad x., IOException: bad [hidden].",
    "a-long-enough-secret, Xa-long-enough-secretY, X[hidden]Y"
  })
  void aSecretIsHiddenAndOtherWordsStayWhole(String secret, String text, String shown) {
    ClientString client = SinkConfig.of(config("auth.token=" + secret)).connection().client();

    assertThat(client.withoutSecrets(text)).isEqualTo(shown);
  }

  @Test
  void noTextMakesValidationThrow() {
    Random random = new Random(1);
    String[] pieces =
        "http:: addr= ; ${ } $ , : ( ) ' \" * . - 0 99999999999999999999 a é yyyy SSS [] DAYS DECIMAL SYMBOL CAPACITY \0"
            .split(" ", -1);
    for (String option : Options.definition().names()) {
      for (int run = 0; run < 150; run++) {
        StringBuilder text = new StringBuilder();
        random
            .ints(random.nextInt(7), 0, pieces.length)
            .forEach(i -> text.append(pieces[i]).append(random.nextInt(3) == 0 ? " " : ""));
        Map<String, String> config = config("table=t");
        config.put(option, text.toString());
        assertThat(Options.definition().names())
            .containsAll(mistakes(config, Optional.empty()).keySet());
      }
    }
  }

  private static Map<String, String> config(String options) {
    Map<String, String> config = new HashMap<>(Map.of("client.conf.string", "http::addr=db;"));
    for (String option : options.split(" & ", -1)) {
      config.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    return config;
  }

  private static Map<String, String> mistakes(Map<String, String> config, Optional<String> probed) {
    Map<String, String> mistakes = new TreeMap<>();
    for (ConfigValue value :
        Validation.check(config, ENVIRONMENT::get, JqProgram::check, connection -> probed)) {
      value
          .errorMessages()
          .forEach(message -> mistakes.merge(value.name(), message, String::concat));
    }
    return mistakes;
  }
}
