package io.questdb.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.Http;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformsTest {
  private static final String LEVELS =
      "{\"s\":\"x\",\"levels\":[{\"px\":1,\"qty\":\"2\"},{\"px\":3.5,\"qty\":4}]}";

  @Test
  void orderBookMakesARowForEachField() {
    assertThat(apply(new OrderBookToArray.Value<>(), "levels:book:px,qty", parse(LEVELS)))
        .isEqualTo(Map.of("s", "x", "book", List.of(List.of(1.0, 3.5), List.of(2.0, 4.0))));
  }

  @Test
  void explodeMakesAnArrayForEachField() {
    assertThat(explode(parse(LEVELS)))
        .isEqualTo(Map.of("s", "x", "pxs", List.of(1.0, 3.5), "qtys", List.of(2.0, 4.0)));
  }

  @Test
  void theFieldsOfAPairGoByPosition() {
    Object pairs = parse("{\"levels\":[[\"1\",2,\"x\"],[3.5,4]]}");
    assertThat(apply(new OrderBookToArray.Value<>(), "levels:book:px,qty", pairs))
        .isEqualTo(Map.of("book", List.of(List.of(1.0, 3.5), List.of(2.0, 4.0))));
    assertThat(explode(pairs))
        .isEqualTo(Map.of("pxs", List.of(1.0, 3.5), "qtys", List.of(2.0, 4.0)));
    assertThatThrownBy(() -> explode(parse("{\"levels\":[[1]]}")))
        .hasMessageContaining("levels.qty");
  }

  @Test
  void structsKeepASchema() {
    Schema level =
        SchemaBuilder.struct()
            .field("px", Schema.FLOAT32_SCHEMA)
            .field("qty", Schema.INT32_SCHEMA)
            .build();
    Schema book =
        SchemaBuilder.struct().field("levels", SchemaBuilder.array(level).build()).build();
    Struct source =
        new Struct(book).put("levels", List.of(new Struct(level).put("px", 0.1f).put("qty", 2)));
    Struct result = (Struct) explode(source);
    assertThat(result.schema().field("levels")).isNull();
    assertThat(result.getArray("pxs")).containsExactly(0.1);
    assertThat(result.getArray("qtys")).containsExactly(2.0);
  }

  @Test
  void aSchemaKeepsWhatDescribesItAndGainsNoTargetWithoutItsSource() {
    Schema schema =
        SchemaBuilder.struct()
            .name("book")
            .version(3)
            .doc("A book")
            .parameter("a", "b")
            .optional()
            .field("pxs", Schema.STRING_SCHEMA)
            .build();
    Struct source = new Struct(schema).put("pxs", "kept");

    assertThat(explode(source)).isEqualTo(source);
  }

  @Test
  void anEmptySourceLeavesNoOldTarget() {
    assertThat(explode(parse("{\"levels\":[],\"pxs\":[9]}"))).isEqualTo(Map.of());
    assertThat(explode(parse("{\"pxs\":[9]}"))).isEqualTo(Map.of("pxs", List.of(9)));
  }

  @Test
  void theKeyVariantsChangeOnlyTheKey() {
    SinkRecord record = new SinkRecord("t", 0, null, parse(LEVELS), Schema.STRING_SCHEMA, "v", 0);
    Transformation<SinkRecord> stack = new OrderBookToArray.Key<>();
    stack.configure(Map.of("mappings", "levels:book:px"));
    Transformation<SinkRecord> explode = new StructArrayExplode.Key<>();
    explode.configure(Map.of("mappings", "levels:pxs:px"));

    assertThat(stack.apply(record).key())
        .isEqualTo(Map.of("s", "x", "book", List.of(List.of(1.0, 3.5))));
    assertThat(explode.apply(record))
        .isEqualTo(
            new SinkRecord(
                "t",
                0,
                null,
                Map.of("s", "x", "pxs", List.of(1.0, 3.5)),
                Schema.STRING_SCHEMA,
                "v",
                0));
  }

  @Test
  void missingAndEmptySourcesAndTombstonesPass() {
    assertThat(explode(parse("{\"s\":\"x\"}"))).isEqualTo(Map.of("s", "x"));
    assertThat(explode(parse("{\"s\":\"x\",\"levels\":[]}"))).isEqualTo(Map.of("s", "x"));
    assertThat(explode(null)).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "\"cheap\"", "9007199254740993", "[1]"})
  void anElementThatIsNoExactNumberIsAnError(String px) {
    assertThatThrownBy(() -> explode(parse("{\"levels\":[{\"qty\":1,\"px\":" + px + "}]}")))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("levels.px");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "levels", "levels:pxs:px,qty", "levels:a,a:px,qty"})
  void malformedMappingsAreRefused(String mappings) {
    assertThatThrownBy(() -> apply(new StructArrayExplode.Value<>(), mappings, null))
        .isInstanceOf(ConfigException.class);
  }

  private static Object parse(String json) {
    return Http.JSON.convertValue(Http.parse(json), Object.class);
  }

  private static Object explode(Object value) {
    return apply(new StructArrayExplode.Value<>(), "levels:pxs,qtys:px,qty", value);
  }

  private static Object apply(Transformation<SinkRecord> transform, String mappings, Object value) {
    transform.configure(Map.of("mappings", mappings));
    Schema schema = value instanceof Struct struct ? struct.schema() : null;
    return transform.apply(new SinkRecord("t", 0, null, null, schema, value, 0)).value();
  }
}
