package io.questdb.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.config.RegistryConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.stack.SelfSigned;
import io.questdb.kafka.support.StandInRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryClientTest {
  private static final SchemaId KNOWN = new SchemaId(1, null);
  private static final SchemaId OTHER = new SchemaId(70, null);

  private final StandInRegistry registry = new StandInRegistry();

  RegistryClientTest() throws IOException {}

  @AfterEach
  void stop() {
    registry.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          500 | {"error_code":50001}
          501 | ''
          503 | <h1>Away</h1>
          429 | {}
          404 | <h1>Not found</h1>
          404 | {"error_code":404,"message":"HTTP 404 Not Found"}
          404 | ''
          200 | <h1>Sign in</h1>
          200 | {"schema":"{
          200 | {"schema":7}
          200 | []
          204 | ''
          """)
  void anAnswerThatSaysNothingOfTheIdIsAnOutage(int status, String body) {
    registry.fault = exchange -> StandInRegistry.answer(exchange, status, body);
    assertThatThrownBy(() -> lookUp(client(registry.url()), KNOWN))
        .isInstanceOfSatisfying(
            UnavailableException.class, e -> assertThat(e.isRegistry()).isTrue())
        .hasMessageContaining(registry.url() + " answered HTTP " + status);
  }

  @Test
  void soIsOneThatIsSlowOrTricklesOrBreaksOff() {
    List<StandInRegistry.Fault> faults =
        List.of(
            exchange -> Thread.sleep(60_000),
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              for (int i = 0; i < 3000; i++) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                Thread.sleep(20);
              }
            },
            exchange -> exchange.sendResponseHeaders(200, 100));
    for (StandInRegistry.Fault fault : faults) {
      registry.fault = fault;
      RegistryClient client = new RegistryClient(config(registry.url()), Duration.ofMillis(150));
      assertThatThrownBy(() -> lookUp(client, KNOWN)).isInstanceOf(UnavailableException.class);
    }
  }

  @Test
  void onlyALiveRegistryCanSayThatItLacksASchema() {
    assertThat(lookUp(client(registry.url()), OTHER)).isEqualTo(SchemaLookup.UNKNOWN);
    assertThat(lookUp(client(registry.url()), new SchemaId(0, new UUID(1, 2))))
        .isEqualTo(SchemaLookup.UNKNOWN);
    assertThatThrownBy(() -> lookUp(client(registry.url() + "/wrong"), KNOWN))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("check schema.registry.url");
  }

  @Test
  void anyAddressMayHaveTheSchemaAndIsThenAskedFirst() throws IOException {
    try (StandInRegistry second = new StandInRegistry()) {
      second.add(70, "'int'");
      String urls = registry.url() + ", " + second.url() + "/";
      assertThat(lookUp(client(urls), OTHER)).isInstanceOf(RegisteredSchema.Avro.class);

      registry.fault = exchange -> StandInRegistry.answer(exchange, 503, "");
      registry.requests.clear();
      RegistryClient client = client(urls);
      assertThat(lookUp(client, OTHER)).isInstanceOf(RegisteredSchema.Avro.class);
      assertThat(lookUp(client, KNOWN)).isInstanceOf(RegisteredSchema.Avro.class);
      assertThat(registry.requests).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"%1$s;%2$s", "%2$s;%1$s"})
  void anIdIsNotUnknownWhileAnAddressThatMayHaveItIsDown(String order) throws IOException {
    try (StandInRegistry leader = new StandInRegistry()) {
      leader.add(70, "'int'");
      leader.fault = exchange -> StandInRegistry.answer(exchange, 503, "");
      RegistryClient client =
          client(order.replace(';', ',').formatted(registry.url(), leader.url()));
      assertThatThrownBy(() -> lookUp(client, OTHER))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContainingAll(leader.url(), "schema 70", "schema.registry.url");
      assertThat(lookUp(client, KNOWN)).isInstanceOf(RegisteredSchema.Avro.class);

      leader.fault = null;
      assertThat(lookUp(client, OTHER)).isInstanceOf(RegisteredSchema.Avro.class);
    }
  }

  @Test
  void aReplicaBehindOneAddressGetsAMomentToCatchUp() {
    registry.add(70, "'int'");
    registry.fault =
        exchange -> {
          registry.fault = null;
          StandInRegistry.answer(exchange, 404, "{\"error_code\":40403}");
        };
    RegistryClient client = client(registry.url());
    assertThat(lookUp(client, OTHER)).isInstanceOf(RegisteredSchema.Avro.class);
  }

  @Test
  void aRedirectIsNotFollowed() throws IOException {
    try (StandInRegistry second = new StandInRegistry()) {
      registry.fault =
          exchange -> {
            exchange.getResponseHeaders().add("Location", second.url() + "/schemas/ids/1");
            StandInRegistry.answer(exchange, 307, "");
          };
      assertThatThrownBy(() -> lookUp(client(registry.url()), KNOWN))
          .isInstanceOf(ConnectException.class)
          .hasMessageContaining("307");
      assertThat(second.requests).isEmpty();
    }
  }

  @Test
  void sendsALoginOrAToken() {
    registry.authorization =
        "Basic " + Base64.getEncoder().encodeToString("ana: sw:örd".getBytes(UTF_8));
    assertThat(lookUp(client(registry.url(), "username", "ana", "password", " sw:örd\n"), KNOWN))
        .isInstanceOf(RegisteredSchema.Avro.class);
    assertThatThrownBy(
            () -> lookUp(client(registry.url(), "username", "ana", "password", "swordfish"), KNOWN))
        .isInstanceOf(ConnectException.class)
        .hasMessageContainingAll("401", "schema.registry.password")
        .hasMessageNotContaining("swordfish");

    registry.authorization = "Bearer abc.def";
    assertThat(lookUp(client(registry.url(), "token", "abc.def\n"), KNOWN))
        .isInstanceOf(RegisteredSchema.Avro.class);
  }

  @Test
  void trustsItsOwnRootsAlone(@TempDir Path folder) throws Exception {
    SelfSigned certificate = SelfSigned.in(folder);
    try (StandInRegistry secure = StandInRegistry.withTls(certificate.server())) {
      String pem = certificate.pem().toString();
      assertThat(lookUp(client(secure.url(), "tls_roots", pem), KNOWN))
          .isInstanceOf(RegisteredSchema.Avro.class);

      RegistryConfig questdbsRoots =
          SinkConfig.of(
                  Map.of(
                      "client.conf.string",
                      "https::addr=127.0.0.1:1;tls_roots=" + pem + ";",
                      "schema.registry.url",
                      secure.url()))
              .fields()
              .payload()
              .registry();
      for (RegistryClient client :
          List.of(
              new RegistryClient(questdbsRoots),
              client(secure.url().replace("127.0.0.1", "localhost"), "tls_roots", pem))) {
        assertThatThrownBy(() -> lookUp(client, KNOWN))
            .isInstanceOf(ConnectException.class)
            .hasMessageContaining("schema.registry.tls_roots");
      }
    }
  }

  @Test
  void aMistakeInTheOptionsIsNamedWithoutItsSecret() {
    Map<String, List<String>> mistakes =
        Map.of(
            "credentials go in", List.of("https://ana:swordfish@registry"),
            "expected URLs", List.of("registry:8081"),
            "such as http", List.of("http://registry?token=swordfish"),
            "either this or a username",
                List.of("http://r", "token", "swordfish", "username", "ana"),
            "one word", List.of("http://r", "token", "swordfish\nX: y"),
            "PEM file", List.of("http://r", "tls_roots", "pom.xml"));
    mistakes.forEach(
        (words, given) ->
            assertThatThrownBy(
                    () -> config(given.get(0), given.stream().skip(1).toArray(String[]::new)))
                .hasMessageContaining(words)
                .hasMessageNotContaining("swordfish"));
    assertThat(config("http://schema_registry:8081/apis/ccompat/v7/", "token", "swordfish"))
        .hasToString("http://schema_registry:8081/apis/ccompat/v7");
  }

  private static RegisteredSchema lookUp(RegistryClient client, SchemaId id) {
    return client.lookUp(List.of(id)).get(id);
  }

  private static RegistryClient client(String url, String... options) {
    return new RegistryClient(config(url, options));
  }

  private static RegistryConfig config(String url, String... options) {
    Map<String, String> config =
        new HashMap<>(Map.of("host", "127.0.0.1", "schema.registry.url", url));
    for (int i = 0; i < options.length; i += 2) {
      config.put("schema.registry." + options[i], options[i + 1]);
    }
    return SinkConfig.of(config).fields().payload().registry();
  }
}
